"""All that is measured of a pair's entities, before the KNN judges them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from halluc.clozes import Cloze, ClozeMaker
from halluc.context import Context
from halluc.entities import EntityFinder
from halluc.errors import InputError
from halluc.files import MAX_TEXT_CHARACTERS
from halluc.language import is_english
from halluc.prose import Prose, to_prose
from halluc.recognizer import Recognizer
from halluc.scoring import Scorer, TokenScores
from halluc.source import Source
from halluc.spans import Span
from halluc.support.match import Match
from halluc.support.matcher import Matcher

MAX_SUMMARY_CHARACTERS = 200_000


@dataclass(frozen=True)
class Reading:
    """A pair as prose."""

    source: Source
    summary: Prose
    matcher: Matcher


@dataclass(frozen=True)
class Observation:
    reading: Reading
    given: Span
    # The same span in the summary's prose.
    span: Span
    match: Match
    context: Context
    clozes: Sequence[Cloze]
    prior: TokenScores
    posterior: TokenScores


class NotCheckable(Exception):
    """The pair is sound, but halluc has nothing to say of it."""


class Observer:
    def __init__(self, scorer: Scorer, recognizer: Recognizer) -> None:
        self.scorer = scorer
        self._recognizer = recognizer
        self._source: Callable[[str], Source] = lru_cache(maxsize=2)(
            lambda document: Source(document, scorer.tokenizer, scorer.profile)
        )

    def read(self, document: str, summary: str, spans: Sequence[Span] = ()) -> Reading:
        _require_size("document", document, MAX_TEXT_CHARACTERS)
        _require_size("summary", summary, MAX_SUMMARY_CHARACTERS)
        for span in spans:
            span.require_within(summary)
        source, prose = self._source(document), to_prose(summary, keep=spans)
        for name, text in (("document", source.prose.text), ("summary", prose.text)):
            if not text:
                raise NotCheckable(f"The {name} is empty. Give a {name} that has text in it.")
            if not is_english(text, self.scorer.tokenizer.is_common_word):
                raise NotCheckable(f"The {name} is not in English, the one language halluc reads.")
        return Reading(source, prose, Matcher(source.index, prose.text))

    def find_entities(self, matcher: Matcher) -> list[Span]:
        """In the prose of the matcher's summary."""
        [recognized] = self._recognizer.recognize([matcher.summary.prose])
        return EntityFinder(matcher, self.scorer.tokenizer.is_common_word).find(recognized)

    def observe(
        self, document: str, summary: str, spans: Sequence[Span] | None = None
    ) -> list[Observation]:
        """One for each span given, or else for each entity found."""
        reading = self.read(document, summary, spans or ())
        if spans is None:
            in_prose = self.find_entities(reading.matcher)
            spans = [reading.summary.to_given(span) for span in in_prose]
        else:
            in_prose = self._typed([_in_prose(reading.summary, s) for s in spans], reading.matcher)
        if not spans:
            raise NotCheckable("The summary has no names, numbers or dates to check.")
        scorer = self.scorer
        maker = ClozeMaker(
            reading.source.passages, reading.summary.text, scorer.tokenizer, scorer.profile
        )
        pieces = [maker.clozes(span) for span in in_prose]
        scores = scorer.score([cloze for clozes in pieces for cloze in clozes])
        observations = []
        for given, span, clozes in zip(spans, in_prose, pieces, strict=True):
            prior, posterior = map(TokenScores.join, zip(*islice(scores, len(clozes)), strict=True))
            match = reading.matcher.match(span)
            context = _context(reading, span, match)
            observations.append(
                Observation(reading, given, span, match, context, clozes, prior, posterior)
            )
        return observations

    def _typed(self, spans: list[Span], matcher: Matcher) -> list[Span]:
        """A span without a type takes that of the entity found there, so that both score alike."""
        found = self.find_entities(matcher) if any(span.type is None for span in spans) else []
        return [
            replace(span, type=span.type or next((f.type for f in found if f.touches(span)), None))
            for span in spans
        ]


def _context(reading: Reading, span: Span, match: Match) -> Context:
    words = reading.matcher.summary
    sentence = words.within(words.sentences[words.sentence_at(span.start)])
    return reading.source.contexts.describe(words, words.within(span), sentence, match)


def _in_prose(prose: Prose, given: Span) -> Span:
    span = prose.from_given(given)
    text = span.of(prose.text)
    if not text.strip():
        raise InputError(f"The span {given.start}:{given.end} covers only markup. Remove it.")
    return Span(span.end - len(text.lstrip()), span.start + len(text.rstrip()), span.type)


def _require_size(name: str, text: str, limit: int) -> None:
    if not isinstance(text, str):
        raise InputError(f"The {name} must be a string, not {type(text).__name__}.")
    if len(text) > limit:
        raise InputError(
            f"The {name} has {len(text):,} characters, over the limit of {limit:,}. Split it."
        )
