"""Read pairs, with optional spans and labels, from JSON Lines or a JSON array."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from halluc.errors import InputError
from halluc.files import read_rows_text
from halluc.labels import Label
from halluc.spans import Span

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|$)")
_XENT_KEYS = {"source": "document", "prediction": "summary", "entities": "spans"}
_LABELS = {label.value: label for label in Label} | {
    "factual_hallucination": Label.FACTUAL,
    "non_factual_hallucination": Label.NON_FACTUAL,
    "intrinsic_hallucination": Label.INTRINSIC,
}


@dataclass(frozen=True)
class Pair:
    id: str | int
    place: str
    document: str
    summary: str
    spans: tuple[Span, ...] | None = None
    # One per span, when read with `labelled`.
    labels: tuple[Label, ...] = ()
    # In place of labelled spans: every wrong stretch of the summary, entity or not.
    errors: tuple[Span, ...] | None = None

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise InputError(f"{self.place}: {error}") from None


@dataclass(frozen=True)
class BrokenRow:
    id: str | int
    place: str
    reason: str


def read_rows(path: Path, *, labelled: bool = False) -> Iterator[Pair | BrokenRow]:
    """A row without an id gets its position, counted from 1."""
    for position, (place, value) in enumerate(_values(path), start=1):
        row_id: str | int = position
        try:
            fields = _fields(value)
            row_id = _id(fields, position)
            yield _pair(row_id, place, fields, labelled)
        except InputError as error:
            yield BrokenRow(row_id, place, str(error))


def read_pairs(path: Path, *, labelled: bool = False) -> list[Pair]:
    """Every row, for jobs that one broken row would spoil."""
    pairs = []
    for row in read_rows(path, labelled=labelled):
        if isinstance(row, BrokenRow):
            raise InputError(f"{path}, {row.place}: {row.reason}")
        pairs.append(row)
    return pairs


def write_labelled(pairs: Iterable[Pair], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for pair in pairs:
            row: dict[str, object] = {
                "id": pair.id,
                "document": pair.document,
                "summary": pair.summary,
            }
            if pair.errors is None:
                spans = zip(pair.spans or (), pair.labels, strict=True)
                row["spans"] = [asdict(span) | {"label": label} for span, label in spans]
            else:
                row["errors"] = [asdict(error) for error in pair.errors]
            print(json.dumps(row), file=file)


def _values(path: Path) -> Iterator[tuple[str, object]]:
    text = read_rows_text(path)
    whole = _parse(text)
    if isinstance(whole, list | dict):
        if not whole:
            raise InputError(f"{path} holds no rows. Give one JSON object per line.")
        for number, value in enumerate(whole if isinstance(whole, list) else [whole], start=1):
            yield f"row {number}", value
    elif re.match(r"\s*\[\s*\{", text):
        raise InputError(f"{path}: {whole}")
    else:
        for number, line in enumerate(_LINE.finditer(text), start=1):
            if line[1].strip():
                yield f"line {number}", _parse(line[1])


def _parse(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        return InputError(f"Not valid JSON ({error}). Give one JSON object per line.")


def _fields(value: object) -> dict[str, Any]:
    if isinstance(value, InputError):
        raise value
    if not isinstance(value, dict):
        raise InputError("Expected a JSON object, with its fields in braces.")
    fields = {key.strip().lower(): item for key, item in value.items()}
    if "document" not in fields and _XENT_KEYS.keys() <= fields.keys():
        fields |= {ours: fields[theirs] for theirs, ours in _XENT_KEYS.items()}
    return fields


def _id(fields: dict[str, Any], position: int) -> str | int:
    row_id = fields.get("id")
    if row_id is None:
        return position
    if not isinstance(row_id, str | int):
        raise InputError('"id" must be a string or a whole number.')
    return row_id


def _pair(row_id: str | int, place: str, fields: dict[str, Any], labelled: bool) -> Pair:
    for key in ("document", "summary"):
        if not isinstance(fields.get(key), str):
            raise InputError(f'Each row needs "{key}", as a string.')
    document, summary, spans = fields["document"], fields["summary"], fields.get("spans")
    if spans is None and not labelled:
        return Pair(row_id, place, document, summary)
    if spans is None and "errors" in fields:
        errors = tuple(_span(error, summary) for error in _objects(fields, "errors"))
        return Pair(row_id, place, document, summary, errors=errors)
    span_fields = _objects(fields, "spans")
    return Pair(
        row_id,
        place,
        document,
        summary,
        spans=tuple(_span(span, summary) for span in span_fields),
        labels=tuple(_label(span) for span in span_fields) if labelled else (),
    )


def _objects(fields: dict[str, Any], key: str) -> list[dict[str, Any]]:
    if not isinstance(fields.get(key), list):
        raise InputError(f'"{key}" must be a list of objects with "start" and "end".')
    return [_fields(value) for value in fields[key]]


def _span(fields: dict[str, Any], summary: str) -> Span:
    start, end = _offset(fields, "start"), _offset(fields, "end")
    kind = fields.get("type")
    if not isinstance(kind, str | None):
        raise InputError('A span\'s "type" must be a string, such as "PERSON".')
    span = Span(start, end, kind.strip().upper() if kind else None)
    span.require_within(summary)
    return span


def _offset(fields: dict[str, Any], key: str) -> int:
    value = fields.get(key)
    # Data frames write whole numbers as 31.0, and spreadsheets as "31".
    if not re.fullmatch(r"-?[0-9]{1,15}(\.0)?", str(value)):
        raise InputError(f'Each span needs "{key}", as a whole number.')
    return int(float(str(value)))


def _label(fields: dict[str, Any]) -> Label:
    name = re.sub(r"[-\s]", "_", str(fields.get("label")).strip().lower())
    if name not in _LABELS:
        raise InputError(f'Each span needs a "label", one of: {", ".join(Label)}.')
    return _LABELS[name]
