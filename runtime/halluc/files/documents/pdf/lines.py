"""Join words into lines, which end at the gap before the next cell or column."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_high

from halluc.files.documents.markup import superscript
from halluc.files.documents.pdf.words import Word

BULLETS = "•●○◦▪■‣∙·\ufffd"
LIST_MARKER = re.compile(
    rf"[{BULLETS}*–-]|\(?(?:\d{{1,3}}|[a-zA-Z]|[ivx]{{2,5}})[.)]|\d{{1,2}}(?:\.\d{{1,2}})+\.?"
)
_TWO_FIGURES = re.compile(r"\W{0,2}\d[\d.,]*(?<![.,])[%)]{0,2} \W{0,2}\d\S*")
# Gaps, as shares of the font's size.
_SPACE, _UNSPACED_CELL_GAP, _CELL_GAP, _WIDEST_SPACE, _TAB = 0.12, 0.22, 0.75, 3, 4


@dataclass(frozen=True, slots=True)
class Box:
    left: float
    right: float
    top: float
    bottom: float

    def shares_columns(self, other: "Box") -> bool:
        return self.left < other.right and other.left < self.right

    def shares_rows(self, other: "Box") -> bool:
        return self.bottom < other.top and other.bottom < self.top


@dataclass(frozen=True, slots=True)
class Line(Box):
    text: str
    size: float
    degrees: int
    page: int


def around(boxes: Iterable[Box]) -> Box:
    lefts, rights, tops, bottoms = zip(
        *((box.left, box.right, box.top, box.bottom) for box in boxes), strict=True
    )
    return Box(min(lefts), max(rights), max(tops), min(bottoms))


def find_lines(words: Sequence[Word], page: int) -> list[Line]:
    cell_edges = _cell_edges(words)
    return [
        _line(part, page)
        for run, following in pairwise([*_level_runs(words), []])
        for part in _parts(run, following, cell_edges)
    ]


def _cell_edges(words: Sequence[Word]) -> set[int]:
    """Word processors and browsers write their spaces, so gaps without one that line up part
    cells, however narrow they are."""
    unspaced = Counter(round(word.left) for word in words if not word.follows_space)
    writes_spaces = 4 * (len(words) - unspaced.total()) > len(words)
    return {left for left, count in unspaced.items() if count > 1 and writes_spaces}


def _level_runs(words: Sequence[Word]) -> Iterator[list[Word]]:
    run: list[Word] = []
    for word in words:
        if run and not _is_next_to(run[-1], word):
            yield run
            run = []
        run.append(word)
    if run:
        yield run


def _is_next_to(before: Word, word: Word) -> bool:
    size, rise = max(before.size, word.size), word.baseline - before.baseline
    is_drop_cap = len(before.text) == 1 and before.size > 2 * word.size and 0 < rise < size
    is_level = abs(rise) < 0.55 * size or is_drop_cap
    return is_level and word.degrees == before.degrees and word.left > before.right - size / 2


def _parts(run: list[Word], following: list[Word], cell_edges: set[int]) -> Iterator[list[Word]]:
    gaps = [(b.left - a.right) / max(a.size, b.size, 1) for a, b in pairwise(run)]
    start = 0
    for index, (before, word) in enumerate(pairwise(run)):
        gap = gaps[index]
        is_at_edge = not word.follows_space and round(word.left) in cell_edges
        if gap < (_UNSPACED_CELL_GAP if is_at_edge else _CELL_GAP):
            continue
        beside = gaps[max(0, index - 1) : index] + gaps[index + 1 : index + 2]
        is_justified = (
            gap < _WIDEST_SPACE
            and (before.text[0].islower() or word.text[0].islower())
            and any(abs(other - gap) < 0.05 * gap for other in beside)
            # TeX sets a table's columns evenly apart too. Prose has no two figures side by side.
            and not _TWO_FIGURES.fullmatch(" ".join(w.text for w in run[index + 1 : index + 3]))
        )
        # A justified cell may have two words to a line. The next line shows where it begins.
        is_justified |= 0 < index == len(gaps) - 1 and _goes_on_under(before, word, following)
        is_list_item = (
            index == start
            and gap < _TAB
            and LIST_MARKER.fullmatch(before.text)
            and (before.text in BULLETS or (index == 0 and word.text[0].isalpha()))
        )
        # Accounts set the currency at the cell's left edge, and the amount at its right.
        is_amount = before.text in ("$", "£", "€") and word.text.lstrip("(-")[:1].isdigit()
        if not (is_justified or is_list_item or is_amount):
            yield run[start : index + 1]
            start = index + 1
    yield run[start:]


def _goes_on_under(first: Word, second: Word, following: list[Word]) -> bool:
    return (
        bool(following)
        and abs(following[0].left - first.left) < 1
        and second.text[0].islower()
        and following[0].text[0].islower()
    )


def _line(words: list[Word], page: int) -> Line:
    size = median_high(word.size for word in words)
    baseline = max(words, key=lambda word: (word.size == size, len(word.text))).baseline
    pieces: list[str] = []
    right, was_raised = words[0].left, False
    for word in words:
        is_raised = word.size < 0.9 * size and word.baseline > baseline + 0.15 * size
        is_apart = word.follows_space or word.left - right > _SPACE * size
        if pieces and (is_apart or (was_raised and word.text[0].isalnum())):
            pieces.append(" ")
        pieces.append(superscript(word.text, "".join(pieces[-2:])) if is_raised else word.text)
        right, was_raised = word.right, is_raised
    top, bottom = baseline + 0.75 * size, baseline - 0.2 * size
    return Line(words[0].left, right, top, bottom, "".join(pieces), size, words[0].degrees, page)
