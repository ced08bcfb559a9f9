"""Prices times counts, amounts for each, and the same rate over another period."""

import math
from collections.abc import Iterator
from itertools import permutations

from halluc.entities.figures import cues
from halluc.entities.figures.claim import Claim
from halluc.entities.figures.derivations import Derivation, derive
from halluc.entities.figures.doses import are_of_other_drugs
from halluc.entities.figures.operands import size_of
from halluc.entities.figures.sentences import Figure
from halluc.entities.figures.wording import significant_digits
from halluc.entities.matches.periods import Period
from halluc.entities.matches.units import DAYS, PERCENT
from halluc.text.words import stem_of

_PRICE_COLUMNS = {"price", "rate", "each", "unit"}
# A figure further than this from the result is of something else.
_WIDEST_RATIO = 2.0
# Some product or quotient would fit any count this small.
_LARGEST_SMALL_COUNT = 12


def rates(claim: Claim, figure: Figure) -> Iterator[Derivation]:
    is_small_count = figure.unit is None and figure.value <= _LARGEST_SMALL_COUNT
    if is_small_count or (figure.unit and figure.unit.is_time and not figure.amount.period):
        return
    like = [s for s in claim.operands if s.is_like(figure) and not are_of_other_drugs(figure, s)]
    for amount in like:
        period = amount.amount.period
        if period and figure.amount.period and claim.bears_on(amount):
            yield from _over_period(claim, figure, amount, period, figure.amount.period)
    for amount, other in permutations(claim.operands, 2):
        if (
            amount in like
            and figure.value not in (amount.value, other.value)
            and _belong_together(claim, amount, other)
        ):
            yield from _with_other(claim, figure, amount, other)


def _belong_together(claim: Claim, amount: Figure, other: Figure) -> bool:
    if amount.sentence is other.sentence:
        return claim.bears_on(amount) or other in claim.quoted
    if other.unit == PERCENT:
        return claim.bears_on(other) and bool(amount.sentence.terms & other.sentence.terms)
    is_tied = other in claim.quoted or _each_of(amount) in other.amount.nouns
    is_term = amount.amount.period and other.sentence.has(cues.LASTING)
    is_relevant = claim.bears_on(amount) or claim.bears_on(other)
    return bool(is_tied or is_term) and is_relevant


def _with_other(
    claim: Claim, figure: Figure, amount: Figure, other: Figure
) -> Iterator[Derivation]:
    period, days = amount.amount.period, other.value_in(DAYS)
    is_each = _each_of(figure) is not None or claim.sentence.has(cues.AVERAGES)
    if other.unit is None and other.value > 1:
        each = _each_of(amount)
        if each is not None and each != _each_of(figure):
            yield _product(claim, figure, amount, other)
        elif each is None and is_each:
            yield _quotient(claim, figure, amount, other)
    elif days and period and not figure.amount.period:
        count = _whole_if_near(days / period.days)
        statement = f"{amount.text} {period.text} for {other.text} is a total of {figure.phrase}."
        is_meant = other in claim.quoted and claim.sentence.has(cues.TOTALS, figure.clause)
        yield _scaled(
            figure,
            amount,
            count,
            statement,
            is_meant and _is_about(claim, figure, amount, other),
            other,
        )
    elif days and figure.amount.period and not period:
        share = 1 / _whole_if_near(days / figure.amount.period.days)
        statement = f"{amount.text} in {other.text} is {figure.phrase} {figure.amount.period.text}."
        yield _scaled(figure, amount, share, statement, False, other)
    elif (
        other.unit == PERCENT != amount.unit
        and significant_digits(figure) + (other in claim.quoted) > 1
    ):
        yield from _with_percentage(figure, amount, other)


def _with_percentage(figure: Figure, amount: Figure, percent: Figure) -> Iterator[Derivation]:
    size, operands = size_of(amount, figure) / 100, (amount, percent)
    part = f"{percent.text} of {amount.text}"
    if percent.after[0] == "of" or percent.sentence is amount.sentence:
        yield derive(lambda a, b: a * size * b, operands, part, f"{part} is {figure.phrase}.")
    if percent.sentence.has(cues.RISES, percent.clause):
        more = f"{amount.text} plus {percent.text}"
        yield derive(
            lambda a, b: a * size * (100 + b), operands, more, f"{more} is {figure.phrase}."
        )
    if percent.sentence.has(cues.FALLS | {"discount", "off"}, percent.clause):
        less = f"{amount.text} less {percent.text}"
        yield derive(
            lambda a, b: a * size * (100 - b), operands, less, f"{less} is {figure.phrase}."
        )


