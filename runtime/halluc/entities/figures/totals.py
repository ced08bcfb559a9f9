"""Sums of figures."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from halluc.entities.figures import cues
from halluc.entities.figures.changes import change_word
from halluc.entities.figures.claim import Claim
from halluc.entities.figures.derivations import Derivation, derive
from halluc.entities.figures.operands import in_time_order, like_pairs, size_of
from halluc.entities.figures.sentences import Figure, Sentence
from halluc.entities.figures.wording import last_place, significant_digits

_MOST_ADDENDS = 8
_TOTAL_REACH = 4


def sums(claim: Claim, figure: Figure) -> Iterator[Derivation]:
    is_cued = claim.sentence.has(cues.TOTALS, figure.clause)
    is_precise = significant_digits(figure) > 2
    for group in _whole_groups(claim, figure):
        nouns = {addend.amount.nouns[-1:] for addend in (*group, figure)}
        count_the_same = len(nouns) == 1 and figure.amount.nouns and not figure.unit
        are_quoted = set(group) <= set(claim.quoted) and figure.value >= 10
        if is_cued or is_precise or count_the_same or are_quoted:
            yield _sum(figure, group, _is_meant_as_sum(claim, figure, group))
    for pair in like_pairs(claim) if is_cued or significant_digits(figure) > 3 else ():
        if all(_may_be_addend(addend, figure) for addend in pair):
            yield _sum(figure, pair, False)
    for sentence in claim.evidence if figure.unit is None else ():
        if 2 <= len(sizes := _group_sizes(sentence)) <= _MOST_ADDENDS:
            yield _sum(figure, sizes, False)


def _group_sizes(sentence: Sentence) -> list[Figure]:
    """A study's arms, as in the headings "Drug (n=412)" and "Placebo (n=409)"."""
    words = sentence.words
    return [
        Figure(sentence, amount)
        for amount in sentence.values.amounts
        if words.key(amount.words.start - 1) == "n"
        and words.gap_before(amount.words.start).strip() == "="
        and amount.readings[0].value > 0
        and amount.readings[0].unit is None
    ]


def _may_be_addend(stated: Figure, total: Figure) -> bool:
    return last_place(total) <= (stated.value_in(total.unit) or 0) < total.value


def _whole_groups(claim: Claim, figure: Figure) -> Iterator[list[Figure]]:
    """All the figures of its kind in the claim, in a sentence, in a column, or in named rows."""
    groups: dict[object, list[Figure]] = defaultdict(list)
    for stated in claim.operands:
        sentence = stated.sentence
        if not stated.is_like(figure):
            continue
        if stated in claim.quoted:
            groups["quoted"].append(stated)
        if claim.bears_on(stated):
            groups[sentence].append(stated)
        if stated.column and not sentence.is_total_row:
            groups[stated.column].append(stated)
            if claim.is_about(sentence):
                groups[stated.column, "named"].append(stated)
    sized = (group for group in groups.values() if 2 <= len(group) <= _MOST_ADDENDS)
    return (group for group in sized if all(_may_be_addend(addend, figure) for addend in group))


def _is_meant_as_sum(claim: Claim, figure: Figure, group: Sequence[Figure]) -> bool:
    words = figure.words
    near = range(words.start - _TOTAL_REACH, words.stop + _TOTAL_REACH)
    values = [addend.value * size_of(addend, figure) for addend in group]
    sentences = {addend.sentence for addend in group}
    if (
        not claim.sentence.has(cues.TOTALS, (i for i in near if i in figure.clause))
        or figure.value > 1.5 * sum(values)
        or any(sentence.has(cues.TOTALS | {"including"}) for sentence in sentences)
        or in_time_order(*group[:2])
        or change_word(figure)
    ):
        return False
    if set(group) == {quoted for quoted in claim.quoted if quoted.is_like(figure)}:
        return figure.value < sum(values) or not claim.sentence.has(cues.PARTS)
    return claim.speaks_only_of(words, sentences)


def _sum(figure: Figure, group: Sequence[Figure], is_meant: bool) -> Derivation:
    sizes, texts = [size_of(addend, figure) for addend in group], [addend.text for addend in group]
    return derive(
        lambda *values: sum(value * size for value, size in zip(values, sizes, strict=True)),
        group,
        " + ".join(texts),
        f"{', '.join(texts[:-1])} and {texts[-1]} make a total of {figure.phrase}.",
        is_meant,
    )
