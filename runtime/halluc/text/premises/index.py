"""Pick the few source sentences that a claim is read against."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from halluc.text.premises.definitions import Definitions
from halluc.text.premises.lists import Item, find_items
from halluc.text.premises.snippets import Snippet, find_snippets
from halluc.text.premises.terms import content_roots, keys_of, weighted_terms
from halluc.text.rarity_index import RarityIndex
from halluc.text.sources import Sources

SHORT_WORDS = 110
LONG_WORDS = 230
# A snippet costs at least this, so that text without spaces cannot pass for a few words.
_CHARACTERS_A_WORD = 7
_COVERED_SHARE = 0.25
_CONTEXT_SHARE = 0.15
# In units of a word that one snippet alone holds.
_BEFORE_BONUS, _AFTER_BONUS, _LEAD_BONUS = 0.3, 0.22, 0.25
# A longer snippet holds more words by chance, and leaves room for fewer others.
_LENGTH_POWER = 0.25


@dataclass(frozen=True)
class Premise:
    text: str
    # Most telling first.
    snippets: tuple[Snippet, ...]
    # What each added to those before it.
    gains: tuple[float, ...]


def _rarity(holders: int, count: int) -> float:
    return math.log1p(count / holders) / math.log1p(count)


class PremiseIndex:
    def __init__(self, sources: Sequence[str], items: Sequence[Iterable[Item]] = ()) -> None:
        """Each source as prose, and the items of its lists."""
        self.snippets = [
            snippet
            for number, prose in enumerate(sources)
            for snippet in find_snippets(number, prose, items[number] if items else ())
        ]
        self._sources = np.array([snippet.source for snippet in self.snippets])
        keys = [keys_of(snippet.lead + snippet.text) for snippet in self.snippets]
        self._index = RarityIndex([list(weighted_terms(own)) for own in keys], _rarity)
        costs = [
            max(len(own), 1 + len(snippet.text) // _CHARACTERS_A_WORD)
            for own, snippet in zip(keys, self.snippets, strict=True)
        ]
        self.definitions = Definitions(sources)
        self._costs = np.array(costs)
        self._discounts = (self._costs + 10.0) ** -_LENGTH_POWER

    @classmethod
    def of(cls, sources: Sources) -> "PremiseIndex":
        given = zip(sources.documents, sources.each, strict=True)
        items = [find_items(document.text, prose) for document, prose in given]
        return cls([prose.text for prose in sources.each], items)

    def new_roots(self, claim: str) -> list[str]:
        """Its words of substance that no source has."""
        return [root for root in content_roots(keys_of(claim)) if root not in self._index]

    def premise(
        self, claim: str, context: str, words: int, within: Collection[int] = ()
    ) -> Premise:
        """Greedily, up to `words`. `context` breaks ties, and `within` names the sources to use."""
        weights = {t: _CONTEXT_SHARE * w for t, w in self._weights(context).items()}
        weights |= self._weights(claim)
        scores = np.zeros(len(self.snippets))
        for term, weight in weights.items():
            scores[self._index.holders(term)] += weight
        is_open = np.isin(self._sources, list(within)) if within else np.ones(len(scores), bool)
        bonuses = np.zeros(len(scores))
        bonuses[:1] = _LEAD_BONUS
        gains: dict[int, float] = {}
        while (fits := is_open & (self._costs <= words)).any():
            best = int(np.where(fits, (scores + bonuses) * self._discounts, -1).argmax())
            if gains and scores[best] + bonuses[best] < 1e-9:
                break
            gains[best], is_open[best] = float(scores[best]), False
            words -= self._costs[best]
            self._cover(best, weights, scores)
            for near, bonus in ((best - 1, _BEFORE_BONUS), (best + 1, _AFTER_BONUS)):
                if 0 <= near < len(scores) and self._sources[near] == self._sources[best]:
                    bonuses[near] += bonus
        picked = tuple(self.snippets[number] for number in gains)
        return Premise(self._in_order(gains), picked, tuple(gains.values()))

    def _weights(self, text: str) -> dict[str, float]:
        terms = weighted_terms(keys_of(text)).items()
        return {t: weight * self._index.rarity(t) for t, weight in terms if t in self._index}

    def _cover(self, number: int, weights: dict[str, float], scores: NDArray[np.float64]) -> None:
        snippet = self.snippets[number]
        for term in weighted_terms(keys_of(snippet.lead + snippet.text)):
            if term in weights:
                scores[self._index.holders(term)] -= (1 - _COVERED_SHARE) * weights[term]
                weights[term] *= _COVERED_SHARE

    def _in_order(self, numbers: Collection[int]) -> str:
        ordered = ((self.snippets[n], n - 1 in numbers) for n in sorted(numbers))
        return " ".join(
            (snippet.lead if snippet.repeats_lead or not goes_on else "") + snippet.text
            for snippet, goes_on in ordered
        )


index_of = lru_cache(maxsize=4)(PremiseIndex.of)
