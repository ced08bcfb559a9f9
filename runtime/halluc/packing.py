"""Lay several sequences end to end in one model call, with masks that keep them apart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from halluc.clozes import Query
from halluc.tokens import Ids

# Attention over a row is quadratic, so short sequences share a row only up to this length.
_ROW_TOKENS = 256


@dataclass(frozen=True)
class Row:
    ids: NDArray[np.int64]
    positions: NDArray[np.int64]
    # Which sequence each token belongs to.
    owners: NDArray[np.int64]

    @classmethod
    def of(cls, sequences: Sequence[Ids]) -> "Row":
        lengths = [len(sequence) for sequence in sequences]
        return cls(
            ids=np.concatenate(sequences, dtype=np.int64),
            positions=np.concatenate([np.arange(n, dtype=np.int64) for n in lengths]),
            owners=np.arange(len(sequences), dtype=np.int64).repeat(lengths),
        )

    @property
    def mask(self) -> NDArray[np.bool_]:
        return np.equal.outer(self.owners, self.owners)


@dataclass(frozen=True)
class DecoderPack:
    ids: NDArray[np.int64]
    positions: NDArray[np.int64]
    self_mask: NDArray[np.bool_]
    # The distinct sequences whose encodings, end to end, the decoder attends to.
    memory: tuple[Ids, ...]
    memory_mask: NDArray[np.bool_]
    is_source: NDArray[np.bool_]
    # True where the next token is one of `targets`.
    scored: NDArray[np.bool_]
    targets: NDArray[np.int64]


def pack_queries(queries: Sequence[Query]) -> DecoderPack:
    row = Row.of([(*query.prefix, *query.target[:-1]) for query in queries])
    contexts = tuple(dict.fromkeys(query.context for query in queries))
    sources = tuple(dict.fromkeys(source for query in queries for source in query.sources))
    memory = contexts + sources
    lengths = [len(sequence) for sequence in memory]
    sees = np.array(
        [[c == q.context for c in contexts] + [s in q.sources for s in sources] for q in queries]
    )
    first_scored = np.array([len(query.prefix) - 1 for query in queries])
    return DecoderPack(
        ids=row.ids,
        positions=row.positions,
        self_mask=np.tril(row.mask),
        memory=memory,
        memory_mask=sees.repeat(lengths, axis=1)[row.owners],
        is_source=(np.arange(len(memory)) >= len(contexts)).repeat(lengths),
        scored=row.positions >= first_scored[row.owners],
        targets=np.concatenate([query.target for query in queries], dtype=np.int64),
    )


def fill_rows(sequences: Iterable[Ids]) -> list[list[Ids]]:
    """Group the distinct sequences into few rows for the encoder, longest first."""
    ordered = sorted(dict.fromkeys(sequences), key=len, reverse=True)
    width = max([_ROW_TOKENS, *map(len, ordered)])
    rows: list[list[Ids]] = []
    for sequence in ordered:
        roomy = (row for row in rows if sum(map(len, row)) + len(sequence) <= width)
        if row := next(roomy, None):
            row.append(sequence)
        else:
            rows.append([sequence])
    return rows
