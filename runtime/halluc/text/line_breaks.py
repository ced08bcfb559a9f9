"""Read a text's lines: which breaks end a sentence, and which marks only start a list item."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_BREAK = re.compile(r"\r\n?|\n")
BULLET = "[-*+•●▪–]"
_MARKER = re.compile(
    rf"(?:> (?=[A-Za-z\"*]))?(?:(?:#{{1,6}}|{BULLET})\s+)?(?:(?P<number>\d{{1,3}})[.)]\s+)?"
)
_RULE = re.compile(r"[-=*_]{3,}")
_PUNCTUATED = re.compile(r"""[.!?:;,{\[]["')\]*_]*$|[}\]]$""")
_TABLE_ROW = re.compile(r"; [^;:]{1,60}: [^;]{1,200}\.$")
_WRAP_WIDTHS = range(30, 133)


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def line_edits(text: str) -> Iterator[Edit]:
    """Join the lines into one, closing headings and list items with a full stop."""
    lines = [line for line in _LINE.finditer(text) if not _RULE.fullmatch(line[0])]
    width = _wrap_width([line[0] for line in lines])
    item_numbers: set[int] = set()
    previous, previous_end = "", 0
    for line in lines:
        adjacent = bool(previous) and len(_BREAK.findall(text, previous_end, line.start())) == 1
        wrapped = adjacent and _continues(previous, line[0], width)
        marker = _MARKER.match(line[0])
        assert marker is not None
        skip = marker.end()
        if marker["number"]:
            # A wrapped line can also start with "85. ", and that number is a claim.
            number = int(marker["number"])
            if number - 1 in item_numbers or (number == 1 and not wrapped):
                item_numbers.add(number)
            else:
                skip = marker.start("number")
        if not previous:
            joint = ""
        elif (wrapped and not skip) or _is_punctuated(previous):
            joint = " "
        else:
            joint = ". "
        if previous_end < line.start() + skip:
            yield Edit(previous_end, line.start() + skip, joint)
        previous, previous_end = line[0], line.end()
    if previous_end < len(text):
        yield Edit(previous_end, len(text), "")


def _is_punctuated(line: str) -> bool:
    return _PUNCTUATED.search(line[-8:]) is not None


def _wrap_width(lines: list[str]) -> int | None:
    """The column at which the text may be hard-wrapped. Bare highlights are not wrapped."""
    width = max((len(line) for line in lines if not _TABLE_ROW.search(line)), default=0)
    is_prose = any(line[0].islower() for line in lines) or any(map(_is_punctuated, lines[-1:]))
    return width if width in _WRAP_WIDTHS and is_prose else None


def _continues(previous: str, line: str, width: int | None) -> bool:
    if previous.startswith("#") or _is_punctuated(previous):
        return False
    next_word = line.split(maxsplit=1)[0]
    had_no_room = width is not None and len(previous) + 1 + len(next_word) > width
    return line[0].islower() or had_no_room
