"""spaCy's named entities."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import spacy

from halluc.spans import Span


class Recognizer:
    def __init__(self, pipeline: Path) -> None:
        self._nlp = spacy.load(pipeline)

    def recognize(self, texts: Iterable[str]) -> Iterator[list[Span]]:
        for doc in self._nlp.pipe(texts, batch_size=64):
            yield [Span(entity.start_char, entity.end_char, entity.label_) for entity in doc.ents]
