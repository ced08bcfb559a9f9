"""The numbers that the KNN sees of an entity."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from halluc.observing import Observation
from halluc.rivals import own_and_rival_log_p
from halluc.scoring import TokenScores
from halluc.support.match import Level
from halluc.support.values import touching
from halluc.tokens import Tokenizer

# Raise this when a feature's meaning changes, and refit the shipped KNN.
FEATURE_VERSION = 1

_TYPE_GROUPS = {
    "is_person": {"PERSON"},
    "is_place": {"GPE", "LOC", "FAC"},
    "is_group": {"NORP", "LANGUAGE"},
    "is_date": {"DATE", "TIME"},
    "is_ordinal": {"ORDINAL"},
}


def feature_matrix(
    observations: Sequence[Observation], names: Sequence[str], tokenizer: Tokenizer
) -> NDArray[np.float32]:
    rows = [features(observation, tokenizer) for observation in observations]
    return np.array([[row[name] for name in names] for row in rows], dtype=np.float32)


def features(seen: Observation, tokenizer: Tokenizer) -> dict[str, float]:
    return (
        _model_features("prior", seen.prior)
        | _model_features("posterior", seen.posterior)
        | _rival_features(seen, tokenizer)
        | _support_features(seen)
        | _context_features(seen)
        | _kind_features(seen, tokenizer)
    )


def _squash(log_p: float) -> float:
    return math.log1p(abs(log_p))


def _model_features(model: str, scores: TokenScores) -> dict[str, float]:
    return {
        model: math.exp(scores.total),
        f"{model}_total": _squash(scores.total),
        f"{model}_lowest": _squash(scores.log_p.min()),
        f"{model}_first": _squash(scores.log_p[0]),
        f"{model}_entropy": _squash(scores.entropy[0]),
        f"{model}_gap": _squash((scores.top_log_p[:, 0] - scores.log_p).sum()),
    }


def _rival_features(seen: Observation, tokenizer: Tokenizer) -> dict[str, float]:
    own, rival = own_and_rival_log_p(seen, tokenizer)
    return {
        "own_choice": _squash(own),
        "rival_choice": _squash(rival),
        "rival_lead": math.asinh(rival - own),
        "source_gain": math.asinh(seen.posterior.total - seen.prior.total),
    }


def _support_features(seen: Observation) -> dict[str, float]:
    match = seen.match
    return {
        "overlap": match.overlap,
        "match_same": match.level is Level.SAME,
        "match_scattered": match.level is Level.SCATTERED,
        "match_partial": match.level is Level.PARTIAL,
        "words_found": seen.reading.matcher.share_found(seen.span),
        "mentions": math.log1p(min(10, len(match.places))),
    }


def _context_features(seen: Observation) -> dict[str, float]:
    context = seen.context
    best = float(context.likeness.max())
    own = float(context.likeness[context.mentioning[0]]) if context.mentioning else 0.0
    nearby = max(
        (context.likeness[max(0, s - 1) : s + 2].max() for s in context.mentioning), default=0.0
    )
    return {
        "best_likeness": best,
        "own_likeness": own,
        "nearby_likeness": float(nearby),
        "words_copied": context.words_copied,
        "pairs_copied": context.pairs_copied,
        "near_share": context.near_share,
        "own_run": math.log1p(context.own_run),
        "rival_run": math.log1p(context.rival_run),
        "is_repeated": context.is_repeated,
    }


def _kind_features(seen: Observation, tokenizer: Tokenizer) -> dict[str, float]:
    matcher = seen.reading.matcher
    words, core = matcher.summary, matcher.core(seen.span)
    amounts = touching(matcher.claimed.amounts, core)
    keys = words.keys[core.start : core.stop]
    whole = words.within(seen.span)
    beside = {whole.start - 1: whole.start, whole.stop: whole.stop}
    partners = [
        words.all[index]
        for index, gap in beside.items()
        if words.gap_before(gap) == " " and words.all[index].is_capitalised
    ]
    known = matcher.source.words.places
    return {name: seen.span.type in types for name, types in _TYPE_GROUPS.items()} | {
        "is_numeric": matcher.is_numeric(seen.span),
        "has_digit": any(key[0].isdigit() for key in keys),
        "is_small_count": any(a.readings[0].value <= 2 and not a.readings[0].unit for a in amounts),
        "is_common": all(map(tokenizer.is_common_word, keys)),
        "length": math.log1p(len(seen.posterior.log_p)),
        "partner_found": any(word.key in known for word in partners),
        "partner_absent": any(word.key not in known for word in partners),
        "summary_length": math.log1p(min(3, len(words.sentences))),
    }
