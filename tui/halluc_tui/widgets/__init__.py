"""The panes of the app, one to a file."""
