"""All that is measured of a pair's entities, before the KNN judges them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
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
from halluc.support.match import NO_MATCH, Level, Match
from halluc.support.matcher import NUMERIC_TYPES, Matcher

MAX_SUMMARY_CHARACTERS = 200_000


@dataclass(frozen=True)
class Reading:
    """A pair as prose."""

    whole_source: Source
    # The whole, or the parts of a long one that bear on the summary.
    source: Source
    summary: Prose
    matcher: Matcher
    recognized: list[Span]

    @cached_property
    def whole_matcher(self) -> Matcher:
        return Matcher(self.whole_source.index, self.summary.text)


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

    @cached_property
    def distant_match(self) -> Match:
        """In the rest of a long source. It counts as overlap, but does not lower the risk."""
        reading = self.reading
        if self.match.overlap or reading.source is reading.whole_source:
            return NO_MATCH
        return reading.whole_matcher.match(self.span)

    @property
    def overlap(self) -> bool:
        # Scattered words are sure to turn up somewhere.
        return self.match.overlap or self.distant_match.level >= Level.EQUIVALENT


class NotCheckable(Exception):
    """The pair is sound, but halluc has nothing to say of it."""


class Observer:
    def __init__(self, scorer: Scorer, recognizer: Recognizer) -> None:
        self.scorer = scorer
        self._recognizer = recognizer
        self._source: Callable[[str], Source] = lru_cache(maxsize=2)(
            lambda document: Source(to_prose(document), scorer.tokenizer, scorer.profile)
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
        [recognized] = self._recognizer.recognize([prose.text])
        names = [span.of(prose.text) for span in recognized if span.type not in NUMERIC_TYPES]
        focus = source.focused_on(prose.text, filter(self._is_rare, names))
        return Reading(source, focus, prose, Matcher(focus.index, prose.text), recognized)

    def _is_rare(self, name: str) -> bool:
        return len(self.scorer.tokenizer.encode(f" {name.removeprefix('the ')}").ids) > 1

    def find_entities(self, matcher: Matcher, recognized: list[Span] | None = None) -> list[Span]:
        """In the prose of the matcher's summary."""
        if recognized is None:
            [recognized] = self._recognizer.recognize([matcher.summary.prose])
        return EntityFinder(matcher, self.scorer.tokenizer.is_common_word).find(recognized)

    def observe(
        self, document: str, summary: str, spans: Sequence[Span] | None = None
    ) -> list[Observation]:
        """One for each span given, or else for each entity found."""
        reading = self.read(document, summary, spans or ())
        found = self.find_entities(reading.matcher, reading.recognized)
        if spans is None:
            spans, in_prose = [reading.summary.to_given(span) for span in found], found
        else:
            in_prose = [_typed(_in_prose(reading.summary, span), found) for span in spans]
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


def _typed(span: Span, found: list[Span]) -> Span:
    """A span without a type takes that of the entity found there, so that both score alike."""
    return replace(span, type=span.type or next((f.type for f in found if f.touches(span)), None))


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
