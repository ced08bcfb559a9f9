"""Word each row: `Total revenue; Q3 2025: $842.6 million; Change: down 8.3%.`"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile

from halluc.text.line_breaks import Edit
from halluc.text.tables.figures import currency_of, is_amount, is_bare_amount, written_out
from halluc.text.tables.grid import Cell, Table
from halluc.text.tables.notes import Heading, Note, nearest, read_caption, read_header

_LONGEST_HEADER = 120
_MOST_HEADER_ROWS = 4
_CAPTION_REACH = 300
_CAPTION_LINES = 3
_BLANKS = re.compile(r"\s{2,}|[^\S ]")
# A form has no header, though Markdown makes one of its first row.
_FORM_KEY = re.compile(
    r".*:|(?:\w+ )?(?:name|patient|client|customer|supplier|date(?: of birth)?|DOB|MRN|address"
    r"|title|author|from|to|subject|reference|phone|email|age|sex|admitted)",
    re.IGNORECASE,
)
_STOP_WITHIN = re.compile(r"[.!?](?= )")
_EMPHASIS = re.compile(r"\*\*|__|`")
_TAG = re.compile(r"</?(?:table|caption|tr)[^<>]*>", re.IGNORECASE)
_FOOTNOTE = re.compile(r"\s*(?:</table>\s*)?[*_]*(?:\(|Note|All |Amounts|Figures|In ).*")


def table_edits(text: str, tables: Iterable[Table]) -> Iterator[Edit]:
    previous_end = 0
    for table in tables:
        count = _header_rows(table)
        heads, body = table.rows[:count], table.rows[count:]
        titles = list(takewhile(lambda row: not row[1:] and row[0].column == 0, heads[:-1]))
        captions = [*(row[0].text for row in titles), *_captions(text, table, previous_end)]
        headers = _Headers(heads[len(titles) :], body, captions)
        done, joint = table.span.start, "\n\n"
        for row in (*titles, *body):
            for cell, (label, wording) in zip(row, headers.words_of(row), strict=True):
                yield Edit(done, cell.start, joint)
                yield Edit(cell.start, cell.start, label)
                yield from _cell_edits(text, cell, wording)
                is_key = not count and len(row) == 2
                done, joint = cell.end, (" " if wording.endswith(":") else ": " if is_key else "; ")
            yield Edit(done, done, "" if wording.endswith((".", "!", "?", ":")) else ".")
            joint = "\n\n"
        yield Edit(done, table.span.end, joint)
        previous_end = table.span.end


def _header_rows(table: Table) -> int:
    def may_be_header(row: list[Cell]) -> bool:
        return not any(is_bare_amount(c.text) or len(c.text) > _LONGEST_HEADER for c in row)

    def names_columns(row: list[Cell]) -> bool:
        return not any(is_amount(cell.text) for cell in row)

    is_wide = any(row[2:] for row in table.rows)
    if not is_wide and all(_FORM_KEY.fullmatch(row[0].text) for row in table.rows[:2]):
        return 0
    rows = list(takewhile(may_be_header, table.rows[:-1][:_MOST_HEADER_ROWS]))
    count = min(table.marked_headers, len(rows))
    if rows and not count:
        # Two columns of words are as likely keys and their values.
        has_amounts = all(is_amount(row[-1].text) for row in table.rows[1:] if row[1:])
        count = int(rows[0][0].column > 0 or (names_columns(rows[0]) and (is_wide or has_amounts)))
    # Under "Three months ended" come the years, and under those "£m".
    for row in rows[count:] if count else ():
        is_corner_free = row[0].column > 0 or not read_header(row[0].text)[0]
        follows_title = all(len(above) == 1 for above in rows[:count]) and row[1:]
        is_spanned = _spread(rows[count - 1], row) != rows[count - 1]
        if not (names_columns(row) and (is_corner_free or follows_title or is_spanned)):
            break
        count += 1
    return count


def _captions(text: str, table: Table, earliest: int) -> list[str]:
    """Nearest first."""
    before = text[max(earliest, table.span.start - _CAPTION_REACH) : table.span.start]
    lines = [line.strip(" *_") for line in _TAG.sub("\n", before).splitlines() if line.strip()]
    after = _FOOTNOTE.match(text, table.span.end, table.span.end + _CAPTION_REACH)
    return [*lines[::-1][:_CAPTION_LINES], after[0].strip(" \r\n*_") if after else ""]


def _spread(row: list[Cell], below: list[Cell]) -> list[Cell]:
    """Over "2025 2024 2025 2024", each of two headings stands for two columns."""
    headings, labels = ([cell for cell in cells if cell.column > 0] for cells in (row, below))
    starts = [cell.column for cell in labels if cell.text == labels[0].text]
    if not 1 < len(headings) == len(starts) < len(labels):
        return row
    spans = pairwise([*starts, labels[-1].column + labels[-1].width])
    spread = (c._replace(column=a, width=b - a) for c, (a, b) in zip(headings, spans, strict=True))
    return [*(cell for cell in row if cell.column == 0), *spread]


class _Headers:
    def __init__(self, rows: list[list[Cell]], body: list[list[Cell]], captions: list[str]) -> None:
        parts: dict[int, dict[str, None]] = {}
        for cell in (c for pair in pairwise([*rows, []]) for c in _spread(*pair)):
            for column in range(cell.column, cell.column + cell.width):
                parts.setdefault(column, {})[_EMPHASIS.sub("", cell.text).rstrip(":")] = None
        self._given = {column: " ".join(texts) for column, texts in parts.items()}
        self._read = {column: read_header(header) for column, header in self._given.items()}
        corner = self._read.get(0, Heading())
        # "Dose (mg)" over doses is their note. Over names, it is the table's.
        self._has_own_corner = bool(corner.name) and all(is_amount(row[0].text) for row in body)
        said = nearest(
            Note() if self._has_own_corner else corner.note,
            *(read_caption(caption) for caption in captions),
        )
        # Accounts give the sign in the first row only.
        signs = {currency_of(cell.text) for row in body for cell in row} - {""}
        self._shared = nearest(said, Note(signs.pop() if said.scale and len(signs) == 1 else ""))

    def words_of(self, row: list[Cell]) -> Iterator[tuple[str, str]]:
        """For each cell, what to put before it, and the cell as it is to be read."""
        name = read_header(row[0].text[:_LONGEST_HEADER]) if row[0].column == 0 else Heading()
        for cell in row:
            column = self._read.get(cell.column, Heading())
            header, wording = column.name, None
            if not row[1:] and cell.column == 0:
                header = ""
            elif cell.column > 0:
                wording = written_out(cell.text, name, column, self._shared)
            elif self._has_own_corner and any(column.note):
                wording = written_out(cell.text, Heading(), column, Note())
            if wording is None and cell.column > 0:
                header = self._given.get(cell.column, "")
            # "Avg. Price" would end the row's sentence.
            label = f"{_STOP_WITHIN.sub('', header)}: " if header else ""
            wording = wording or cell.text
            if cell is row[0]:
                label, wording = (_opening(label), wording) if label else ("", _opening(wording))
            yield label, wording


def _opening(words: str) -> str:
    """A capital lets the row be told from the one before. Not so "iPhone"."""
    return words[0].upper() + words[1:] if words[0].isascii() and words[:2].islower() else words


def _cell_edits(text: str, cell: Cell, wording: str) -> Iterator[Edit]:
    """Words keep their own offsets. A figure that is written out stands for its whole cell."""
    if wording[1:] != cell.text[1:] or " ".join(text[cell.start : cell.end].split()) != cell.text:
        yield Edit(cell.start, cell.end, wording)
        return
    yield Edit(cell.start, cell.start + 1, wording[0])
    yield from (Edit(*blank.span(), " ") for blank in _BLANKS.finditer(text, cell.start, cell.end))
