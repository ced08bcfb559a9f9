"""Gather lines into stacks, and stacks that stand side by side into rows.

Producers draw a paragraph or a cell whole before the next, so only neighbours are compared.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low

from halluc.files.documents.pdf.lines import LIST_MARKER, Line, around

Stack = list[Line]
Row = list[Stack]
# From one line to the next, in font sizes.
_SINGLE_SPACING, _DOUBLE_SPACING = 1.15, 2.6


def find_stacks(lines: Sequence[Line]) -> list[Stack]:
    steps = [step for a, b in pairwise(lines) if (step := _step(a, b)) < _DOUBLE_SPACING]
    widest = 1.2 * max(median_low(steps or [0]), _SINGLE_SPACING)
    stacks: list[Stack] = []
    # The right edge of the cell before. A line that passes it has left the table's row.
    fence = -math.inf
    for line in lines:
        last = stacks[-1][-1] if stacks else None
        if last and _step(last, line) < widest and line.left > fence:
            stacks[-1].append(line)
            continue
        is_next_cell = last and line.left >= last.right and line.top > last.bottom
        fence = last.right if last and is_next_cell else -math.inf
        stacks.append([line])
    return stacks


def find_rows(lines: Sequence[Line]) -> Iterator[Row]:
    row: Row = []
    for stack in find_stacks(lines):
        if len(row) == 1 and (start := _first_cell_start(row[0], stack)) is not None:
            if start:
                yield [row[0][:start]]
            row = [row[0][start:]]
        elif row[1:] and _is_in_last_cell(row, stack):
            row[-1] += stack
            continue
        elif row and not (row[1:] and _is_beside(row, stack)):
            yield row
            row = []
        row.append(stack)
    if row:
        yield row


def _step(above: Line, line: Line) -> float:
    is_same_type = line.degrees == above.degrees and abs(line.size - above.size) < 0.15 * line.size
    step = (above.bottom - line.bottom) / max(line.size, 1)
    return step if is_same_type and line.shares_columns(above) and step > 0.6 else math.inf


def _is_beside(row: Row, stack: Stack) -> bool:
    box = around(stack)
    return (
        stack[0].degrees == row[0][0].degrees
        and box.left >= around(row[-1]).right
        and box.shares_rows(around(row[0] + row[-1]))
    )


def _is_in_last_cell(row: Row, stack: Stack) -> bool:
    """A cell may hold several paragraphs, or a list."""
    above, box = row[-1][-1], around(stack)
    is_under = box.shares_columns(above) and 0 < above.bottom - box.top < 2 * above.size
    # A numbered heading looks like a row of two cells.
    number = row[0][0].text
    is_numbered = len(row) == 2 and (number.isdigit() or LIST_MARKER.fullmatch(number))
    is_heading = is_numbered and above.size > 1.15 * stack[0].size
    return is_under and not is_heading and box.left > around(row[-2]).right


def _first_cell_start(stack: Stack, second: Stack) -> int | None:
    """The lines just above a table's row are stacked with its first cell."""
    if not _is_beside([[stack[-1]]], second) and stack[-1].top > second[-1].bottom:
        return None
    box = around(second)
    # A cell that is centred on its neighbour overhangs it at both ends.
    overhang = max(0, box.bottom - stack[-1].bottom)
    overhang = overhang if overhang and not any(_is_level(ln, second[0]) for ln in stack) else 0
    start = len(stack) - 1
    while start and stack[start - 1].right <= box.left:
        if stack[start - 1].bottom >= box.top + overhang and not stack[start].text[0].islower():
            break
        start -= 1
    return start if _is_beside([stack[start:]], second) else None


def _is_level(one: Line, other: Line) -> bool:
    return abs(one.bottom - other.bottom) < 0.2 * one.size
