"""Prose as words, each with a key that ignores case, accents, dots and possessives."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

import snowballstemmer
from anyascii import anyascii

from halluc.text.sentences import split_sentences
from halluc.text.spans import Span
from halluc.text.stop_words import STOP_WORDS

_WORD = re.compile(
    r"(?:(?P<word>[0-9]{1,3}(?:(?:,[0-9]{3})+|(?: [0-9]{3}){2,})(?![0-9])(?:\.[0-9]+)?"
    r"|[0-9]+(?:[.:][0-9]+)*|(?<![^ (=<>$£€-])\.[0-9]+"
    r"|[A-Za-z](?:\.[A-Za-z])+\b\.?"
    r"|[^\W0-9_]+(?:'(?![sS]\b)[^\W0-9_]+)*"
    r"|[$£€¥₹%&]))(?:'[sS]\b)?"
)
_LONGEST_STEMMED = 40

_Item = TypeVar("_Item")


class Word(NamedTuple):
    text: str
    key: str
    start: int
    end: int

    @property
    def is_capitalised(self) -> bool:
        return self.text[0].isupper()

    @property
    def is_function_word(self) -> bool:
        """Not "US" or "WHO"."""
        return self.key in STOP_WORDS and not (self.text.isupper() and len(self.key) > 1)


class Words:
    def __init__(self, prose: str) -> None:
        self.prose = prose
        self.all = [Word(m[1], key_of(m[1]), *m.span(1)) for m in _WORD.finditer(prose)]
        self.keys = [word.key for word in self.all]
        self.sentences = split_sentences(prose)
        self._sentence_starts = [sentence.start for sentence in self.sentences]

    def within(self, span: Span) -> range:
        """The indices of the words that `span` touches."""
        first = bisect_right(self.all, span.start, key=lambda word: word.end)
        return range(first, bisect_left(self.all, span.end, key=lambda word: word.start))

    def span(self, indices: range, kind: str | None = None) -> Span:
        return Span(self.all[indices.start].start, self.all[indices.stop - 1].end, kind)

    def key(self, index: int) -> str:
        """Empty past either end."""
        return self.keys[index] if 0 <= index < len(self.keys) else ""

    def gap_before(self, index: int) -> str:
        """What separates a word from the one before it. Past either end, a full stop."""
        if not 0 < index < len(self.all):
            return ". "
        return self.prose[self.all[index - 1].end : self.all[index].start]

    def sentence_at(self, offset: int) -> int:
        return bisect_right(self._sentence_starts, offset) - 1

    def sentence_of(self, index: int) -> int:
        return self.sentence_at(self.all[index].start)

    def opens_clause(self, index: int) -> bool:
        """Whether a capital would be due here, name or not."""
        gap = self.gap_before(index)
        return (
            index == 0
            or self.sentence_of(index) != self.sentence_of(index - 1)
            or gap.endswith((' "', " '", ": "))
        )

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Where each key occurs."""
        return _places(self.keys)

    @cached_property
    def pairs(self) -> dict[tuple[str, str], list[int]]:
        """Where each two keys occur in a row."""
        return _places(pairwise(self.keys))

    @cached_property
    def has_case(self) -> bool:
        """Some corpora are lower-cased throughout."""
        return not self.prose.islower()


def _places(items: Iterable[_Item]) -> dict[_Item, list[int]]:
    places = defaultdict(list)
    for index, item in enumerate(items):
        places[item].append(index)
    return dict(places)


@lru_cache(maxsize=10_000)
def key_of(word: str) -> str:
    if word[-1].isdigit() and word.isascii():
        return ("0" if word[0] == "." else "") + word.replace(",", "").replace(" ", "")
    if not word[0].isalnum():
        return "and" if word == "&" else word
    return anyascii(word).lower().replace(".", "").replace("'", "") or word


@lru_cache(maxsize=10_000)
def stem_of(key: str) -> str:
    # A stemmer holds state, so threads cannot share one.
    is_word = key.isalpha() and len(key) <= _LONGEST_STEMMED
    return str(snowballstemmer.stemmer("english").stemWord(key)) if is_word else key
