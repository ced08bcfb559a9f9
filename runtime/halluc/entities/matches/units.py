"""Units that a number can carry, so that 3 weeks matches 21 days and not 3 years."""

from typing import NamedTuple

from halluc.entities.matches import unit_names
from halluc.text.words import Words


class Unit(NamedTuple):
    dimension: str
    size: float = 1.0

    @property
    def is_money(self) -> bool:
        return self.dimension in unit_names.CURRENCIES

    @property
    def is_time(self) -> bool:
        return self.dimension == "days"


_UNITS = {
    name: Unit(dimension, size)
    for dimension, sizes in unit_names.SIZES.items()
    for names, size in sizes.items()
    for name in names.split()
}
PERCENT, POINTS, DAYS, YEARS = (_UNITS[name] for name in ("%", "pp", "day", "year"))
CLOCK = Unit("minutes past midnight")
TEMPERATURES = {"c": _UNITS["celsius"], "f": _UNITS["fahrenheit"]}
# Only a length is made another unit by these. "2 g a day" is a mass with a period.
_SPEED_TIMES = {"s": _UNITS["second"], "second": _UNITS["second"]} | dict.fromkeys(
    ("h", "hr", "hour"), _UNITS["hour"]
)
_MODIFIERS = {"more", "further", "other", "whole", "full"}


def unit_named(key: str) -> Unit | None:
    may_be_plural = len(key) > 2 and key != "has"
    return _UNITS.get(key) or (_UNITS.get(key.removesuffix("s")) if may_be_plural else None)


def currency_before(words: Words, index: int) -> Unit | None:
    key = words.key(index - 1)
    is_sign = key in unit_names.CURRENCY_SIGNS and words.gap_before(index) in ("", " ")
    return _UNITS[key] if is_sign else None


def unit_at(words: Words, index: int) -> tuple[Unit | None, int]:
    """The unit that starts at a word, and how many words it takes."""
    gap, key = words.gap_before(index), words.key(index)
    if key in TEMPERATURES and (
        gap.strip() == "°" or (not gap and words.all[index].is_capitalised)
    ):
        return TEMPERATURES[key], 1
    # A contract writes "ninety (90) days".
    is_bracketed = gap == ") " and words.gap_before(index - 1).endswith("(")
    if gap not in ("", " ", "-") and not (is_bracketed and spelled_out(words, index)):
        return None, 0
    unit, length = _simple_unit(words, index)
    if unit is None or unit.is_money or unit.is_time:
        return unit, length
    divisor, more = _divisor(words, index + length, is_length=unit.dimension == "metres")
    if divisor is None:
        return unit, length
    return Unit(f"{unit.dimension}/{divisor.dimension}", unit.size / divisor.size), length + more


def unit_after_modifier(words: Words, index: int) -> tuple[Unit | None, int]:
    """As in "30 business days" and "three more years"."""
    key = words.key(index)
    if words.gap_before(index) not in (" ", ") ") or not key.isalpha():
        return None, 0
    is_modifier = key in _MODIFIERS or not (
        words.all[index].is_function_word or (key.endswith("s") and not key.endswith(("ss", "us")))
    )
    is_plural = words.key(index + 1).endswith("s") or words.key(index - 1) in ("1", "one")
    if not (is_modifier and is_plural and spelled_out(words, index + 1)):
        return None, 0
    unit, length = unit_at(words, index + 1)
    return unit, length + 1 if unit else 0


def spelled_out(words: Words, index: int) -> bool:
    return len(words.key(index)) > 2 and unit_named(words.key(index)) is not None


def _simple_unit(words: Words, index: int) -> tuple[Unit | None, int]:
    key, following = words.key(index), words.key(index + 1)
    if words.gap_before(index + 1) in (" ", "-", ". "):
        if name := unit_names.PHRASES.get(f"{key} {following.removesuffix('s')}"):
            return _UNITS[name], 2
        if key in ("square", "sq") and (side := unit_named(following)):
            return Unit(f"{side.dimension}^2", side.size**2), 2
    if key and words.all[index].text[0] == "μ":
        key = f"u{key[1:]}"  # Its key would make "μg" a milligram.
    # In "5 $10 notes" the sign belongs to the next number.
    is_next_sign = currency_before(words, index + 1) and following[:1].isdigit()
    unit = None if is_next_sign else unit_named(key)
    return unit, int(unit is not None)


def _divisor(words: Words, index: int, is_length: bool) -> tuple[Unit | None, int]:
    """As in "mg/dL", "mg per kg" and "miles an hour"."""
    has_word = words.gap_before(index) in (" ", "-") and words.key(index) in ("per", "a", "an")
    if not has_word and words.gap_before(index) != "/":
        return None, 0
    if is_length and (time := _SPEED_TIMES.get(words.key(index + has_word))):
        return time, 1 + has_word
    unit, length = _simple_unit(words, index + has_word)
    return (unit, length + has_word) if unit and not unit.is_time else (None, 0)


def conversion(unit: Unit, to: Unit) -> float | None:
    """What to multiply by, or None between dimensions."""
    ratio = unit.size / to.size
    if unit.dimension == to.dimension:
        return ratio
    if size := unit_names.MEANINGS.get(unit.dimension, {}).get(to.dimension):
        return ratio * size
    size = unit_names.MEANINGS.get(to.dimension, {}).get(unit.dimension)
    return ratio / size if size else None
