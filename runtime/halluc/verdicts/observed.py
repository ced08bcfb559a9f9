"""Run both checks' models over a pair, side by side, and gather what they saw."""

import threading
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from halluc.claims.check import ClaimReader
from halluc.claims.hypotheses import find_hypotheses
from halluc.claims.readings import Reading
from halluc.entities.check import Observer
from halluc.entities.matches.matcher import NUMERIC_TYPES
from halluc.entities.observations import Observation
from halluc.text.glossary import Glossary
from halluc.text.premises.index import index_of
from halluc.text.prepared_pair import PreparedPair
from halluc.text.spans import Span
from halluc.verdicts.rulings import Ruling, Vouched, informed, rule_by_glossary, rule_on_figures


@dataclass(frozen=True)
class Observed:
    pair: PreparedPair
    entities: Sequence[Observation]
    readings: Sequence[Reading]
    # By the entity's span in the summary's prose.
    rulings: dict[Span, Ruling]
    vouched: Vouched

    @cached_property
    def reading_numbers(self) -> list[int | None]:
        """For each entity, that of the claim which holds it."""
        claims = [reading.hypothesis.span for reading in self.readings]
        starts = [claim.start for claim in claims]
        nearest = ((bisect_left(starts, s.span.end) - 1, s.span) for s in self.entities)
        return [n if n >= 0 and claims[n].touches(span) else None for n, span in nearest]


@dataclass(frozen=True)
class Observers:
    """None for a check that does not run."""

    entities: Observer | None
    claims: ClaimReader | None
    # spaCy and the caches serve one thread at a time.
    lock: threading.Lock

    def reading_once(self) -> "Observers":
        """For the KNN's points, whose features come from a claim's first reading alone."""
        return replace(self, claims=self.claims and replace(self.claims, reads_again=False))

    def observe(
        self,
        pair: PreparedPair,
        spans: Sequence[Span] | None = None,
        glossary: Glossary | None = None,
        only_their_claims: bool = False,
    ) -> Observed:
        terms = glossary or Glossary()
        vouched = list(terms.vouches_for(pair.summary.text, pair.sources.joined.text))
        hypotheses = list(find_hypotheses(pair))
        with self.lock:
            gaps = self.entities.find_gaps(pair, spans) if self.entities else []
            scored = self.entities.observe_gaps([gaps]) if self.entities else iter([[]])
            found = [gap.span for gap in gaps]
            if only_their_claims:
                hypotheses = [h for h in hypotheses if any(map(h.span.touches, found))]
            figures = [span for span in found if span.type in NUMERIC_TYPES]
            rulings: dict[Span, Ruling] = {}
            for hypothesis in hypotheses:
                rulings |= rule_on_figures(pair, hypothesis, figures)
            rulings |= rule_by_glossary(vouched, found)
            claims = (informed(hypothesis, rulings, vouched) for hypothesis in hypotheses)
            read = self.claims.start(index_of(pair.sources), claims) if self.claims else list
        return Observed(pair, next(scored), read(), rulings, vouched)
