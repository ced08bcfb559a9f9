"""What a figure was before a change that the evidence states."""

from collections.abc import Iterator

from halluc.entities.figures import cues
from halluc.entities.figures.changes import change_word
from halluc.entities.figures.claim import Claim
from halluc.entities.figures.derivations import Derivation, derive
from halluc.entities.figures.operands import size_of
from halluc.entities.figures.sentences import Figure
from halluc.entities.matches.units import PERCENT, POINTS

_MOST_WORDS_BETWEEN = 3


def earlier_levels(claim: Claim, figure: Figure) -> Iterator[Derivation]:
    """The 40 of "rose 25% to 50", or of "was 50, up 10"."""
    if change_word(figure) or not (figure.before[0] == "from" or claim.sentence.has(cues.PAST)):
        return
    for level in claim.operands:
        if level.is_like(figure) and claim.bears_on(level) and not change_word(level):
            for change in level.sentence.figures:
                if _is_change_to(level, change) and (found := _before(figure, level, change)):
                    yield found


def _is_change_to(level: Figure, change: Figure) -> bool:
    word = change_word(change)
    if change.words.stop <= level.words.start:
        between, is_linked = level.words.start - change.words.stop, level.before[0] == "to"
    else:
        between, is_linked = change.words.start - level.words.stop, level.before[0] != "from"
    return is_linked and between <= _MOST_WORDS_BETWEEN and word in cues.RISES | cues.FALLS


def _before(figure: Figure, level: Figure, change: Figure) -> Derivation | None:
    sign, size = (1 if change_word(change) in cues.RISES else -1), size_of(level, figure)
    plus, minus = ("+", "-") if sign > 0 else ("-", "+")
    statement = f"Before that change to {level.phrase}, it was {figure.phrase}."
    step = change.value_in(POINTS if level.unit == PERCENT else level.unit)
    if step:
        factor, working = abs(step) / change.value, f"{level.text} {minus} {change.text}"
        return derive(
            lambda a, b: (a - sign * b * factor) * size, (level, change), working, statement
        )
    if change.unit == PERCENT != level.unit and sign * abs(change.value) > -100:
        working = f"{level.text} / (100% {plus} {change.text})"
        return derive(
            lambda a, b: a * size / (1 + sign * abs(b) / 100), (level, change), working, statement
        )
    return None
