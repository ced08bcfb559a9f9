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
_UNSURE = (-1.0, 2.0)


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
                again = _read_again(self.model, _DOUBTFUL, readings, index, within)
                readings = (replace(reading, second=found) for reading, found in again)
            if self.reads_again and self.large_model:
                again = _read_again(self.large_model, _UNSURE, readings, index, within)
                readings = (replace(reading, large=found) for reading, found in again)
            return list(readings)

        return finish


def _read_again(
    model: ClaimModel,
    bounds: tuple[float, float],
    readings: Iterable[Reading],
    index: PremiseIndex,
    within: Collection[int],
) -> Iterator[tuple[Reading, Entailment | None]]:
    """Against a longer premise, if the doubt so far lies within `bounds`."""

    def start(reading: Reading) -> Future[Entailment] | None:
        if not bounds[0] <= reading.doubt <= bounds[1]:
            return None
        one = reading.hypothesis
        return _read(model, index, index.premise(_query(one), one.context, LONG_WORDS, within), one)

    started = [(reading, start(reading)) for reading in readings]
    return ((reading, task.result() if task else None) for reading, task in started)


def _query(claim: Hypothesis) -> str:
    return claim.text + claim.notes + other_spellings(claim.text)


def _read(
    model: ClaimModel, index: PremiseIndex, premise: Premise, claim: Hypothesis
) -> Future[Entailment]:
    named = index.definitions.with_names(marks_in_words(premise.text), claim.text)
    return model.read(spelled_like(named, claim.text) + claim.notes, claim.text)
