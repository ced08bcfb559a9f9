"""spaCy's named entities."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import spacy

from halluc.spans import Span

# No word is this long, and spaCy takes quadratic time over such a run of punctuation.
_NOT_A_WORD = re.compile(r"(?<!\S)\S{200,}")


class Recognizer:
    def __init__(self, pipeline: Path) -> None:
        self._nlp = spacy.load(pipeline)

    def recognize(self, texts: Iterable[str]) -> Iterator[list[Span]]:
        blanked = (_NOT_A_WORD.sub(lambda run: " " * len(run[0]), text) for text in texts)
        for doc in self._nlp.pipe(blanked, batch_size=64):
            yield [Span(entity.start_char, entity.end_char, entity.label_) for entity in doc.ents]
