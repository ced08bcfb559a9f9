"""A scrolling text with marks. It wraps and draws only by line, so any length stays quick."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len, chop_cells
from textual.content import Content
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style

from halluc.view import displayable

_LINES_ABOVE = 2


class Mark(NamedTuple):
    start: int
    end: int
    style: str


class TextPane(ScrollView, can_focus=True):
    def __init__(self, text: str, title: str, id: str) -> None:
        super().__init__(id=id)
        self.border_title = Content(displayable(title).replace("\n", " "))
        self._text = displayable(text)
        self._marks: Sequence[Mark] = ()
        self._shown: int | None = None
        self._width = 0
        self._line_starts: list[int] = []

    def mark(self, marks: Sequence[Mark], show: int | None) -> None:
        """Replace the marks, and bring the offset `show` into view."""
        self._marks, self._shown = marks, show
        self._reveal()
        self.refresh()

    def on_resize(self) -> None:
        width = max(2, self.scrollable_content_region.width)
        if width != self._width:
            self._width = width
            self._line_starts = list(line_starts(self._text, width))
            self.virtual_size = Size(width, len(self._line_starts))
        self.call_after_refresh(self._reveal)

    def render_line(self, y: int) -> Strip:
        number = y + self.scroll_offset.y
        if number >= len(self._line_starts):
            return Strip.blank(self._width, self.rich_style)
        start, end = (*self._line_starts[number : number + 2], len(self._text))[:2]
        line = Content(self._text[start:end].rstrip())
        for mark in self._marks:
            if mark.start < end and start < mark.end:
                style = Style.parse(mark.style, self.app.theme_variables)
                line = line.stylize(style, max(0, mark.start - start), mark.end - start)
        strip = Strip(line.render_segments(self.visual_style))
        return strip.adjust_cell_length(self._width, self.rich_style)

    def _reveal(self) -> None:
        if self._shown is not None:
            line = bisect_right(self._line_starts, self._shown) - 1
            if not 0 <= line - self.scroll_offset.y < self.size.height - _LINES_ABOVE:
                self.scroll_to(y=line - _LINES_ABOVE, animate=False)


def line_starts(text: str, width: int) -> Iterator[int]:
    """Wrap at spaces, to `width` cells."""
    piece = re.compile(rf"[^\n]{{0,{width}}}(?:\n|\Z)|[^\n]{{1,{width}}} +\n?|[^\n]{{1,{width}}}")
    start = 0
    while start < len(text):
        yield start
        match = piece.match(text, start)
        assert match is not None
        line = match[0]
        if not line.isascii() and cell_len(line.rstrip()) > width:
            fitting = chop_cells(line, width)[0]
            line = fitting[: fitting.rfind(" ") + 1] or fitting
        start += max(1, len(line))
