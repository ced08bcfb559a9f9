"""Read a PDF's text, page by page."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from halluc.errors import InputError
from halluc.files.documents.limits import MAX_PAGES, require_within
from halluc.files.documents.pdf.columns import column_by_column
from halluc.files.documents.pdf.forms import filled_fields
from halluc.files.documents.pdf.lines import Line, find_lines
from halluc.files.documents.pdf.long_tables import join_tables
from halluc.files.documents.pdf.margins import Page, without_margins
from halluc.files.documents.pdf.paragraphs import find_paragraphs
from halluc.files.documents.pdf.reading_order import in_reading_order
from halluc.files.documents.pdf.tables import Block, find_blocks
from halluc.files.documents.pdf.words import read_words, upright
from halluc.files.documents.pdf.writing import write_text
from halluc.text.documents import Document
from halluc.text.limits import MAX_DOCUMENT_CHARACTERS

# PDFium allows one thread at a time, even for different files.
_PDFIUM_LOCK = threading.Lock()
_ENCRYPTED = (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
# A scanner's or a registry's stamp is no text of the page.
_MOST_STAMPED_WORDS, _SCANNED_SHARE = 12, 0.7


class _Sheet(NamedTuple):
    page: Page
    fields: list[str]
    is_scan: bool
    is_bare: bool


def read_pdf(path: Path) -> Document:
    try:
        with _PDFIUM_LOCK, closing(pypdfium2.PdfDocument(path)) as pdf:
            sheets = list(_sheets(pdf, path))
    except pypdfium2.PdfiumError as error:
        if error.err_code in _ENCRYPTED:
            raise InputError(
                f"{path} is encrypted. Save a copy without the password, and give that."
            ) from None
        raise InputError(f"{path} is a damaged PDF. Download or export it again.") from None
    blocks: list[Block] = []
    without_text = []
    bodies = without_margins([sheet.page for sheet in sheets])
    for number, (sheet, body) in enumerate(zip(sheets, bodies, strict=True), start=1):
        if sheet.is_scan or not (body or sheet.fields or sheet.is_bare):
            without_text.append(number)
        blocks += _blocks(body, sheet, number)
    if not blocks or len(without_text) == len(sheets):
        raise InputError(
            f"{path} has no text that can be read: its pages are scanned, drawn or blank. "
            "Run OCR on it first, with OCRmyPDF for example."
        )
    text, page_starts = write_text(find_paragraphs(join_tables(blocks)), len(sheets))
    return Document(text, path.name, page_starts, tuple(without_text))


def _sheets(pdf: pypdfium2.PdfDocument, path: Path) -> Iterator[_Sheet]:
    require_within(path, len(pdf), MAX_PAGES, "pages")
    if pdf.get_formtype() == pdfium.FORMTYPE_ACRO_FORM:
        pdf.init_forms()
    characters = 0
    for index in range(len(pdf)):
        with closing(pdf[index]) as page, closing(page.get_textpage()) as text:
            characters += text.count_chars()
            require_within(path, characters, MAX_DOCUMENT_CHARACTERS, "characters")
            words = read_words(text)
            [(degrees, _)] = Counter([word.degrees for word in words] or [0]).most_common(1)
            left, low, right, high = page.get_bbox()
            edges = upright(left, low, degrees)[1], upright(right, high, degrees)[1]
            is_short = len(words) <= _MOST_STAMPED_WORDS
            parts = list(page.get_objects()) if is_short else []
            yield _Sheet(
                Page(find_lines(words, index + 1), degrees, max(edges), min(edges)),
                list(dict.fromkeys(filled_fields(page))),
                is_short and _is_picture(page, parts),
                is_short and _is_bare(page, parts, has_words=bool(words)),
            )


def _is_bare(page: pypdfium2.PdfPage, parts: list[pypdfium2.PdfObject], has_words: bool) -> bool:
    """Whether it holds nothing that was not read. Any drawing might be the outline of a letter."""
    kinds = {part.type for part in parts}
    has_notes = pdfium.FPDFPage_GetAnnotCount(page)
    return not has_notes and kinds <= ({pdfium.FPDF_PAGEOBJ_TEXT} if has_words else set())


def _is_picture(page: pypdfium2.PdfPage, parts: list[pypdfium2.PdfObject]) -> bool:
    bounds = [part.get_bounds() for part in parts if part.type == pdfium.FPDF_PAGEOBJ_IMAGE]
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(covered > _SCANNED_SHARE * page.get_width() * page.get_height())


def _blocks(body: list[Line], sheet: _Sheet, number: int) -> Iterator[Block]:
    main = sheet.page.degrees
    # Slanted text, such as a watermark or an axis's label, comes after the rest.
    for degrees in sorted({line.degrees for line in body}, key=lambda each: (each != main, each)):
        lines = column_by_column([line for line in body if line.degrees == degrees])
        yield from in_reading_order(list(find_blocks(lines)))
    for field in sheet.fields:
        yield [Line(0, 0, 0, 0, field, size=0, degrees=main, page=number)]
