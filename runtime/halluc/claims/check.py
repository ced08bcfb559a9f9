"""Read each claim against the few source sentences that bear on it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field, replace

from halluc.claims.hypotheses import Hypothesis
from halluc.claims.readings import Reading
from halluc.models.entailment.model import ClaimModel, Entailment
from halluc.text.premises.index import LONG_WORDS, SHORT_WORDS, Premise, PremiseIndex
from halluc.text.premises.marks import marks_in_words
from halluc.text.premises.shorthand import other_spellings, spelled_like

# In log-odds. Outside these bounds a further reading seldom changes a verdict.
_DOUBTFUL = (-0.75, 3.0)
_UNSURE = (-1.5, 3.0)


@dataclass(frozen=True)
class ClaimReader:
    model: ClaimModel
    large_model: ClaimModel | None = None
    reads_again: bool = field(default=True, kw_only=True)

    def start(
        self, index: PremiseIndex, hypotheses: Iterable[Hypothesis], within: Collection[int] = ()
    ) -> Callable[[], list[Reading]]:
        """The model starts now, and calling the result waits for it."""
        started = []
        for given in hypotheses:
            one = replace(given, definitions=index.definitions.notes(given.text))
            premise = index.premise(_query(one), one.context, SHORT_WORDS, within)
            started.append((one, premise, _read(self.model, index, premise, one)))

        def finish() -> list[Reading]:
            readings: Iterable[Reading] = (
                Reading(one, premise, len(index.new_roots(one.text)), first.result())
                for one, premise, first in started
            )
            if self.reads_again:
                readings = self._with_longer_premises(readings, index, within)
                readings = self._with_large_model(readings, index)
            return list(readings)

        return finish

    def _with_longer_premises(
        self, readings: Iterable[Reading], index: PremiseIndex, within: Collection[int]
    ) -> Iterator[Reading]:
        def read(reading: Reading) -> Future[Entailment] | None:
            if not _DOUBTFUL[0] <= reading.first.doubt <= _DOUBTFUL[1]:
                return None
            one = reading.hypothesis
            longer = index.premise(_query(one), one.context, LONG_WORDS, within)
            return _read(self.model, index, longer, one)

        started = [(reading, read(reading)) for reading in readings]
        return (replace(r, second=task.result()) if task else r for r, task in started)

    def _with_large_model(
        self, readings: Iterable[Reading], index: PremiseIndex
    ) -> Iterator[Reading]:
        def read(reading: Reading) -> Future[Entailment] | None:
            if not self.large_model or not _UNSURE[0] <= reading.doubt <= _UNSURE[1]:
                return None
            return _read(self.large_model, index, reading.premise, reading.hypothesis)

        started = [(reading, read(reading)) for reading in readings]
        return (replace(r, large=task.result()) if task else r for r, task in started)


def _query(claim: Hypothesis) -> str:
    return claim.text + claim.notes + other_spellings(claim.text)


def _read(
    model: ClaimModel, index: PremiseIndex, premise: Premise, claim: Hypothesis
) -> Future[Entailment]:
    named = index.definitions.with_names(marks_in_words(premise.text), claim.text)
    return model.read(spelled_like(named, claim.text) + claim.notes, claim.text)
