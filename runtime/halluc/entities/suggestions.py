"""Entities of the same kind from the source, which might belong in an entity's place."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from halluc.entities.check import Observer
from halluc.entities.matches.matcher import are_alike
from halluc.entities.observations import Observation
from halluc.entities.replacements.mentions import Mention
from halluc.entities.replacements.search import ReplacementSearch
from halluc.models.bart.scorer import PosteriorScores
from halluc.models.bart.tokenizer import Tokenizer
from halluc.results import Suggestion
from halluc.text.words import key_of

_MOST_CANDIDATES = 5
_MOST_SUGGESTIONS = 3
# The worth of a unit of fit, in log-probability.
_FIT_WEIGHT = 4.0
_LEAST_POSTERIOR = 0.003
_LEAST_ADVANTAGE = 5


def suggest(
    entities: Sequence[Observation], observer: Observer
) -> Iterator[tuple[Suggestion, ...]]:
    """For each entity, best first. Nothing here says that the claim would then be true.

    The model starts now, and reading waits for it.
    """
    scorer = observer.scorer
    search_of = cache(lambda source: ReplacementSearch(source, observer))
    fits = [
        _candidates(seen, search_of(seen.reading.source), scorer.tokenizer) for seen in entities
    ]
    scores = scorer.posteriors(
        [
            seen.clozes[0].answered(text, scorer.tokenizer)
            for seen, own in zip(entities, fits, strict=True)
            for text in own
        ]
    )
    return (
        _best(own, {text: next(scores) for text in own}, seen.span.type)
        for seen, own in zip(entities, fits, strict=True)
    )


def is_clearly_better(suggestion: Suggestion, log_posterior: float) -> bool:
    """Than an entity with that posterior. The test for when no claim model can try it."""
    return suggestion.posterior >= _bar(log_posterior)


def _bar(log_posterior: float) -> float:
    return max(_LEAST_POSTERIOR, _LEAST_ADVANTAGE * math.exp(log_posterior))


def _candidates(
    seen: Observation, search: ReplacementSearch, tokenizer: Tokenizer
) -> dict[str, float]:
    own = Mention(seen.reading.matcher, seen.span)
    if len(seen.clozes) > 1 or not own.keys:
        return {}
    choices = _choices(seen.posterior, tokenizer)
    found = search.best_fitting(own, seen.match, seen.context.likeness, choices)
    is_lower = seen.reading.summary.text.islower()
    return {
        text.lower() if is_lower else text: fit for text, fit in islice(found, _MOST_CANDIDATES)
    }


def _choices(scores: PosteriorScores, tokenizer: Tokenizer) -> list[str]:
    """The first tokens that the model clearly prefers."""
    top, bar = zip(scores.top_ids[0], scores.top_log_p[0], strict=True), _bar(scores.total)
    texts = (tokenizer.text_of(token).strip() for token, log_p in top if math.exp(log_p) >= bar)
    return [key_of(text) for text in texts if text]


def _best(
    fits: dict[str, float], scores: dict[str, PosteriorScores], kind: str | None
) -> tuple[Suggestion, ...]:
    def merit(text: str) -> float:
        # With the token after it, so that a mere beginning of the right name does not win.
        return scores[text].total + float(scores[text].next_log_p[-1]) + _FIT_WEIGHT * fits[text]

    best: list[Suggestion] = []
    for text in sorted(fits, key=merit, reverse=True):
        if not any(are_alike(text, other.text, kind) for other in best):
            best.append(Suggestion(text, math.exp(scores[text].total)))
    return tuple(best[:_MOST_SUGGESTIONS])
