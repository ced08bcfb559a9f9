"""Weigh each claim together with its entities, so that the two checks give one verdict."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from halluc.claims.check import ClaimReader
from halluc.claims.citations import resolve
from halluc.claims.focus import words_at_fault
from halluc.claims.hypotheses import Hypothesis
from halluc.claims.readings import Reading
from halluc.claims.risk import ClaimRisk
from halluc.entities.matches.matcher import NUMERIC_TYPES
from halluc.entities.source_spellings import source_spellings
from halluc.results import ClaimLabel, Label
from halluc.text.premises.index import index_of
from halluc.text.spans import Span
from halluc.verdicts.entity_verdicts import EntityVerdict
from halluc.verdicts.features import claim_features, members
from halluc.verdicts.observed import Observed

_CLEARLY_ENTAILED = 0.1
_CITES_NOTHING = 0.99
# What is left hanging when an entity is taken out of its sentence.
_LEAD_IN = re.compile(r"(?:,? (?:in|on|at|from|of|by|for|since|near|aged)(?: the)?)? $")
_LEAD_IN_REACH = 12

_Edit = tuple[Span, str]


@dataclass
class ClaimVerdict:
    reading: Reading
    entities: Sequence[EntityVerdict]
    risk: float
    reason: str | None = None

    @property
    def additions(self) -> list[EntityVerdict]:
        return [entity for entity in self.entities if entity.label is Label.FACTUAL]

    def label(self, threshold: float) -> ClaimLabel:
        if self.risk >= threshold:
            return ClaimLabel.UNSUPPORTED
        return ClaimLabel.PLAUSIBLE if self.additions else ClaimLabel.SUPPORTED


@dataclass(frozen=True)
class ClaimJudge:
    """For one pair."""

    observed: Observed
    reader: ClaimReader
    risks: ClaimRisk
    threshold: float
    has_entity_check: bool

    def first_verdicts(self, entities: Sequence[EntityVerdict]) -> list[ClaimVerdict]:
        verdicts = []
        for reading, numbers in zip(self.observed.readings, members(self.observed), strict=True):
            own = [entities[number] for number in numbers]
            risk = self._risk(reading, [entity.own_risk for entity in own])
            verdicts.append(ClaimVerdict(reading, own, risk))
        self._respell([claim for claim in verdicts if claim.risk >= self.threshold])
        for claim in verdicts:
            ruled = (e.risk for e in claim.entities if e.is_settled and e.is_wrong)
            claim.risk = max([claim.risk, *ruled])
            if claim.risk < self.threshold:
                _clear_entities(claim)
        return verdicts

    def _respell(self, claims: Sequence[ClaimVerdict]) -> None:
        """The model cannot always tell that two figures are one, so it gets the source's own."""
        respelled, hypotheses = [], []
        for claim in claims:
            seen = [entity.seen for entity in claim.entities if entity.seen.overlap_nearby]
            premise = claim.reading.premise.text
            edits = [
                edit
                for one in seen
                for edit in source_spellings(
                    one.reading.matcher, one.reading.source_words, one.span, premise
                )
            ]
            blamed = words_at_fault(claim.reading, self.observed.pair.summary.text)
            if any(not blamed or any(map(span.touches, blamed)) for span, _ in edits):
                respelled.append(claim)
                hypotheses.append(claim.reading.hypothesis.edited(edits))
        for claim, reading in zip(respelled, self._read(hypotheses), strict=True):
            if (risk := self._risk(reading, [e.own_risk for e in claim.entities])) < claim.risk:
                claim.reading, claim.risk = reading, risk

    def settle(self, claims: Sequence[ClaimVerdict]) -> None:
        """Once the entities of the doubtful claims have their suggestions."""
        doubtful = [claim for claim in claims if claim.risk >= self.threshold]
        self._try_suggestions(doubtful)
        self._grant_additions([c for c in doubtful if not any(e.is_wrong for e in c.entities)])
        for claim in claims:
            claim.risk = max([claim.risk, *(e.risk for e in claim.entities if e.is_wrong)])
            if claim.risk < self.threshold and claim.reading.hypothesis.statement.citations:
                self._check_citations(claim)

    def _try_suggestions(self, claims: Sequence[ClaimVerdict]) -> None:
        """The first that mends its claim is kept, and shows that the source says otherwise."""
        trials = [(c, e) for c in claims for e in c.entities if e.has_untried_suggestion]
        while trials:
            mended = [self._mended(claim, e, e.suggestions[0].text) for claim, e in trials]
            risks, failed = self._risks(self._read(mended, reads_again=False)), []
            for (claim, entity), risk in zip(trials, risks, strict=True):
                first, *rest = entity.suggestions
                entity.suggestions = (first,) if risk < self.threshold else tuple(rest)
                if risk >= self.threshold:
                    failed.append((claim, entity))
                elif not entity.is_wrong:
                    entity.condemn(claim.risk, f"The source has {first.text} in its place.")
            trials = [(claim, entity) for claim, entity in failed if entity.suggestions]

    def _mended(self, claim: ClaimVerdict, entity: EntityVerdict, text: str) -> Hypothesis:
        """The claim's other faults are mended or left out, so that they hide no good suggestion."""
        edits = [(entity.seen.span, text)]
        for other in claim.entities:
            if other is not entity and other.label is not Label.NON_HALLUCINATED:
                span, found = other.seen.span, other.is_wrong and other.suggestions
                edits.append((span, found[0].text) if found else self._without(span))
        return claim.reading.hypothesis.edited(edits)

    def _grant_additions(self, claims: Sequence[ClaimVerdict]) -> None:
        """A claim passes if it follows once its plausible entities and the user's terms are out."""
        terms = [span for span, alias in self.observed.vouched if not alias]
        granted, rest = [], []
        for claim in claims:
            whole = claim.reading.hypothesis
            spans = [*(e.seen.span for e in claim.additions), *filter(whole.span.touches, terms)]
            remainder = whole.edited([self._without(span) for span in spans])
            # "Aberdeen." as an answer leaves nothing that could follow from the source.
            if spans and remainder.in_prose(Span(0, len(remainder.text.rstrip(" .")))):
                granted.append(claim)
                rest.append(remainder)
        for claim, risk in zip(granted, self._risks(self._read(rest)), strict=True):
            claim.risk = min(claim.risk, max([risk, *(e.risk for e in claim.additions)]))

    def _check_citations(self, claim: ClaimVerdict) -> None:
        hypothesis, sources = claim.reading.hypothesis, self.observed.pair.sources
        cited, unknown = resolve(hypothesis.statement.citations, sources)
        if unknown:
            claim.risk = _CITES_NOTHING
            claim.reason = f"It cites source {unknown[0]}, and there is none of that number."
        elif cited and any(s.source not in cited for s in claim.reading.premise.snippets):
            rest = hypothesis.edited([self._without(e.seen.span) for e in claim.additions])
            [risk] = self._risks(self._read([rest], cited))
            if risk >= self.threshold:
                claim.risk, claim.reason = risk, "The source that it cites does not say this."

    def _without(self, span: Span) -> _Edit:
        prose = self.observed.pair.summary.text
        lead_in = _LEAD_IN.search(prose, max(0, span.start - _LEAD_IN_REACH), span.start)
        return Span(lead_in.start() if lead_in else span.start, span.end), ""

    def _read(
        self, claims: Sequence[Hypothesis], within: Collection[int] = (), reads_again: bool = True
    ) -> list[Reading]:
        reader = replace(self.reader, reads_again=reads_again)
        return reader.start(index_of(self.observed.pair.sources), claims, within)()

    def _risks(self, readings: Sequence[Reading]) -> list[float]:
        return [self._risk(reading, []) for reading in readings]

    def _risk(self, reading: Reading, entity_risks: Sequence[float]) -> float:
        known = entity_risks if self.has_entity_check else None
        return self.risks.of_claim(claim_features(reading, len(self.observed.readings), known))


def _clear_entities(claim: ClaimVerdict) -> None:
    """An entity cannot be likelier to be wrong than the claim that holds it."""
    for entity in (entity for entity in claim.entities if not entity.is_settled):
        # The model is weak at figures, so it alone never vouches for one.
        is_reworded = claim.risk < _CLEARLY_ENTAILED and entity.seen.span.type not in NUMERIC_TYPES
        if entity.is_wrong or (is_reworded and entity.label is Label.FACTUAL):
            entity.clear(claim.risk, "Its sentence follows from the source.", is_reworded)
