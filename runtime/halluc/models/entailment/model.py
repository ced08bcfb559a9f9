"""How much a cross-encoder doubts a claim, given a premise."""

import threading
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from halluc.models.bundle.manifest import ClaimRecord
from halluc.models.engine import Engine
from halluc.models.entailment.inputs import ClaimTokenizer
from halluc.models.sessions import OnDevice
from halluc.text.spans import Span

# Enough for every sentence of a long summary, so that an edit costs only what it changed.
_REMEMBERED = 1024
# In log-odds: a claim below this goes no further. It is strict, since swapped roles and figures
# look nearly clear until the last layers.
_CLEAR = -2.5


@dataclass(frozen=True)
class Entailment:
    # Log-odds that the claim does not follow.
    doubt: float
    # Each token's place in the claim, and the log-odds that it is at fault.
    blame: tuple[tuple[Span, float], ...]


class ClaimModel:
    def __init__(self, folder: Path, record: ClaimRecord, engine: Engine) -> None:
        """Loading starts now, beside whatever the caller does next."""
        self._start = engine.tasks.start
        self._stages = [
            self._start(partial(engine.sessions.open, folder / stage)) for stage in record.stages
        ]
        path = folder / record.tokenizer
        self._tokenizer = self._start(lambda: ClaimTokenizer(path.read_text(encoding="utf-8")))
        self._known: LRUCache[tuple[str, str], Entailment] = LRUCache(_REMEMBERED)
        self._lock = threading.Lock()

    def wait_until_loaded(self) -> None:
        self._tokenizer.result()
        for stage in self._stages:
            stage.result()

    def read(self, premise: str, claim: str) -> Future[Entailment]:
        """Each claim goes alone, so that its result depends on no other."""
        return self._start(partial(self._read, premise, claim))

    def by_stage(self, premise: str, claim: str) -> Iterator[Entailment]:
        """What the model makes of it after every few layers. Those run only if asked for."""
        row = self._tokenizer.result().encode(premise, claim)
        states: NDArray[np.int64] | OnDevice = np.array([row.ids], np.int64)
        for stage in self._stages:
            states, doubt, blame = stage.result()(given=states, kept=np.array(row.kept, np.int64))
            blamed = zip(row.claim_spans, blame.numpy().tolist(), strict=True)
            yield Entailment(doubt.numpy().item(), tuple(blamed))

    def _read(self, premise: str, claim: str) -> Entailment:
        with self._lock:
            if known := self._known.get((premise, claim)):
                return known
        for found in self.by_stage(premise, claim):
            if found.doubt < _CLEAR:
                break
        with self._lock:
            self._known[premise, claim] = found
        return found
