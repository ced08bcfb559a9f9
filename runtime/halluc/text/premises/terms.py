"""The words and pairs of words by which a claim finds its evidence."""

import re
from collections.abc import Sequence
from itertools import pairwise

from halluc.text.stop_words import STOP_WORDS
from halluc.text.words import key_of, stem_of

_WORD = re.compile(r"[0-9]+(?:[.,][0-9]+)*|[^\W0-9_]+")
_COUNTS = "zero one two three four five six seven eight nine ten eleven twelve"
_DIGITS = {word: str(number) for number, word in enumerate(_COUNTS.split())}
_ROOT_LETTERS = 7
_FUNCTION_WORD_WEIGHT = 0.2
_PAIR_WEIGHT = 0.3


def keys_of(text: str) -> list[str]:
    keys = (key_of(word) for word in _WORD.findall(text))
    return [_DIGITS.get(key, key) for key in keys]


def root_of(key: str) -> str:
    return stem_of(key)[:_ROOT_LETTERS] if key.isalpha() else key


def weighted_terms(keys: Sequence[str]) -> dict[str, float]:
    """A pair is written as one word, so that "take out" also finds "takeout"."""
    roots = [root_of(key) for key in keys]
    weights = [_FUNCTION_WORD_WEIGHT if key in STOP_WORDS else 1.0 for key in keys]
    terms = {
        first + second: _PAIR_WEIGHT * (one + other) / 2
        for (first, one), (second, other) in pairwise(zip(roots, weights, strict=True))
    }
    return terms | dict(zip(roots, weights, strict=True))


def content_roots(keys: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(root_of(key) for key in keys if key not in STOP_WORDS))
