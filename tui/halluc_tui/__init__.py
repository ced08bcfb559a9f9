"""The terminal app for reading a result."""
