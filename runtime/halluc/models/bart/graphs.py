"""One BART, as graphs. Its states stay on the device from the embedder to the head.

Each call is a task for one thread. These products are too small to share well between cores, so
it is the passages, the two models and the next pairs that run side by side.
"""

import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial, reduce
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from halluc.models.bart.clozes import Query
from halluc.models.bart.packed_inputs import TokenRow, fill_rows, pack_queries
from halluc.models.bart.tokenizer import Ids
from halluc.models.bundle.manifest import JOINER, GraphFiles
from halluc.models.devices import Device
from halluc.models.sessions import OnDevice, Sessions
from halluc.models.thread_pool import Tasks

_CACHED_PASSAGES = 24


class QueryScores(NamedTuple):
    """The head's four columns and the verifier's, with a row for each target."""

    log_p: NDArray[np.float32]
    entropy: NDArray[np.float32]
    top_log_p: NDArray[np.float32]
    top_ids: NDArray[np.int64]
    fit: NDArray[np.float32]


@dataclass(frozen=True)
class Batching:
    """Bounds on one call. Attention is quadratic in them, and the work is linear beyond them."""

    context_row_tokens: int
    source_row_tokens: int
    decoder_tokens: int
    memory_tokens: int
    # The decoder's memory is padded to a multiple of this length.
    memory_step: int = 1
    # Otherwise each sentence has calls of its own, so that an edit leaves the others' as they were.
    mixes_premises: bool = False


BATCHING = {
    # Each passage goes alone, so that a result never depends on what came before.
    Device.CPU: Batching(160, 0, 160, 1280),
    # CUDA's memory-efficient attention is chosen by the number of queries, when 16 divides it,
    # and then fails unless 4 divides the number of keys. Self-attention has as many of each.
    Device.CUDA: Batching(2048, 2048, 1024, 6144, memory_step=4, mixes_premises=True),
}


class Encoding(NamedTuple):
    row: Future[OnDevice]
    start: int
    # All that the row holds.
    sequences: Sequence[Ids]


class Model:
    def __init__(self, folder: Path, files: GraphFiles, sessions: Sessions, tasks: Tasks) -> None:
        self._embedder = sessions.open(folder / files.embedder)
        self._encoder = sessions.open(folder / files.encoder)
        self._joiner = sessions.open(folder / JOINER)
        self._decoder = sessions.open(folder / files.decoder)
        self._head = sessions.open(folder / files.head)
        self._start = tasks.start
        self._batching = BATCHING[sessions.device]
        self._recent_sources: LRUCache[Ids, Encoding] = LRUCache(_CACHED_PASSAGES)
        self._lock = threading.Lock()

    def encode_contexts(self, queries: Sequence[Query]) -> dict[Ids, Encoding]:
        return self._encode((q.context for q in queries), self._batching.context_row_tokens)

    def encode_sources(self, sources: Iterable[Ids]) -> dict[Ids, Encoding]:
        with self._lock:
            recent, wanted = self._recent_sources, list(sources)
            for failed in [source for source in wanted if _has_failed(recent.get(source))]:
                recent.pop(failed, None)
            encodings = {source: recent[source] for source in wanted if source in recent}
            new = (source for source in wanted if source not in encodings)
            encodings |= self._encode(new, self._batching.source_row_tokens)
            recent.update(encodings)
        return encodings

    def forget(self) -> None:
        with self._lock:
            self._recent_sources.clear()

    def score(
        self, queries: Sequence[Query], encodings: dict[Ids, Encoding]
    ) -> Future[list[QueryScores]]:
        return self._start(lambda: self._decode(queries, encodings))

    def _decode(
        self, queries: Sequence[Query], encodings: dict[Ids, Encoding]
    ) -> list[QueryScores]:
        pack = pack_queries(queries)
        encoded, memory = self._gather(pack.memory, encodings)
        padding = (0, -len(memory) % self._batching.memory_step)
        states, fit = self._decoder(
            embeddings=self._embedder(ids=pack.ids[None])[0],
            positions=pack.positions[None],
            self_mask=pack.self_mask[None],
            encoded=encoded,
            memory=np.pad(memory, padding)[None],
            memory_mask=np.pad(pack.memory_mask, ((0, 0), padding))[None],
            is_source=np.pad(pack.is_source, padding)[None],
            scored=pack.scored,
        )
        columns = *self._head(states=states, targets=pack.targets), fit
        cuts = np.cumsum([len(query.target) for query in queries])[:-1]
        parts = (np.split(column.numpy(), cuts) for column in columns)
        return [QueryScores(*own) for own in zip(*parts, strict=True)]

    def _gather(
        self, sequences: Sequence[Ids], encodings: dict[Ids, Encoding]
    ) -> tuple[OnDevice, NDArray[np.int64]]:
        """The rows that hold the sequences, end to end, and the place of each token in them."""
        tasks = {encodings[s].row: encodings[s].sequences for s in sequences}
        # Pairs share their sources' tasks, and one that fails must not fail them all.
        rows = [
            self._encode_row(held) if task.exception() else task.result()
            for task, held in tasks.items()
        ]
        starts = accumulate((row.shape()[1] for row in rows), initial=0)
        offsets = dict(zip(tasks, starts, strict=False))
        places = [
            np.arange(len(s), dtype=np.int64) + offsets[encodings[s].row] + encodings[s].start
            for s in sequences
        ]
        joined = reduce(lambda first, second: self._joiner(first=first, second=second)[0], rows)
        return joined, np.concatenate(places)

    def _encode(self, sequences: Iterable[Ids], row_tokens: int) -> dict[Ids, Encoding]:
        encodings = {}
        for group in fill_rows(sequences, row_tokens):
            row = self._start(partial(self._encode_row, group))
            for sequence, start in zip(group, accumulate(map(len, group), initial=0), strict=False):
                encodings[sequence] = Encoding(row, start, group)
        return encodings

    def _encode_row(self, sequences: Sequence[Ids]) -> OnDevice:
        row = TokenRow.of(sequences)
        [states] = self._encoder(
            embeddings=self._embedder(ids=row.ids[None])[0],
            positions=row.positions[None],
            self_mask=row.mask[None],
        )
        return states


def _has_failed(encoding: Encoding | None) -> bool:
    if encoding is None or not encoding.row.done():
        return False
    return encoding.row.cancelled() or bool(encoding.row.exception())
