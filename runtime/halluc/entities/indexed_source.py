"""The sources of a summary, indexed once for any number of summaries."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from operator import attrgetter

from cachetools import LRUCache, cachedmethod

from halluc.entities.candidates.recasing import count_spellings
from halluc.entities.features.word_context import ContextIndex
from halluc.entities.matches.source_index import Part, SourceIndex
from halluc.models.bart.passages import Passages, passages_of
from halluc.models.bart.tokenizer import Tokenizer
from halluc.models.bundle.profiles import Profile
from halluc.text.passage_index import PassageIndex, cut_by_characters
from halluc.text.plain_text import Prose
from halluc.text.premises.index import index_of
from halluc.text.rarity_index import best_first
from halluc.text.relevant_passages import relevant_parts
from halluc.text.sources import Sources
from halluc.text.spans import Span

_CHARACTERS_A_TOKEN = 4.6
_PASSAGES_REMEMBERED = 1000


class Source:
    def __init__(
        self, sources: Sources, prose: Prose, tokenizer: Tokenizer, profile: Profile
    ) -> None:
        """`prose` is `sources.joined`, or an excerpt of it."""
        self.prose = prose
        self._sources, self._tokenizer, self._profile = sources, tokenizer, profile
        self._passages_read: LRUCache[object, Source] = LRUCache(_PASSAGES_REMEMBERED)

    def focused_on(self, summary: str, rare_names: Iterable[str]) -> "Source":
        parts = relevant_parts(self.prose.text, self._searchable, summary, rare_names)
        return self._excerpt(parts) if parts else self

    def likest_passages(self, text: str, most: int) -> Iterator["Source"]:
        """Each is indexed alone, and only when it is first asked for."""
        return map(self._passage, best_first(self._searchable.likeness(text), most))

    @cachedmethod(attrgetter("_passages_read"))
    def _passage(self, number: int) -> "Source":
        return self._excerpt([self._searchable.spans[number]])

    def _excerpt(self, parts: Sequence[Span]) -> "Source":
        return Source(self._sources, self.prose.excerpt(parts), self._tokenizer, self._profile)

    @cached_property
    def index(self) -> SourceIndex:
        offsets, source_at = self.prose.starts, self._sources.source_at
        numbers = range(source_at(offsets[0]), source_at(offsets[-1]) + 1) if len(offsets) else ()
        starts = [bisect_left(offsets, number, key=source_at) for number in numbers]
        edges = pairwise([*starts, len(self.prose.text)])
        parts = [
            Part(self._stripped(start, end), self._sources.each[number].text)
            for number, (start, end) in zip(numbers, edges, strict=True)
            if start < end
        ]
        return SourceIndex(self.prose.text, parts)

    @cached_property
    def contexts(self) -> ContextIndex:
        return ContextIndex(self.index.words)

    @cached_property
    def passages(self) -> Passages:
        index = index_of(self._sources) if self._profile.premise_words else None
        return passages_of(self.prose.text, self._tokenizer, self._profile, index)

    @cached_property
    def spellings(self) -> Counter[str]:
        return count_spellings(prose.text for prose in self._sources.each)

    @cached_property
    def _searchable(self) -> PassageIndex:
        limit = round(self._profile.passage_tokens * _CHARACTERS_A_TOKEN)
        return PassageIndex(self.prose.text, cut_by_characters(self.prose.text, limit))

    def _stripped(self, start: int, end: int) -> Span:
        return Span(start, start + len(self.prose.text[start:end].rstrip()))
