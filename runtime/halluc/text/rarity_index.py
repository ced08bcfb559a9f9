"""Rank the pieces of a text by the rarity of the terms that they share with a query."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray


class RarityIndex:
    def __init__(self, pieces: Sequence[Iterable[str]], weigh: Callable[[int, int], float]) -> None:
        """Each piece as its distinct terms. `weigh` is told how many hold a term, of how many."""
        self._count, self._weigh = len(pieces), weigh
        self._holders: dict[str, list[int]] = defaultdict(list)
        # Indexing by a list would convert it every time.
        self._arrays: dict[str, NDArray[np.intp]] = {}
        for number, terms in enumerate(pieces):
            for term in terms:
                self._holders[term].append(number)

    def __contains__(self, term: str) -> bool:
        return term in self._holders

    def holders(self, term: str) -> NDArray[np.intp]:
        if term not in self._holders:
            return np.empty(0, np.intp)
        if term not in self._arrays:
            self._arrays[term] = np.array(self._holders[term], np.intp)
        return self._arrays[term]

    def rarity(self, term: str) -> float:
        return self._weigh(len(self._holders.get(term, ())) or 1, self._count)

    def likeness(self, terms: Iterable[str]) -> NDArray[np.float64]:
        """For each piece, the summed rarity of the terms that it holds."""
        scores = np.zeros(self._count)
        for term in terms:
            if term in self._holders:
                scores[self.holders(term)] += self.rarity(term)
        return scores

    def holding(self, terms: Iterable[str]) -> list[int]:
        """The pieces that have every term."""
        holders = [set(self._holders.get(term, ())) for term in terms]
        return sorted(set.intersection(*holders)) if holders else []


def best_first(scores: NDArray[np.floating], most: int) -> list[int]:
    """The earlier wins a tie."""
    return [int(number) for number in np.argsort(-scores, kind="stable")[:most]]
