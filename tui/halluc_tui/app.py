"""The app: it draws both texts at once, and fills in the verdicts when the worker has them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ClassVar

from textual import on, work
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Footer

from halluc.result import Result
from halluc.terminal import describe
from halluc_tui.entity_table import EntityTable
from halluc_tui.text_pane import Mark, TextPane
from halluc_tui.theme import colour_of
from halluc_tui.verdict_bar import VerdictBar


class HallucApp(App[None]):
    """`check` returns the result and the device that it was scored on."""

    TITLE = "halluc"
    CSS_PATH = "app.tcss"
    AUTO_FOCUS = "EntityTable"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q", "quit", "Quit"),
        Binding("tab", "focus_next", "Next pane", priority=True),
    ]

    def __init__(
        self,
        document: str,
        summary: str,
        names: tuple[str, str],
        check: Callable[[], tuple[Result, str]],
    ) -> None:
        super().__init__()
        self._check = check
        self._source = TextPane(document, f"Source: {names[0]}", id="source")
        self._summary = TextPane(summary, f"Summary: {names[1]}", id="summary")
        self.result: Result | None = None
        self.failure: str | None = None

    def compose(self) -> ComposeResult:
        yield VerdictBar()
        yield Horizontal(self._source, self._summary, id="texts")
        yield EntityTable()
        yield Footer()

    def on_mount(self) -> None:
        self.call_after_refresh(self._score)

    @work
    async def _score(self) -> None:
        # Not a thread worker: Textual waits for those before it quits.
        executor = ThreadPoolExecutor(max_workers=1)
        try:
            result, device = await asyncio.wrap_future(executor.submit(self._check))
        except Exception as error:
            self.failure = describe(error)
            self.query_one(VerdictBar).show_failure(self.failure)
        else:
            self.result = result
            self.query_one(VerdictBar).show_result(result)
            self.query_one(EntityTable).show(result, device)
        finally:
            executor.shutdown(wait=False)

    @on(EntityTable.RowHighlighted)
    def _select(self, event: EntityTable.RowHighlighted) -> None:
        if self.result is None:
            return
        selected = self.result.entities[event.cursor_row]
        marks = [
            Mark(
                e.start,
                e.end,
                f"{colour_of(e.label)} {'reverse' if e is selected else 'underline'}",
            )
            for e in self.result.entities
        ]
        self._summary.mark(marks, show=selected.start)
        evidence = [Mark(e.start, e.end, "bold on $primary 30%") for e in selected.evidence]
        self._source.mark(evidence, show=evidence[0].start if evidence else None)
