"""The terminal app for reviewing summaries."""
