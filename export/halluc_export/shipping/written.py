"""Invented sources with model-labelled sentences, from fields that public data hardly covers.

In each file, `===` opens a source and `---` ends it. Each line after that is a sentence: `+` if the
source supports it, and `-` if not, with the [[words at fault]] marked.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from halluc.files.rows.pairs import Pair
from halluc.text.documents import Document
from halluc.text.spans import Span

FOLDER = Path(__file__).with_name("written_examples")


def written_pairs() -> Iterator[Pair]:
    """One for each sentence. Its group is its field."""
    for path in sorted(FOLDER.glob("*.txt")):
        for block in path.read_text(encoding="utf-8").split("===\n")[1:]:
            source, _, lines = block.rpartition("\n---\n")
            for line in filter(None, lines.splitlines()):
                text, errors = _unmarked(line[2:])
                sources = (Document(source),)
                yield Pair(text, path.name, sources, text, errors=errors, group=path.stem)


def _unmarked(marked: str) -> tuple[str, tuple[Span, ...]]:
    text, errors = "", []
    for number, part in enumerate(re.split(r"\[\[|\]\]", marked)):
        if number % 2:
            errors.append(Span(len(text), len(text) + len(part)))
        text += part
    return text, tuple(errors)
