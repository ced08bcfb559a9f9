"""The source's own number, with another unit, scale, currency, period or sign."""

import math
import re

from halluc.entities.figures.changes import change_word
from halluc.entities.figures.claim import Claim
from halluc.entities.figures.doses import are_of_other_drugs
from halluc.entities.figures.sentences import Figure
from halluc.entities.figures.verdict import Finding
from halluc.entities.figures.wording import significant_digits
from halluc.entities.matches.amount_comparison import periods_differ
from halluc.entities.matches.units import PERCENT, POINTS, TEMPERATURES, Unit, unit_named

_RATE_REACH = 8
_BELOW_ZERO = frozenset(("zero", "freezing", "negative"))
_CONCENTRATION = re.compile(r"/[dm]?[lL]\b")


def find_mismatch(claim: Claim, figure: Figure) -> Finding | None:
    """For a figure that the evidence does not state."""
    for stated in claim.stated:
        if not _are_about_one_thing(figure, stated) or are_of_other_drugs(figure, stated):
            continue
        evidence = (stated.sentence.number,)
        value = stated.value_in(figure.unit)
        if value is not None and math.isclose(value, figure.value):
            ours, theirs = figure.amount.period, stated.amount.period
            if ours and theirs and periods_differ(figure.amount, stated.amount):
                reason = f"The source gives {stated.phrase} {theirs.text}, not {ours.text}."
                return Finding(True, reason, evidence)
        elif _has_other_scale(figure, stated) or _has_other_unit(figure, stated):
            reason = f"The source gives {stated.text}, not {figure.text}."
            return Finding(True, reason, evidence, stated.text)
        elif _is_across_zero(figure, stated):
            reason = f"The source gives {_signed(stated)}, not {_signed(figure)}."
            return Finding(True, reason, evidence, _signed(stated) if stated.value < 0 else None)
    return None


def _is_across_zero(figure: Figure, stated: Figure) -> bool:
    """Only of temperatures. Elsewhere, words such as "loss" and "fell" often stand for the sign."""
    is_temperature = figure.unit == stated.unit and figure.unit in TEMPERATURES.values()
    has_sign_in_words = any(one.sentence.has(_BELOW_ZERO) for one in (figure, stated))
    is_opposite = figure.value == -stated.value and not change_word(figure)
    return is_temperature and is_opposite and not has_sign_in_words


def _signed(figure: Figure) -> str:
    return "-" * (figure.value < 0) + figure.text


def _are_about_one_thing(figure: Figure, stated: Figure) -> bool:
    """The commoner the number, the more words they must share."""
    shared = figure.sentence.terms & stated.sentence.terms
    unit = figure.unit
    is_common = unit is None or unit.is_time or unit.is_money
    digits = significant_digits(figure)
    if is_common and digits < 2:
        near = figure.sentence.terms_in(figure.clause) & stated.sentence.terms_in(stated.clause)
        return len(near) >= (2 if unit and unit.is_time else 1)
    return bool(shared) or digits > 2


def _has_other_scale(figure: Figure, stated: Figure) -> bool:
    """A bare number in the source may have its scale in a heading, so it tells nothing."""
    ours, theirs = _scale_of(figure), _scale_of(stated)
    has_nouns = not set(figure.amount.nouns).isdisjoint(stated.amount.nouns)
    is_alike = figure.unit == stated.unit and (figure.unit is not None or has_nouns or ours > 1)
    is_scaled = theirs > 1 and (ours > 1 or not figure.sentence.cells)
    is_same_number = math.isclose(figure.value / ours, stated.value / theirs)
    # The "$4" of "$4 rising to $5 million".
    borrows = ours == 1 and any(other.amount.scale > 1 for other in figure.sentence.figures)
    return is_alike and is_scaled and ours != theirs and is_same_number and not borrows


def _scale_of(figure: Figure) -> float:
    """Also of "two million" and "240,000"."""
    if figure.amount.scale > 1:
        return figure.amount.scale
    return next(
        (scale for scale in (1e12, 1e9, 1e6, 1e3) if figure.value and figure.value % scale == 0),
        1.0,
    )


def _has_other_unit(figure: Figure, stated: Figure) -> bool:
    ours, theirs = figure.unit, stated.unit
    if ours is None or theirs is None or not math.isclose(abs(figure.value), abs(stated.value)):
        return False
    is_unread_rate = any(
        "/" in rate.dimension and "/" not in unit.dimension and _may_go_on(plain)
        for rate, unit, plain in ((ours, theirs, stated), (theirs, ours, figure))
    )
    # A laboratory marks a low result "L".
    is_low_mark = stated.text.endswith(" L") and bool(_CONCENTRATION.search(figure.text))
    is_other = ours != theirs and _family(ours) == _family(theirs)
    return is_other and not is_unread_rate and not is_low_mark


def _may_go_on(figure: Figure) -> bool:
    """As in "2 ounces of it for each gallon" and "60 miles in an hour"."""
    words, rest = figure.sentence.words, range(figure.words.stop, figure.clause.stop)
    return any(unit_named(words.keys[index]) for index in rest[:_RATE_REACH])


def _family(unit: Unit) -> str:
    """Units that get mistaken for each other."""
    if unit.is_money or unit.dimension == "pounds":
        return "money"
    if unit.dimension in (PERCENT.dimension, POINTS.dimension):
        return "ratio"
    return "time" if unit.is_time else "measure"
