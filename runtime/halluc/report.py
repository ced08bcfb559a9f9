"""Print a result in the terminal."""

import io
import sys

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from halluc import view
from halluc.result import Result

_PIPED_WIDTH = 110


def make_console() -> Console:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A legacy code page cannot show every name.
        sys.stdout.reconfigure(errors="replace")
    width = None if sys.stdout.isatty() else _PIPED_WIDTH
    return Console(markup=False, highlight=False, emoji=False, width=width)


def print_report(result: Result) -> None:
    console = make_console()
    if result.entities:
        console.print(_marked_summary(result), _entity_table(result), sep="\n")
    console.print(view.verdict(result), style=f"bold {view.verdict_colour(result)}", soft_wrap=True)


def _marked_summary(result: Result) -> Text:
    text = Text(view.displayable(result.summary).rstrip())
    for entity in result.entities:
        text.stylize(f"underline {view.LOOKS[entity.label].colour}", entity.start, entity.end)
    return text


def _entity_table(result: Result) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for column in view.COLUMNS:
        table.add_column(column, overflow="fold")
    for entity in result.entities:
        text, verdict, *rest = map(Text, view.cells(entity))
        verdict.stylize(view.LOOKS[entity.label].colour)
        table.add_row(text, verdict, *rest)
    return table
