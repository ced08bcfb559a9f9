"""Split points into folds by their document."""

from collections.abc import Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

_FOLDS = 5

_Hashes = TypeVar("_Hashes", int, NDArray[np.int64])


def fold_of(documents: _Hashes) -> _Hashes:
    return documents % _FOLDS


def held_out_folds(
    judged: NDArray[np.int64], fitted: NDArray[np.int64]
) -> Iterator[tuple[NDArray[np.bool_], NDArray[np.bool_]]]:
    """From the documents' hashes: which points to judge, and which may be fitted on for that.

    A fold with nothing else to fit on is left out.
    """
    for fold in range(_FOLDS):
        held_out, others = fold_of(judged) == fold, fold_of(fitted) != fold
        if held_out.any() and others.any():
            yield held_out, others
