"""Lets `accelerate launch -m halluc_export` start one process per GPU."""

from halluc_export.cli import app

app(prog_name="halluc-export")
