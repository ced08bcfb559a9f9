"""An entity's verdict: as the KNN and the rules first give it, and as it is reported."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from halluc.entities.classifier.knn import Knn
from halluc.entities.evidence import find_evidence
from halluc.entities.observations import Observation
from halluc.results import Entity, Evidence, Label, Suggestion, Token
from halluc.text.premises.snippets import Snippet
from halluc.text.prepared_pair import PreparedPair
from halluc.text.sources import Sources
from halluc.verdicts.features import claim_columns
from halluc.verdicts.observed import Observed
from halluc.verdicts.rulings import Ruling

_RULED_WRONG, _RULED_RIGHT = 0.9, 0.02
_MOST_SENTENCES = 3


@dataclass
class EntityVerdict:
    """Its claim may yet change it."""

    seen: Observation
    label: Label
    risk: float
    # Without the claim model's help, so that the claim's risk gains a second witness.
    own_risk: float
    features: dict[str, float]
    # Whether a rule gave it, or the paper's own method. Then it stands.
    is_settled: bool
    reason: str | None = None
    suggestions: tuple[Suggestion, ...] = ()
    # Sentences that come before the entity check's own evidence.
    grounds: tuple[Snippet, ...] = ()

    @property
    def is_wrong(self) -> bool:
        return self.label.is_flagged()

    @property
    def has_untried_suggestion(self) -> bool:
        """A value that a rule worked out needs no trial. One that it took from the source does."""
        if not (self.suggestions and self.is_settled):
            return bool(self.suggestions)
        return any(self.suggestions[0].text in snippet.text for snippet in self.grounds)

    def condemn(self, risk: float, reason: str) -> None:
        self.label = Label.INTRINSIC if self.seen.overlap_anywhere else Label.NON_FACTUAL
        self.risk, self.reason = max(self.risk, risk), reason

    def clear(self, risk: float, reason: str, is_stated: bool) -> None:
        """`is_stated` if the source says it, in whatever words."""
        self.label = (
            Label.NON_HALLUCINATED if is_stated or self.seen.overlap_anywhere else Label.FACTUAL
        )
        self.risk, self.reason = min(self.risk, risk), reason

    def reported(self, pair: PreparedPair, strict: bool) -> Entity:
        seen, is_flagged = self.seen, self.label.is_flagged(strict)
        grounds = [snippet_evidence(pair.sources, snippet) for snippet in self.grounds]
        found = map(pair.sources.locate, find_evidence(seen, is_flagged))
        return Entity(
            text=seen.given.of(pair.given_summary),
            start=seen.given.start,
            end=seen.given.end,
            type=seen.span.type,
            label=self.label,
            flagged=is_flagged,
            risk=self.risk,
            prior=math.exp(seen.prior.total),
            posterior=math.exp(seen.posterior.total),
            log_prior=seen.prior.total,
            log_posterior=seen.posterior.total,
            overlap=seen.overlap_anywhere,
            tokens=tuple(_tokens(seen, pair.summary.text)),
            evidence=distinct([*grounds, *found]),
            suggestions=self.suggestions if is_flagged else (),
            features=self.features,
            reason=self.reason,
        )


def first_verdicts(
    observed: Observed, own: NDArray[np.float32], knn: Knn, claim_knn: Knn | None, threshold: float
) -> list[EntityVerdict]:
    """`own` holds the features that `knn` sees."""
    overlaps = [seen.overlap_anywhere for seen in observed.entities]
    alone = knn.judge(own, threshold, overlaps)
    both = np.hstack([own, claim_columns(observed)])
    together = claim_knn.judge(both, threshold, overlaps) if claim_knn else alone
    verdicts = []
    for n, (seen, claim) in enumerate(
        zip(observed.entities, observed.reading_numbers, strict=True)
    ):
        judge, judged = (claim_knn, together) if claim_knn and claim is not None else (knn, alone)
        features = dict(zip(judge.design.features, both[n].tolist(), strict=False))
        is_papers = not knn.design.is_learned
        verdict = EntityVerdict(
            seen, judged[n].label, judged[n].risk, alone[n].risk, features, is_papers
        )
        if not is_papers and (ruling := observed.rulings.get(seen.span)):
            _obey(verdict, ruling, threshold)
        verdicts.append(verdict)
    return verdicts


def _obey(verdict: EntityVerdict, ruling: Ruling, threshold: float) -> None:
    if not ruling.is_wrong:
        verdict.clear(_RULED_RIGHT, ruling.reason, is_stated=True)
    elif threshold <= _RULED_WRONG:
        verdict.condemn(_RULED_WRONG, ruling.reason)
        verdict.suggestions = (Suggestion(ruling.correction, 0.0),) if ruling.correction else ()
    else:
        return
    verdict.own_risk, verdict.is_settled, verdict.grounds = verdict.risk, True, ruling.evidence


def snippet_evidence(sources: Sources, snippet: Snippet) -> Evidence:
    return sources.evidence(snippet.source, sources.each[snippet.source].to_given(snippet.span))


def distinct(evidence: Sequence[Evidence]) -> tuple[Evidence, ...]:
    """The first few stretches that do not overlap."""
    kept: list[Evidence] = []
    for one in evidence:
        if not any(
            k.source == one.source and k.start < one.end and one.start < k.end for k in kept
        ):
            kept.append(one)
    return tuple(kept[:_MOST_SENTENCES])


def _tokens(seen: Observation, summary: str) -> Iterator[Token]:
    """BART's tokens, except that those which split a character are reported as one."""
    spans = [span for cloze in seen.clozes for span in cloze.answer_spans]
    opens = [i == 0 or span.start >= spans[i - 1].end for i, span in enumerate(spans)]
    starts = [index for index, is_first in enumerate(opens) if is_first]
    for start, stop in pairwise([*starts, len(spans)]):
        yield Token(
            text=summary[spans[start].start : spans[stop - 1].end],
            prior=math.exp(seen.prior.log_p[start:stop].sum()),
            posterior=math.exp(seen.posterior.log_p[start:stop].sum()),
        )
