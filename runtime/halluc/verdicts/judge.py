"""From what both checks saw of a pair to its verdict."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from halluc.claims.check import ClaimReader
from halluc.claims.risk import ClaimRisk
from halluc.entities.check import Observer
from halluc.entities.classifier.knn import Knn
from halluc.entities.features.vectors import feature_matrix
from halluc.entities.suggestions import is_clearly_better, suggest
from halluc.errors import NotCheckable
from halluc.results import Claim, Entity, VerdictSettings
from halluc.text.premises.index import SHORT_WORDS, index_of
from halluc.text.prepared_pair import PreparedPair
from halluc.verdicts.claim_verdicts import ClaimJudge
from halluc.verdicts.entity_verdicts import EntityVerdict, first_verdicts
from halluc.verdicts.observed import Observed, Observers
from halluc.verdicts.reported_claims import report_claims

_CONTEXT_CHARACTERS = 100


@dataclass(frozen=True)
class EntityCheck:
    observer: Observer
    knn: Knn
    # Also sees what the claim model made of each entity.
    claim_knn: Knn | None


@dataclass(frozen=True)
class ClaimCheck:
    reader: ClaimReader
    risks: ClaimRisk


@dataclass(frozen=True)
class Verdict:
    # None if the summary states nothing to check.
    risk: float | None
    entities: tuple[Entity, ...]
    claims: tuple[Claim, ...]


@dataclass(frozen=True)
class Judge:
    """None for a check that does not run."""

    entity_check: EntityCheck | None
    claim_check: ClaimCheck | None
    observers: Observers

    @property
    def threshold(self) -> float:
        """The bundle's own. The paper's method keeps the paper's."""
        design = self.entity_check.knn.design if self.entity_check else None
        if design and not (design.is_learned and self.claim_check):
            return design.threshold
        assert self.claim_check is not None
        return self.claim_check.risks.threshold

    def verdict(self, observed: Observed, settings: VerdictSettings) -> Verdict:
        pair, threshold = observed.pair, settings.threshold
        entities, risk = self.entity_verdicts(observed, threshold)
        claims: tuple[Claim, ...] = ()
        if check := self.claim_check:
            judge = ClaimJudge(
                observed, check.reader, check.risks, threshold, self.entity_check is not None
            )
            found = judge.first_verdicts(entities)
            doubted = [e for c in found if c.risk >= threshold for e in c.additions]
            self._suggest([e for e in entities if e.is_wrong] + doubted)
            judge.settle(found)
            _ground_suggestions(pair, entities)
            claims = report_claims(pair, found, settings)
            risk = check.risks.of_summary([claim.risk for claim in found]) if found else risk
        elif entities:
            self._suggest([e for e in entities if e.label.is_flagged(settings.strict)])
            for entity in (entity for entity in entities if not entity.is_settled):
                own = entity.seen.posterior.total
                entity.suggestions = tuple(
                    s for s in entity.suggestions if is_clearly_better(s, own)
                )
            _ground_suggestions(pair, entities)
        else:
            raise NotCheckable("The summary has no names, numbers or dates to check.")
        return Verdict(risk, tuple(e.reported(pair, settings.strict) for e in entities), claims)

    def entity_verdicts(
        self, observed: Observed, threshold: float
    ) -> tuple[list[EntityVerdict], float | None]:
        """With the summary's risk by its entities alone."""
        if not (check := self.entity_check) or not observed.entities:
            return [], None
        knn, tokenizer = check.knn, check.observer.scorer.tokenizer
        own = feature_matrix(observed.entities, knn.design.features, tokenizer)
        claim_knn = check.claim_knn if self.claim_check else None
        verdicts = first_verdicts(observed, own, knn, claim_knn, threshold)
        return verdicts, knn.summary_risk(own, [verdict.risk for verdict in verdicts])

    def _suggest(self, entities: Sequence[EntityVerdict]) -> None:
        lacking = [entity for entity in entities if not entity.suggestions]
        if self.entity_check and lacking:
            with self.observers.lock:
                found = suggest([entity.seen for entity in lacking], self.entity_check.observer)
            for entity, suggestions in zip(lacking, found, strict=True):
                # "Sunday" may be true though the source has only "Friday". BART can often tell.
                own = math.exp(entity.seen.posterior.total)
                entity.suggestions = tuple(s for s in suggestions if s.posterior > own)


def _ground_suggestions(pair: PreparedPair, entities: Sequence[EntityVerdict]) -> None:
    """The sentence that a suggestion comes from is the first evidence."""
    for entity in (e for e in entities if e.suggestions and not e.grounds):
        text, span = entity.suggestions[0].text, entity.seen.span
        start = max(0, span.start - _CONTEXT_CHARACTERS)
        around = pair.summary.text[start : span.end + _CONTEXT_CHARACTERS]
        premise = index_of(pair.sources).premise(text, around, SHORT_WORDS)
        entity.grounds = tuple(s for s in premise.snippets if text in s.text)[:1]
