"""Find the line that leads in to each item of a list. Without it, an exclusion reads as a fact."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from halluc.text.line_breaks import BULLET
from halluc.text.plain_text import Prose
from halluc.text.spans import Span

_LINE = re.compile(
    r"(?<![^\r\n])(?P<indent>[ \t]*)"
    rf"(?P<marker>(?:{BULLET}|\d{{1,3}}[.)]|\(?(?:[a-z]|[ivx]{{2,4}})\))[ \t]+)?"
    r"(?P<words>\S[^\r\n]*)"
)
_LONGEST_HEADING = 60


class Item(NamedTuple):
    """In the prose."""

    span: Span
    lead_end: int


def find_items(text: str, prose: Prose) -> Iterator[Item]:
    """`text` is as it was given. An item that nothing leads in to is left out."""
    # The indent of each line that may yet lead in, and where it ends. None if it cannot.
    above: list[tuple[int, int | None]] = []
    for line in _LINE.finditer(text):
        indent, words = len(line["indent"]), line["words"].rstrip(" \t*_")
        end = line.start("words") + len(words)
        is_heading = len(words) <= _LONGEST_HEADING and not words.endswith(tuple(".!?;,"))
        own_end = end if words.endswith(":") or is_heading else None
        if not line["marker"]:
            is_wrapped = above[1:] and (indent or words[:1].islower())
            above = above if is_wrapped else [(-1, own_end)]
            continue
        above = [one for one in above if one[0] < indent]
        if above and (lead_end := above[-1][1]):
            span = prose.from_given(Span(line.start(), end))
            yield Item(span, prose.from_given(Span(0, lead_end)).end)
        above.append((indent, own_end))
