"""A heading and any number of one-line rows, with a cursor. Only the rows in view are made."""

from dataclasses import dataclass

from rich.cells import cell_len, set_cell_size
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from halluc_tui.theme import MUTED, to_strip


@dataclass
class Picked(Message):
    sender: Widget
    number: int


class LineList(ScrollView, can_focus=True):
    length = 0
    cursor = 0

    def heading(self, width: int) -> str:
        raise NotImplementedError

    def row(self, number: int, width: int) -> Content:
        raise NotImplementedError

    def set_length(self, length: int) -> None:
        self.length = length
        self.virtual_size = Size(0, length + 1)
        self.refresh()

    def move_to(self, number: int) -> None:
        self.cursor = number
        self.scroll_to_region(Region(0, number, 1, 2), animate=False, immediate=True)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        width, number = self.scrollable_content_region.width, y - 1 + self.scroll_offset.y
        line = Content()
        if y == 0:
            line = Content.styled(f" {self.heading(width - 1)}", MUTED)
        elif number < self.length:
            line = Content("▸" if number == self.cursor else " ") + self.row(number, width - 1)
            if number == self.cursor:
                line = line.pad_right(width).stylize_before("bold on $primary 25%")
        return to_strip(line, self, width)

    def on_resize(self) -> None:
        self.move_to(self.cursor)

    def on_click(self, event: events.Click) -> None:
        cell = event.get_content_offset(self)
        if cell and cell.y > 0 and (number := cell.y - 1 + self.scroll_offset.y) < self.length:
            self.post_message(Picked(self, number))

    def action_scroll_down(self) -> None:
        self._pick(self.cursor + 1)

    def action_scroll_up(self) -> None:
        self._pick(self.cursor - 1)

    def action_page_down(self) -> None:
        self._pick(self.cursor + self.size.height - 1)

    def action_page_up(self) -> None:
        self._pick(self.cursor - self.size.height + 1)

    def action_scroll_home(self) -> None:
        self._pick(0)

    def action_scroll_end(self) -> None:
        self._pick(self.length)

    def _pick(self, number: int) -> None:
        if self.length:
            self.move_to(max(0, min(number, self.length - 1)))
            self.post_message(Picked(self, self.cursor))


def fitted(text: str, width: int) -> str:
    """Exactly `width` cells, of which the last is a space."""
    room = max(1, width - 1)
    return (
        f"{set_cell_size(text, room - 1)}…" if cell_len(text) > room else set_cell_size(text, room)
    ) + " "
