"""The kinds of file that rows come from. Each reader yields records, one at a time."""
