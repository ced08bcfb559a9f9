"""Turn labelled rows into labelled claims, and those into what the model learns from."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from halluc.claims.hypotheses import Hypothesis, find_hypotheses
from halluc.files.rows.pairs import Pair
from halluc.jobs.evaluation.gold_labels import errors_of, faults_in
from halluc.text.documents import Document
from halluc.text.premises.index import LONG_WORDS, SHORT_WORDS, PremiseIndex
from halluc.text.prepared_pair import prepare
from halluc.text.sources import Sources
from halluc.text.spans import Span

_LONG_PREMISE_SHARE = 0.15


@dataclass(frozen=True)
class LabelledClaim:
    sources: tuple[Document, ...]
    text: str
    context: str
    is_wrong: bool
    # The stretches of `text` that are at fault. None where the label does not say.
    faults: tuple[Span, ...] | None


@dataclass(frozen=True)
class ClaimExample:
    premise: str
    text: str
    is_wrong: bool
    faults: tuple[Span, ...] | None


def labelled_claims(pairs: Iterable[Pair]) -> list[LabelledClaim]:
    """Each distinct claim once. One that stands in a faithful summary is right."""
    claims: dict[tuple[tuple[Document, ...], str], LabelledClaim] = {}
    for pair in pairs:
        for claim in _claims_of(pair):
            if errors_of(pair) == () or (claim.sources, claim.text) not in claims:
                claims[claim.sources, claim.text] = claim
    return list(claims.values())


def as_example(claim: LabelledClaim, rng: random.Random) -> ClaimExample:
    words = LONG_WORDS if rng.random() < _LONG_PREMISE_SHARE else SHORT_WORDS
    premise = index_of(claim.sources).premise(claim.text, claim.context, words)
    return ClaimExample(premise.text, claim.text, claim.is_wrong, claim.faults)


@lru_cache(maxsize=256)
def index_of(documents: tuple[Document, ...]) -> PremiseIndex:
    return PremiseIndex.of(Sources(documents))


def _claims_of(pair: Pair) -> Iterator[LabelledClaim]:
    prepared = prepare(Sources(()), pair.summary, question=pair.question)
    hypotheses = list(find_hypotheses(prepared))
    flagged = [
        s for s, label in zip(pair.spans or (), pair.labels, strict=False) if label.is_flagged()
    ]
    errors = [prepared.summary.from_given(span) for span in (*(pair.errors or ()), *flagged)]
    for hypothesis in hypotheses:
        faults = _faults(hypothesis, faults_in(hypothesis.span, prepared.summary.text, errors))
        # Spans label only some of a summary, and a label for the whole does not say which part.
        if faults or errors_of(pair) is not None:
            yield LabelledClaim(
                pair.sources, hypothesis.text, hypothesis.context, bool(faults), faults
            )
        elif pair.faithful is False and len(hypotheses) == 1:
            yield LabelledClaim(pair.sources, hypothesis.text, hypothesis.context, True, None)


def _faults(hypothesis: Hypothesis, errors: Iterable[Span]) -> tuple[Span, ...]:
    insides = (
        [n for n, at in enumerate(hypothesis.offsets) if error.start <= at < error.end]
        for error in errors
    )
    return tuple(Span(inside[0], inside[-1] + 1) for inside in insides if inside)
