"""Numbers written as words."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import text_to_num

from halluc.text.words import Words

_LONGEST_SPELLED = 16
_CENTURIES = {"eighteen": 1800, "nineteen": 1900, "twenty": 2000}


class Spelled(NamedTuple):
    value: float
    # The index after its last word.
    stop: int
    is_ordinal: bool = False


class _Token(text_to_num.Token):  # type: ignore[misc]
    def __init__(self, key: str) -> None:
        self._key = key

    def text(self) -> str:
        return self._key


@lru_cache(maxsize=10_000)
def spelled_value(key: str) -> float | None:
    # "Millions" is no number, though the library reads it as one.
    is_candidate = key.isalpha() and len(key) > 2 and not key.endswith("s")
    found = text_to_num.find_numbers([_Token(key)], "en", 0) if is_candidate else []
    return float(found[0].value) if found and key != "nought" else None


def spelled_at(words: Words, index: int) -> Spelled | None:
    if spelled_value(words.key(index)) is None:
        return None
    tokens = [_Token(key) for key in _run_of_words(words, index)]
    first = text_to_num.find_numbers(tokens, "en", 0)[0]
    return Spelled(first.value, index + first.end, first.is_ordinal)


def two_digits_at(words: Words, index: int) -> Spelled | None:
    """The second half of a spoken year or time: "twenty eight", "oh five"."""
    has_zero = words.key(index) in ("oh", "o")
    number = spelled_at(words, index + has_zero) if words.gap_before(index) in (" ", "-") else None
    low, high = (1, 9) if has_zero else (10, 99)
    return number if number and not number.is_ordinal and low <= number.value <= high else None


def spoken_year_at(words: Words, index: int) -> Spelled | None:
    """As in "nineteen ninety five". Not the ages in "nineteen twenty-year-olds"."""
    century = _CENTURIES.get(words.keys[index])
    rest = two_digits_at(words, index + 1) if century else None
    if century is None or rest is None or words.gap_before(rest.stop) == "-":
        return None
    return Spelled(century + rest.value, rest.stop)


def spoken_hundreds_at(words: Words, index: int) -> Spelled | None:
    """As in "it holds six fifty". Not "two twenty-minute breaks" or "two fifty pound notes"."""
    digit = spelled_at(words, index)
    if digit is None or digit.is_ordinal or digit.stop != index + 1 or not 1 <= digit.value <= 9:
        return None
    rest = two_digits_at(words, index + 1) if words.gap_before(index + 1) == " " else None
    if rest is None or words.gap_before(rest.stop) == "-":
        return None
    is_followed = words.gap_before(rest.stop) == " " and rest.stop < len(words.all)
    if is_followed and not words.all[rest.stop].is_function_word:
        return None
    return Spelled(100 * digit.value + rest.value, rest.stop)


def _run_of_words(words: Words, start: int) -> Iterator[str]:
    yield words.keys[start]
    for index in range(start + 1, start + _LONGEST_SPELLED):
        if words.gap_before(index) not in (" ", "-"):
            return
        yield words.keys[index]
