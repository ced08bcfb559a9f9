"""The subcommands of `halluc`. Each imports its heavy needs itself, so that `--help` is quick."""
