"""The KNN's labelled points, and how labelled rows become them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from halluc.checksums import text_sha256
from halluc.errors import InputError
from halluc.features import feature_matrix
from halluc.gold import Gold, Swapper, observe_gold
from halluc.labels import Label
from halluc.observing import NotCheckable, Observer
from halluc.rows import Pair
from halluc.terminal import with_progress

LABELS = tuple(Label)
UNKNOWN = -1
_FEWEST = 10


@dataclass(frozen=True)
class Points:
    """One row per entity. No text is kept."""

    features: NDArray[np.float32]
    # An index into LABELS, or UNKNOWN.
    labels: NDArray[np.int8]
    # Hashes, which keep a document's points together in cross-validation.
    documents: NDArray[np.int64]
    summaries: NDArray[np.int64]
    is_swap: NDArray[np.bool_]
    # 1 or 0 where all of the summary's entities are points, and its errors are known. Else UNKNOWN.
    summary_has_error: NDArray[np.int8]

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, chosen: NDArray[Any]) -> "Points":
        return Points(*(column[chosen] for column in vars(self).values()))

    @classmethod
    def join(cls, parts: Sequence["Points"]) -> "Points":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def are(self, *labels: Label) -> NDArray[np.bool_]:
        return np.isin(self.labels, [LABELS.index(label) for label in labels])

    @property
    def is_error(self) -> NDArray[np.bool_]:
        return self.are(Label.NON_FACTUAL, Label.INTRINSIC)


def require_enough_labels(pairs: Sequence[Pair]) -> None:
    """Needs no model, so that it can run before training."""
    usable = [
        pair for pair in pairs if pair.document.strip() and (pair.spans or pair.errors is not None)
    ]
    wrong = sum(sum(label.is_flagged() for label in p.labels) + len(p.errors or ()) for p in usable)
    right = sum(
        sum(not label.is_flagged() for label in p.labels) + (p.errors == ()) for p in usable
    )
    documents = len({pair.document for pair in usable})
    if min(wrong, right, documents) < _FEWEST:
        raise InputError(
            f"The KNN needs at least {_FEWEST} wrong spans, right spans and documents. "
            f"The labels have {wrong}, {right} and {documents}. Give --labels more rows."
        )


def observe_rows(
    observer: Observer, pairs: Sequence[Pair], with_swaps: bool, say: Callable[[str], None]
) -> Iterator[tuple[Pair, list[Gold]]]:
    """Rows that cannot be checked are left out."""
    swapper = Swapper(observer)
    for pair in with_progress(pairs, say):
        with suppress(NotCheckable), pair.named_in_errors():
            golds = observe_gold(observer, pair)
            if with_swaps and pair.errors == ():
                golds += swapper.observe_swaps(pair, [gold.seen for gold in golds])
            yield pair, golds


def points_of(
    pair: Pair, golds: Sequence[Gold], names: Sequence[str], observer: Observer
) -> Points:
    is_swap = np.array([gold.replaces is not None for gold in golds])
    has_error = UNKNOWN if pair.errors is None else int(bool(pair.errors))
    return Points(
        features=feature_matrix([gold.seen for gold in golds], names, observer.scorer.tokenizer),
        labels=np.array([LABELS.index(g.label) if g.label else UNKNOWN for g in golds], np.int8),
        documents=np.full(len(golds), _hash(golds[0].seen.reading.source.prose.text)),
        summaries=np.full(len(golds), _hash(pair.document + pair.summary)),
        is_swap=is_swap,
        summary_has_error=np.where(is_swap, UNKNOWN, has_error).astype(np.int8),
    )


def _hash(text: str) -> np.int64:
    return np.int64(int(text_sha256(text)[:15], 16))
