import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiny
from halluc.errors import InputError
from halluc.files import read_text
from halluc.labels import Label
from halluc.rows import BrokenRow, read_pairs, read_rows, write_labelled
from halluc.spans import Span

ROW = {"id": "a", "document": "Oslo won.", "summary": "Lima won."}
SENTENCES = ["It cost £5.", "Café Müller “won”.", "Zoë paid €3 – twice.", "Plain.", "\r\n", "\n"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("readers") / "input"


@given(st.lists(st.sampled_from(SENTENCES), min_size=1), st.sampled_from(ENCODINGS))
def test_any_usual_encoding_gives_the_same_text(path, sentences, encoding):
    text = " ".join(sentences)
    path.write_bytes(text.encode(encoding))
    assert read_text(path) == text


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)),
        b"PK\x03\x04\x14\0\x06\0\x08\0\0\0!\0",
        b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n",
        bytes(range(1, 128)) * 4,
        bytes(64),
    ],
)
def test_a_binary_file_is_refused(path, data):
    path.write_bytes(data)
    with pytest.raises(InputError, match="not a text file"):
        read_text(path)


def test_a_huge_file_is_refused(path):
    with path.open("wb") as file:
        file.truncate(10**8)
    with pytest.raises(InputError, match="over the limit"):
        read_text(path)


@given(
    st.lists(st.text(st.characters(categories=["L", "N", "P", "Z"])), min_size=1),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
    st.booleans(),
)
def test_rows_survive_any_text_and_line_ends(path, texts, line_end, escaped):
    rows = [json.dumps({"Document": t, "SUMMARY ": t}, ensure_ascii=escaped) for t in texts]
    path.write_bytes(line_end.join(rows).encode())
    assert [(p.id, p.summary) for p in read_pairs(path)] == list(enumerate(texts, start=1))


def test_gzip(tmp_path):
    path = tmp_path / "rows.jsonl.gz"
    path.write_bytes(gzip.compress(json.dumps(ROW).encode()))
    assert read_pairs(path)[0].summary == "Lima won."


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("{oops", "Not valid JSON"),
        ("[1]", "JSON object"),
        (json.dumps(ROW | {"summary": None}), '"summary"'),
        (json.dumps(ROW | {"spans": [{"start": 0, "end": 99}]}), "0:99"),
        (json.dumps(ROW | {"spans": [{"start": True, "end": 4}]}), '"start"'),
        (json.dumps(ROW | {"spans": "Lima"}), '"spans"'),
    ],
)
def test_a_broken_row_is_named_and_the_rest_are_read(path, line, reason):
    path.write_text(f"{json.dumps(ROW)}\n\n{line}\n{json.dumps(ROW)}\n")
    first, broken, last = read_rows(path)
    assert isinstance(broken, BrokenRow)
    assert broken.place == "line 3"
    assert reason in broken.reason
    assert first.summary == last.summary == "Lima won."


def test_xent_form(path):
    entity = {"start": 0, "end": 4, "label": "Non-factual Hallucination", "ent": "Lima"}
    path.write_text(
        json.dumps([{"source": "Oslo won.", "prediction": "Lima won.", "entities": [entity]}])
    )
    [pair] = read_pairs(path, labelled=True)
    assert (pair.document, pair.spans, pair.labels) == (
        "Oslo won.",
        (Span(0, 4),),
        (Label.NON_FACTUAL,),
    )


def test_labelled_rows_are_written_as_they_are_read(tmp_path):
    rows = [
        *tiny.labelled_rows(4),
        ROW | {"errors": [{"start": 0, "end": 4}]},
        ROW | {"errors": []},
    ]
    pairs = read_pairs(tiny.write_rows(tmp_path / "in.jsonl", rows), labelled=True)
    write_labelled(pairs, tmp_path / "out.jsonl")
    assert read_pairs(tmp_path / "out.jsonl", labelled=True) == pairs
