"""What the claim model made of one hypothesis."""

import math
from dataclasses import dataclass
from functools import cached_property

from halluc.claims.hypotheses import Hypothesis
from halluc.models.entailment.model import Entailment
from halluc.text.premises.index import Premise
from halluc.text.spans import Span

# In log-odds. No token is cleared more firmly than this.
LEAST_BLAME = -8.0


@dataclass(frozen=True)
class Reading:
    hypothesis: Hypothesis
    premise: Premise
    new_words: int
    first: Entailment
    # Against a longer premise, by each model. A claim that is clear gets neither.
    second: Entailment | None = None
    large: Entailment | None = None

    @property
    def doubt(self) -> float:
        return (self.first.doubt + (self.second or self.first).doubt) / 2

    @cached_property
    def blames(self) -> list[tuple[Span, float]]:
        """Each token's place in the summary's prose, and the log-odds that it is at fault."""
        placed = ((self.hypothesis.in_prose(span), blame) for span, blame in self.first.blame)
        return [(span, max(blame, LEAST_BLAME)) for span, blame in placed if span]

    def features(self) -> dict[str, float]:
        return {
            "doubt": self.first.doubt,
            "second_doubt": (self.second or self.first).doubt,
            "large_lead": self.large.doubt - self.doubt if self.large else 0.0,
            "new_words": math.log1p(self.new_words),
        }
