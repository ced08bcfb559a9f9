"""Find a pair's entities, and measure them for the KNN."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from halluc.entities.candidates.recasing import restore_capitals
from halluc.entities.candidates.terms import is_term
from halluc.entities.candidates.vocabulary import Vocabulary
from halluc.entities.features.word_context import Context, ContextIndex
from halluc.entities.finder import EntityFinder
from halluc.entities.indexed_source import Source
from halluc.entities.matches.levels import Match
from halluc.entities.matches.matcher import NUMERIC_TYPES, Matcher
from halluc.entities.observations import MaskedEntity, Observation, ParsedPair
from halluc.errors import InputError
from halluc.models.bart.clozes import ClozeMaker
from halluc.models.bart.scorer import PosteriorScores, Scorer, TokenScores
from halluc.models.spacy_ner import Recognizer
from halluc.text.plain_text import Prose
from halluc.text.prepared_pair import PreparedPair
from halluc.text.sources import Sources
from halluc.text.spans import Span
from halluc.text.statements import Statement
from halluc.text.words import Words


class Observer:
    def __init__(self, scorer: Scorer, recognizer: Recognizer) -> None:
        self.scorer = scorer
        self._recognizer = recognizer
        self.vocabulary = Vocabulary(scorer.tokenizer.rank_of)
        self._source: Callable[[Sources], Source] = lru_cache(maxsize=2)(
            lambda sources: Source(sources, sources.joined, scorer.tokenizer, scorer.profile)
        )

    def read(self, pair: PreparedPair) -> ParsedPair:
        source = self._source(pair.sources)
        text = self.with_capitals(pair.summary.text, source)
        [recognized] = self._recognizer.recognize([text])
        focus = source.focused_on(text, self._rare_names(text, recognized))
        return ParsedPair(source, focus, pair.summary, Matcher(focus.index, text), recognized)

    def with_capitals(self, prose: str, source: Source) -> str:
        if not prose.islower():
            return prose
        return restore_capitals(prose, source.spellings, self.vocabulary)

    def _rare_names(self, text: str, recognized: list[Span]) -> Iterator[str]:
        for name in (span.of(text) for span in recognized if span.type not in NUMERIC_TYPES):
            if len(self.scorer.tokenizer.encode(f" {name.removeprefix('the ')}").ids) > 1:
                yield name
        words = Words(text)
        yield from (w.text for i, w in enumerate(words.all) if is_term(words, i, self.vocabulary))

    def find_entities(
        self, matcher: Matcher, recognized: list[Span] | None = None, unread: Sequence[Span] = ()
    ) -> list[Span]:
        """In the prose of the matcher's summary, outside the stretches in `unread`."""
        if recognized is None:
            [recognized] = self._recognizer.recognize([matcher.summary.prose])
        return EntityFinder(matcher, self.vocabulary, unread).find(recognized)

    def observe(self, pair: PreparedPair, spans: Sequence[Span] | None = None) -> list[Observation]:
        """One for each span given, or else for each entity found."""
        [observations] = self.observe_gaps([self.find_gaps(pair, spans)])
        return observations

    def find_gaps(self, pair: PreparedPair, spans: Sequence[Span] | None) -> list[MaskedEntity]:
        reading = self.read(pair)
        unread = _unread(pair.statements) if spans is None else []
        found = self.find_entities(reading.matcher, reading.recognized, unread)
        if spans is None:
            spans, in_prose = [reading.summary.to_given(span) for span in found], found
        else:
            in_prose = [_typed(_in_prose(reading.summary, span), found) for span in spans]
        scorer = self.scorer
        maker = ClozeMaker(
            reading.source.passages, reading.summary.text, scorer.tokenizer, scorer.profile
        )
        return [
            MaskedEntity(reading, given, span, maker.clozes(span))
            for given, span in zip(spans, in_prose, strict=True)
        ]

    def observe_gaps(self, pairs: Sequence[Sequence[MaskedEntity]]) -> Iterator[list[Observation]]:
        """The models start on all the pairs now, and reading waits for them."""
        scores = self.scorer.score([c for gaps in pairs for gap in gaps for c in gap.clozes])
        return (_observed(gaps, scores) for gaps in pairs)


def _unread(statements: Sequence[Statement]) -> list[Span]:
    return [
        span
        for s in statements
        for span in ((s.span,) if s.skip_reason else (*s.asides, *s.labels))
    ]


def _observed(
    gaps: Sequence[MaskedEntity], scores: Iterator[tuple[TokenScores, PosteriorScores]]
) -> list[Observation]:
    # First, since the models are still at work.
    matches = [gap.reading.matcher.match(gap.span) for gap in gaps]
    contexts = [
        _context(gap.reading.source.contexts, gap.reading.matcher.summary, gap.span, match)
        for gap, match in zip(gaps, matches, strict=True)
    ]
    observations = []
    for gap, match, context in zip(gaps, matches, contexts, strict=True):
        priors, posteriors = zip(*islice(scores, len(gap.clozes)), strict=True)
        joined = TokenScores.join(priors), PosteriorScores.join(posteriors)
        observations.append(
            Observation(gap.reading, gap.given, gap.span, gap.clozes, match, context, *joined)
        )
    return observations


def _typed(span: Span, found: list[Span]) -> Span:
    """A span without a type takes that of the entity found there, so that both score alike."""
    first = bisect_right(found, span.start, key=lambda other: other.end)
    there = (other.type for other in found[first : first + 1] if other.touches(span))
    return replace(span, type=span.type or next(there, None))


def _context(contexts: ContextIndex, words: Words, span: Span, match: Match) -> Context:
    sentence = words.within(words.sentences[words.sentence_at(span.start)])
    return contexts.describe(words, words.within(span), sentence, match)


def _in_prose(prose: Prose, given: Span) -> Span:
    span = prose.from_given(given)
    text = span.of(prose.text)
    if not text.strip():
        raise InputError(f"The span {given.start}:{given.end} covers only markup. Remove it.")
    return Span(span.end - len(text.lstrip()), span.start + len(text.rstrip()), span.type)
