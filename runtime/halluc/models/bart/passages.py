"""What BART reads of the source for an entity."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from halluc.models.bart.tokenizer import Ids, Tokenizer
from halluc.models.bundle.profiles import Profile
from halluc.text.passage_index import PassageIndex, fill
from halluc.text.premises.index import PremiseIndex
from halluc.text.rarity_index import best_first

# From an entity and the text around it to its passages, in source order.
Passages = Callable[[str, str], tuple[Ids, ...]]


def passages_of(
    source: str, tokenizer: Tokenizer, profile: Profile, index: PremiseIndex | None = None
) -> Passages:
    """`index` is the source's, where it has one already."""
    if not profile.premise_words:
        return Stretches(source, tokenizer, profile).best_for
    premises, words = index or PremiseIndex([source]), profile.premise_words

    @lru_cache(maxsize=1)
    def premise_of(context: str) -> tuple[Ids, ...]:
        ids = tokenizer.encode(premises.premise(context, "", words).text).ids
        starts = range(0, len(ids), profile.passage_tokens)[: profile.passages_per_entity]
        return tuple(ids[start : start + profile.passage_tokens] for start in starts)

    # The entities of one sentence share its premise, which is then encoded once.
    return lambda _, context: premise_of(context)


class Stretches:
    """A source cut into runs of whole sentences."""

    def __init__(self, source: str, tokenizer: Tokenizer, profile: Profile) -> None:
        tokens = tokenizer.encode(source)
        cuts, limit = tokens.sentence_cuts(source), profile.passage_tokens
        ranges = list(fill(cuts, limit, lambda index: source[tokens.starts[index]] == " "))
        self._ids = [tokens.ids[r.start : r.stop] for r in ranges]
        self._wanted = profile.passages_per_entity
        self._index = PassageIndex(source, [tokens.span(indices) for indices in ranges])

    def best_for(self, entity: str, context: str) -> tuple[Ids, ...]:
        """The one most like the entity, then those most like its context."""
        if len(self._ids) <= self._wanted:
            return tuple(self._ids)
        likeness = self._index.likeness(context)
        likeness[np.lexsort((-likeness, -self._index.likeness(entity)))[0]] = np.inf
        return tuple(self._ids[number] for number in sorted(best_first(likeness, self._wanted)))
