"""One row for each entity."""

from rich.text import Text
from textual.style import Style
from textual.widgets import DataTable

from halluc import view
from halluc.result import Result
from halluc_tui.theme import colour_of

_NAME_WIDTH = 32


class EntityTable(DataTable[Text]):
    def __init__(self) -> None:
        super().__init__(cursor_type="row", cursor_foreground_priority="css")
        self.border_title = "Entities"

    def on_mount(self) -> None:
        self.add_columns(*view.COLUMNS)

    def show(self, result: Result, device: str) -> None:
        """Opens on the riskiest entity."""
        self.border_subtitle = f"scored on {device}"
        for entity in result.entities:
            name, verdict, *rest = map(Text, view.cells(entity))
            name.truncate(_NAME_WIDTH, overflow="ellipsis")
            verdict.stylize(
                Style.parse(colour_of(entity.label), self.app.theme_variables).rich_style
            )
            self.add_row(name, verdict, *rest)
        if risks := [entity.risk for entity in result.entities]:
            self.move_cursor(row=risks.index(max(risks)))
