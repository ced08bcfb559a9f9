"""spaCy's named entities."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from halluc.errors import BundleError
from halluc.text.spans import Span

# No word is this long, and spaCy takes quadratic time over such a run of punctuation.
_NOT_A_WORD = re.compile(r"(?<!\S)\S{200,}")
_TEXTS_AT_ONCE = 64
_FACTORIES = {"ner", "tok2vec", "entity_ruler", "span_ruler"}
_REGISTRIES = {"@architectures", "@misc", "@scorers", "@tokenizers", "@vectors"}


class Recognizer:
    def __init__(self, pipeline: Path) -> None:
        # Imported here, so that the claim check alone does not wait for it.
        import spacy

        require_plain(pipeline)
        self._nlp = spacy.load(pipeline)

    def recognize(self, texts: Iterable[str]) -> Iterator[list[Span]]:
        blanked = (_NOT_A_WORD.sub(lambda run: " " * len(run[0]), text) for text in texts)
        while chunk := list(islice(blanked, _TEXTS_AT_ONCE)):
            # Otherwise spaCy keeps every word that it has ever seen.
            with self._nlp.memory_zone():
                found = [
                    [Span(entity.start_char, entity.end_char, entity.label_) for entity in doc.ents]
                    for doc in self._nlp.pipe(chunk)
                ]
            yield from found


def require_plain(pipeline: Path) -> None:
    """A pipeline's settings name functions to call. A bundle may name only spaCy's own models."""
    from spacy.util import load_config

    config = load_config(pipeline / "config.cfg", interpolate=True)
    for key, name in _named_functions({part: config[part] for part in ("nlp", "components")}):
        is_plain = (
            name in _FACTORIES
            if key == "factory"
            else key in _REGISTRIES and name.startswith("spacy.")
        )
        if not is_plain:
            raise BundleError(
                f"The spaCy pipeline at {pipeline} would run {name}, and a bundle may not run "
                "code. Export with a plain pipeline, such as en_core_web_sm."
            )


def _named_functions(settings: object) -> Iterator[tuple[str, str]]:
    if isinstance(settings, dict):
        for key, value in settings.items():
            if key.startswith("@") or key == "factory":
                yield key, str(value)
            else:
                yield from _named_functions(value)
