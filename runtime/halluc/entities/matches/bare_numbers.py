"""A number before its scale and unit: digits, words, a fraction or a spoken form."""

import re

from halluc.entities.matches.periods import ADVERB_DAYS, Period
from halluc.entities.matches.quantities import SCALES, Amount, Quantity
from halluc.entities.matches.spelled_numbers import (
    spelled_at,
    spelled_value,
    spoken_hundreds_at,
    spoken_year_at,
)
from halluc.entities.matches.units import DAYS, PERCENT, spelled_out
from halluc.text.words import Words

_COUNTING_WORDS = {"both": 2, "twice": 2, "pair": 2, "couple": 2, "duo": 2, "trio": 3, "once": 1}
_FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_ORDINAL_SUFFIXES = ("st", "nd", "rd", "th")
_DIGITS = re.compile(r"[0-9]{1,30}(?:\.[0-9]{1,30})?")


def bare_number(words: Words, index: int) -> Amount | None:
    key, following = words.keys[index], words.key(index + 1)
    one = range(index, index + 1)
    if _DIGITS.fullmatch(key):
        is_ordinal = following in _ORDINAL_SUFFIXES and not words.gap_before(index + 1)
        is_year = len(words.all[index].text) == 4 and 1000 <= float(key) < 2200
        covered = range(index, index + 1 + is_ordinal)
        is_quarter = words.key(index - 1) == "q" and not words.gap_before(index)
        return Amount(covered, (Quantity(float(key)),), is_ordinal or is_quarter, is_year)
    if key == "half" and following in ("a", "an"):
        return Amount(range(index, index + 2), (Quantity(0.5),))
    if fraction := _fraction(words, index):
        return fraction
    if key in ("a", "an") and following in SCALES:
        return _spelled(words, index + 1, start=index) or Amount(one, (Quantity(1.0),))
    if key in ("a", "an") and following != "second" and spelled_out(words, index + 1):
        return Amount(one, (Quantity(1.0),), is_implied=True)
    if days := ADVERB_DAYS.get(key):
        return Amount(one, (Quantity(days, DAYS),), is_implied=True, period=Period(days, key, one))
    if year := spoken_year_at(words, index):
        return Amount(range(index, year.stop), (Quantity(year.value),), is_year=True)
    if spoken := spoken_hundreds_at(words, index):
        return Amount(range(index, spoken.stop), (Quantity(spoken.value),))
    if key in _COUNTING_WORDS:
        return Amount(one, (Quantity(float(_COUNTING_WORDS[key])),), is_implied=True)
    return _spelled(words, index, start=index)


def _fraction(words: Words, index: int) -> Amount | None:
    """Read as a percentage: "two-thirds", "a quarter of", "half"."""
    key, following = words.keys[index], words.key(index + 1)
    if key == "half":
        return Amount(range(index, index + 1), (Quantity(50.0, PERCENT),), is_implied=True)
    denominator = _FRACTIONS.get(following.removesuffix("s"))
    # "A quarter of" and "fell by a third", but not "a third term".
    is_change = words.key(index - 1) == "by" and (
        words.gap_before(index + 2) not in (" ", "-") or words.all[index + 2].is_function_word
    )
    if denominator is None or (key == "a" and words.key(index + 2) != "of" and not is_change):
        return None
    is_ordinal = key in ("first", "second", "third") or key.endswith("th")
    numerator = 1 if key == "a" else None if is_ordinal else spelled_value(key)
    if numerator is None or numerator >= denominator or words.gap_before(index + 1) not in " -":
        return None
    return Amount(range(index, index + 2), (Quantity(100 * numerator / denominator, PERCENT),))


def _spelled(words: Words, index: int, start: int) -> Amount | None:
    if (number := spelled_at(words, index)) is None:
        return None
    return Amount(range(start, number.stop), (Quantity(number.value),), number.is_ordinal)