def _each_of(figure: Figure) -> str | None:
    """The "seat" of "$40 per seat", or "" for "$40 each"."""
    after = figure.after
    if after[0] in ("each", "apiece") or _PRICE_COLUMNS.intersection(figure.column):
        return ""
    is_slash = figure.sentence.words.gap_before(figure.words.stop) == "/"
    noun = after[0] if is_slash else after[1] if after[0] in ("per", "a", "an") else ""
    period = figure.amount.period
    if not noun.isalpha() or (period and noun in period.text.lower().split()):
        return "" if cues.EACH.intersection(figure.before) else None
    return stem_of(noun)


def _product(claim: Claim, figure: Figure, price: Figure, count: Figure) -> Derivation:
    size = size_of(price, figure)
    is_counted = _each_of(price) in count.amount.nouns or (
        _each_of(price) == "" and price.sentence is count.sentence
    )
    is_meant = (
        is_counted
        and (count in claim.quoted or claim.sentence.has(cues.TOTALS, figure.clause))
        and _each_of(figure) is None
        and _have_one_period(figure, price)
        and _is_near(figure, price.value * size * count.value)
        and _is_about(claim, figure, price, count)
    )
    statement = f"{count.phrase} at {price.text} each come to {figure.phrase}."
    working = f"{count.text} x {price.text}"
    return derive(lambda a, b: a * size * b, (price, count), working, statement, is_meant)


def _quotient(claim: Claim, figure: Figure, total: Figure, count: Figure) -> Derivation:
    size, each = size_of(total, figure), _each_of(figure) or ""
    is_meant = (
        total.sentence is count.sentence
        and len(total.sentence.figures) == 2
        and _have_one_period(figure, total)
        and _is_near(figure, total.value * size / count.value)
        and claim.speaks_only_of(figure.words, [total.sentence], aside=("person", "head", each))
    )
    statement = f"{total.phrase} shared among {count.phrase} is {figure.phrase} each."
    working = f"{total.text} / {count.text}"
    return derive(lambda a, b: a * size / b, (total, count), working, statement, is_meant)


def _over_period(
    claim: Claim, figure: Figure, amount: Figure, stated: Period, claimed: Period
) -> Iterator[Derivation]:
    if stated.agrees_with(claimed):
        return
    ratio = claimed.days / stated.days
    factor = _whole_if_near(ratio) if ratio > 1 else 1 / _whole_if_near(1 / ratio)
    is_meant = figure.value != amount.value and _is_about(claim, figure, amount)
    statement = f"{amount.text} {stated.text} is {figure.phrase} {claimed.text}."
    yield _scaled(figure, amount, factor, statement, is_meant)


def _scaled(
    figure: Figure, amount: Figure, factor: float, statement: str, is_meant: bool, *also: Figure
) -> Derivation:
    size = size_of(amount, figure) * factor
    working = (
        f"{amount.text} x {factor:,.6g}" if factor >= 1 else f"{amount.text} / {1 / factor:,.6g}"
    )
    # A year has no whole count of weeks, and interest compounds.
    is_exact = max(factor, 1 / factor) in (2, 3, 4, 6, 7, 60) or max(factor, 1 / factor) % 12 == 0
    is_meant = (
        is_meant and is_exact and figure.unit != PERCENT and _is_near(figure, amount.value * size)
    )
    return derive(lambda a, *_: a * size, (amount, *also), working, statement, is_meant)


def _is_about(claim: Claim, figure: Figure, *operands: Figure) -> bool:
    period = figure.amount.period.text.lower().split() if figure.amount.period else []
    return claim.speaks_only_of(figure.words, [o.sentence for o in operands], map(stem_of, period))


def _have_one_period(one: Figure, other: Figure) -> bool:
    first, second = one.amount.period, other.amount.period
    return first.agrees_with(second) if first and second else first == second


def _is_near(figure: Figure, value: float) -> bool:
    return value / _WIDEST_RATIO < figure.value < value * _WIDEST_RATIO


def _whole_if_near(count: float) -> float:
    """A year is 52 weeks, and a month 30 days."""
    return round(count) if math.isclose(count, round(count), rel_tol=0.02) else count
