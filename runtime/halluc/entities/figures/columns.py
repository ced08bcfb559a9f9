"""Which column of a row a claim means: last year's, this year's, or one that it names."""

from collections.abc import Sequence

from halluc.entities.figures import cues
from halluc.entities.figures.changes import change_word
from halluc.entities.figures.claim import Claim
from halluc.entities.figures.operands import time_of
from halluc.entities.figures.sentences import Figure

_LOOKS_BACK = cues.COMPARISONS | cues.PAST
# "Improved on 2024" compares, where "improved in 2024" dates.
_COMPARES = frozenset(("on", "over", "upon", "above", "below"))
_TURNS = cues.CHANGES | cues.PAST | {"without", "not", "no", "non", "other", "except", "outside"}
_LABEL_REACH = 3


def in_other_column(claim: Claim, figure: Figure, cell: Figure) -> Figure | None:
    """The cell of the same row that the claim means, if that is not `cell`."""
    row = cell.sentence
    siblings = [f for f in row.figures if f.column not in ((), cell.column) and f.is_like(cell)]
    is_named = not row.row_terms or not row.row_terms.isdisjoint(claim.names)
    if not is_named or figure.amount.is_year or change_word(figure):
        return None
    if not (own := time_of(cell)):
        return _named_instead(claim, figure, cell, siblings)
    dated = [f for f in siblings if len(time_of(f)) == len(own) and time_of(f) != own]
    times = _times_given(figure)
    if times is None or not dated:
        return None
    if named := [f for f in dated if set(time_of(f)) - set(own) <= times]:
        is_clear = len(named) == 1 and times.isdisjoint(set(own) - set(time_of(named[0])))
        return named[0] if is_clear else None
    # A figure given with no date is taken for the latest, where the table leads with that.
    latest = max(dated, key=time_of)
    leads = latest.words.start < cell.words.start and time_of(latest) > own
    is_given_too = any(
        latest in claim.mentions_of(other) and other.before[0] != "from"
        for other in claim.sentence.figures
    )
    return latest if leads and times <= set(time_of(latest)) and not is_given_too else None


def _times_given(figure: Figure) -> frozenset[str] | None:
    """Those right after it, or else before it. None where the claim may be looking back."""
    sentence = figure.sentence
    if trailing := _times_after(figure):
        return trailing
    before = range(figure.words.start)
    leading = frozenset(time for index in before if (time := sentence.time_at(index)))
    # What follows a comparison or a change is the other side of it.
    rest = range(figure.words.stop, len(sentence.words.all))
    turn = next((i for i in rest if sentence.has(cues.COMPARISONS | cues.CHANGES, [i])), rest.stop)
    own_rest = range(rest.start, turn)
    is_unsure = (
        sentence.has(_LOOKS_BACK, (*before, *own_rest))
        or any(map(sentence.time_at, own_rest))
        or (leading and sentence.has(_COMPARES, before))
        or (
            leading and any(f.words.start in before and f.is_like(figure) for f in sentence.figures)
        )
    )
    return None if is_unsure else leading


def _times_after(figure: Figure) -> frozenset[str]:
    sentence, times = figure.sentence, set()
    starts = {other.words.start for other in sentence.figures}
    for index in range(figure.words.stop, figure.clause.stop):
        if time := sentence.time_at(index):
            times.add(time)
        elif (
            index in starts
            or sentence.has(_LOOKS_BACK | _COMPARES | cues.CHANGES | {"to"}, [index])
            or sentence.terms_in([index]) - set(figure.amount.nouns)
        ):
            break
    return frozenset(times)


def _named_instead(
    claim: Claim, figure: Figure, cell: Figure, siblings: Sequence[Figure]
) -> Figure | None:
    """The label of another column stands with it, and its own is nowhere in the claim."""
    sentence, row, words = figure.sentence, cell.sentence, figure.words
    own = row.names_in(cell.label)
    near = range(words.start - _LABEL_REACH, _end_of_its_words(figure))
    said = sentence.names_in(index for index in figure.clause if index in near)
    named = [
        other
        for other in siblings
        if (label := row.names_in(other.label)) - own
        and label - own <= said
        and claim.names.isdisjoint(own - label)
    ]
    is_clear = len(named) == 1 and not sentence.has(cues.COMPARISONS, figure.clause)
    return named[0] if is_clear else None


def _end_of_its_words(figure: Figure) -> int:
    """It owns the rest of its clause, as in "5% of those on placebo", unless that turns away."""
    sentence, rest = figure.sentence, range(figure.words.stop, figure.clause.stop)
    has_next = any(other.words.start in rest for other in sentence.figures)
    return rest.start + 1 if has_next or sentence.has(_TURNS, rest) else rest.stop
