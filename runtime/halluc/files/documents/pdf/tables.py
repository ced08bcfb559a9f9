"""Tell tables from running text: rows make a table while their cells keep to the same columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from halluc.files.documents.pdf.lines import Box, Line, around
from halluc.files.documents.pdf.rows import Row, Stack, find_rows, find_stacks

# In font sizes.
_WIDEST_ROW_GAP = 3
_MOST_COLUMNS = 50
# Stacks side by side that are all longer are columns of text.
_MOST_LINES_IN_CELL = 6
_FIGURE = re.compile(r"\W{0,3}(?!(?:19|20)\d\d\b)\d")


@dataclass
class Table:
    # An empty cell is an empty stack.
    rows: list[Row]

    @property
    def lines(self) -> list[Line]:
        return [line for row in self.rows for cell in row for line in cell]


Block = Stack | Table


def lines_of(block: Block) -> list[Line]:
    return block.lines if isinstance(block, Table) else block


@dataclass
class _Grid:
    rows: list[Row] = field(default_factory=list)
    columns: list[Box] = field(default_factory=list)
    # Of the rows that have several cells: the last one's lower edge, and the widest gap so far.
    _bottom: float | None = None
    _widest_gap: float | None = None

    def take(self, row: Row) -> bool:
        """Adds the row, if each of its cells has a column to itself."""
        cells = [around(cell) for cell in row]
        if len(cells) < (1 if self.rows else 2) or len(cells + self.columns) > 2 * _MOST_COLUMNS:
            return False
        if min(map(len, row)) > _MOST_LINES_IN_CELL:
            return False
        if self.rows:
            gap = around(chain(*self.rows[-1])).bottom - around(cells).top
            if not -row[0][0].size < gap < _WIDEST_ROW_GAP * row[0][0].size:
                return False
        under = [[c for c in self.columns if c.shares_columns(cell)] for cell in cells]
        taken = list(chain(*under))
        if any(each[1:] for each in under) or len(set(taken)) < len(taken):
            return False
        if (self.rows and not taken) or (row[1:] and self._heads_another_table(row, around(cells))):
            return False
        widened = [around([cell, *each]) for cell, each in zip(cells, under, strict=True)]
        others = [column for column in self.columns if column not in taken]
        self.columns = sorted(widened + others, key=lambda column: column.left)
        self.rows.append(row)
        return True

    def _heads_another_table(self, row: Row, box: Box) -> bool:
        """A row without figures does, after a gap that is wider than this table's own."""
        if self._bottom is not None:
            gap = self._bottom - box.top
            if self._widest_gap is None:
                self._widest_gap = gap
            elif gap < self._widest_gap + 0.4 * row[0][0].size:
                self._widest_gap = max(gap, self._widest_gap)
            elif not any(_FIGURE.match(cell[0].text) for cell in row[1:]):
                return True
        self._bottom = box.bottom
        return False

    def by_column(self) -> list[list[Stack]]:
        columns: list[list[Stack]] = [[[] for _ in self.rows] for _ in self.columns]
        for number, row in enumerate(self.rows):
            for cell in row:
                middle = (cell[0].left + cell[0].right) / 2
                index = sum(column.left <= middle for column in self.columns[1:])
                columns[index][number] += cell
        # A heading that is set left and its figures that are set right may not overlap.
        merged = columns[:1]
        for column in columns[1:]:
            if any(a and b for a, b in zip(merged[-1], column, strict=True)):
                merged.append(column)
            else:
                merged[-1] = [a + b for a, b in zip(merged[-1], column, strict=True)]
        return merged


def find_blocks(lines: Sequence[Line]) -> Iterator[Block]:
    """A lone row at the page's start or end stays a table, since it may belong to one."""
    loose: list[Line] = []
    for grid in _grids(lines):
        rows = grid.rows
        full = [number for number, row in enumerate(rows) if row[1:]]
        is_at_edge = full == [0] and (rows[0][0][0] is lines[0] or rows[0][-1][-1] is lines[-1])
        may_go_on = is_at_edge and max(map(len, rows[0])) <= _MOST_LINES_IN_CELL
        if grid.columns and (full[1:] or may_go_on):
            yield from as_running_text(loose)
            yield _table([list(row) for row in zip(*grid.by_column(), strict=True)][: full[-1] + 1])
            loose, rows = [], rows[full[-1] + 1 :]
        loose += chain(*chain(*rows))
    yield from as_running_text(loose)


def _grids(lines: Sequence[Line]) -> Iterator[_Grid]:
    """A row that fits no table comes alone, without columns."""
    grid = _Grid()
    for row in find_rows(lines):
        if not grid.take(row):
            above, grid = grid, _Grid()
            is_taken = grid.take(row)
            if is_taken and above.rows and _spans_columns(above.rows[-1], row):
                grid.rows.insert(0, above.rows.pop())
            yield above
            if not is_taken:
                yield _Grid([row])
    yield grid


def _spans_columns(headings: Row, row: Row) -> bool:
    """Whether they stand just above it, each over several of its cells."""
    gap = around(chain(*headings)).bottom - around(chain(*row)).top
    is_close = 0 < gap < 1.5 * row[0][0].size
    has_figures = any(_FIGURE.match(cell[0].text) for cell in headings)
    return is_close and not has_figures and 1 < len(headings) <= len(row) / 2


def _table(rows: list[Row]) -> Table:
    """Where a table is drawn line by line, the rest of a wrapped cell looks like a row."""
    joined = rows[:1]
    for row in rows[1:]:
        pairs = list(zip(joined[-1], row, strict=True))
        if not all(row) and all(_wraps(above, cell) for above, cell in pairs if cell):
            joined[-1] = [above + cell for above, cell in pairs]
        else:
            joined.append(row)
    return Table(joined)


def _wraps(above: Stack, cell: Stack) -> bool:
    is_close = bool(above) and above[-1].bottom - cell[0].top < cell[0].size / 2
    return is_close and cell[0].text[0].islower()


def as_running_text(lines: list[Line]) -> list[Stack]:
    """Outside a table, a wide gap within a line is only a space."""
    runs: list[list[Line]] = []
    for line in lines:
        last = runs[-1][-1] if runs else None
        if last and line.left >= last.right and abs(line.bottom - last.bottom) < line.size / 2:
            runs[-1].append(line)
        else:
            runs.append([line])
    return find_stacks([_as_one(run) for run in runs])


def _as_one(run: list[Line]) -> Line:
    main = max(run, key=lambda line: len(line.text))
    text = " ".join(line.text for line in run)
    return Line(
        run[0].left, run[-1].right, main.top, main.bottom, text, main.size, main.degrees, main.page
    )
