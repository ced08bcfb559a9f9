"""Differences, changes in percent, and multiples."""

from collections.abc import Iterator

from halluc.entities.figures import cues
from halluc.entities.figures.claim import Claim
from halluc.entities.figures.derivations import Derivation, derive
from halluc.entities.figures.operands import in_time_order, like_pairs, size_of
from halluc.entities.figures.sentences import Figure
from halluc.entities.figures.wording import last_place, significant_digits
from halluc.entities.matches.units import PERCENT, POINTS

_LEVELS = ("to", "from", "at")
_RESTATED_REACH = 8


def change_word(figure: Figure) -> str | None:
    """The word that makes it a change and no level: "rose 4%", "a fall of $3", "9 fewer"."""
    before, after, sentence = figure.before, figure.after, figure.sentence
    if before[0] in _LEVELS:
        return None
    if before[0] == "by":
        earlier = reversed(sentence.words.keys[figure.clause.start : figure.words.start])
        return next((key for key in earlier if key in cues.CHANGES), None)
    beside = (before[1] if before[0] == "of" else before[0], after[0])
    is_made_up = before[0] == "up" and before[1] in ("made", "make", "makes", "making", "took")
    if not is_made_up and (word := next((key for key in beside if key in cues.CHANGES), None)):
        return word
    gap = sentence.words.gap_before(figure.words.start)
    if gap.endswith("+") or figure.value < 0:
        return "up" if figure.value > 0 else "down"
    # "By $10 million (25%)", and "by $10 million on the year, or 25%".
    reach = _RESTATED_REACH if before[0] == "or" else 2 if "(" in gap else -1
    previous = [f for f in sentence.figures if 0 <= figure.words.start - f.words.stop <= reach]
    is_restated = previous and figure.unit == PERCENT != previous[-1].unit
    return change_word(previous[-1]) if is_restated else None


def changes(claim: Claim, figure: Figure) -> Iterator[Derivation]:
    word = change_word(figure)
    is_hinted = claim.sentence.has(cues.CHANGES) and figure.before[0] not in _LEVELS
    is_multiple = figure.unit is None and figure.after[0] in ("times", "fold", "x")
    # The more digits a figure has, the less it needs a cue to rule out luck.
    digits_needed = 2 if is_hinted else 4 if figure.unit in (None, PERCENT) else 3
    if not (word or is_multiple or significant_digits(figure) >= digits_needed):
        return
    for pair in like_pairs(claim):
        low, high = sorted(pair, key=lambda operand: operand.value * size_of(operand, pair[0]))
        order = in_time_order(*pair)
        if (
            not (word or is_multiple or low.sentence is high.sentence or low.column)
            and significant_digits(figure) < 3
        ):
            continue
        is_meant = bool(
            word in cues.RISES | cues.FALLS and order and _is_meant(claim, figure, pair)
        )
        if is_multiple:
            yield _multiple(figure, low, high)
        elif figure.unit == PERCENT:
            # Between two percentages, "4%" is often said for four points.
            is_meant = is_meant and low.unit != PERCENT
            if order:
                yield _in_percent(figure, *order, is_meant, is_over_time=True)
            elif word:
                base, other = (high, low) if word in cues.FALLS else (low, high)
                yield _in_percent(figure, base, other, False, is_over_time=False)
        elif (low.value_in(figure.unit) or 0) >= last_place(figure) or (
            low.unit == PERCENT and _is_in_points(figure)
        ):
            yield _difference(figure, low, high, order, is_meant)


def _is_in_points(figure: Figure) -> bool:
    return bool(figure.value_in(POINTS)) or (
        figure.unit is None and figure.amount.nouns[:1] == ("point",)
    )


def _is_meant(claim: Claim, figure: Figure, pair: tuple[Figure, Figure]) -> bool:
    sentence = claim.sentence
    is_unreal = sentence.has(cues.UNREAL, (i for i in figure.clause if not sentence.time_at(i)))
    if is_unreal or (figure.amount.period and not pair[0].amount.period):
        return False
    like = [quoted for quoted in claim.quoted if quoted.is_like(pair[0])]
    rivals = [
        f
        for f in claim.sentence.figures
        if f != figure and f.unit == figure.unit and change_word(f)
    ]
    if (
        set(like) == set(pair)
        and not rivals
        and claim.subject_of(figure.words) <= _terms_between(claim, figure)
    ):
        return True
    times = {term for term in claim.sentence.terms if not term.isalpha()}
    sentences = [operand.sentence for operand in pair]
    has_its_times = not times.difference(*(sentence.terms for sentence in sentences))
    return has_its_times and claim.speaks_only_of(figure.words, sentences)


def _terms_between(claim: Claim, figure: Figure) -> frozenset[str]:
    """The subject of the claim's own "from A to B"."""
    bases = [f for f in claim.sentence.figures if f.before[0] == "from" and f != figure]
    return claim.subject_of(bases[0].words) if bases else frozenset()


def _difference(
    figure: Figure, low: Figure, high: Figure, order: tuple[Figure, Figure] | None, is_meant: bool
) -> Derivation:
    if low.unit == PERCENT:
        small = large = 1 / figure.unit.size if figure.unit else 1.0
    else:
        small, large = size_of(low, figure), size_of(high, figure)
    if order:
        kind = "rise" if order[0] == low else "fall"
        statement = _over_time(figure, *order, kind)
    else:
        statement = f"{high.phrase} is {figure.text} more than {low.text}."
    working = f"{high.text} - {low.text}"
    return derive(lambda a, b: a * large - b * small, (high, low), working, statement, is_meant)


def _in_percent(
    figure: Figure, base: Figure, other: Figure, is_meant: bool, is_over_time: bool
) -> Derivation:
    size = size_of(other, base)
    is_rise = other.value * size > base.value
    if is_over_time:
        kind = "rise" if is_rise else "fall"
        statement = _over_time(figure, base, other, kind)
    else:
        statement = (
            f"{other.text} is {figure.phrase} {'more' if is_rise else 'less'} than {base.text}."
        )
    high, low = (other, base) if is_rise else (base, other)
    working = f"({high.text} - {low.text}) / {base.text}"
    return derive(
        lambda a, b: 100 * abs(b * size / a - 1), (base, other), working, statement, is_meant
    )


def _over_time(figure: Figure, old: Figure, new: Figure, kind: str) -> str:
    subject = f"{name}: from" if (name := old.sentence.text_of(old.sentence.row_name)) else "From"
    return f"{subject} {old.phrase} to {new.phrase} is a {kind} of {figure.phrase}."


def _multiple(figure: Figure, low: Figure, high: Figure) -> Derivation:
    size, statement = size_of(high, low), f"{high.text} is {figure.text} times {low.text}."
    return derive(lambda a, b: a * size / b, (high, low), f"{high.text} / {low.text}", statement)
