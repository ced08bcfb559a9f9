"""Judge the figures of one claim against the source sentences that bear on it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from halluc.entities.figures import cues
from halluc.entities.figures.cells import find_wrong_cell
from halluc.entities.figures.changes import change_word, changes
from halluc.entities.figures.claim import Claim
from halluc.entities.figures.date_spans import spans
from halluc.entities.figures.derivations import judge
from halluc.entities.figures.doses import find_wrong_dose
from halluc.entities.figures.earlier_levels import earlier_levels
from halluc.entities.figures.end_dates import judge_end_date
from halluc.entities.figures.mismatches import find_mismatch
from halluc.entities.figures.moments import moments_in
from halluc.entities.figures.rates import rates
from halluc.entities.figures.sentences import Figure
from halluc.entities.figures.shares import shares
from halluc.entities.figures.totals import sums
from halluc.entities.figures.verdict import Finding
from halluc.text.spans import Span

__all__ = ["Finding", "examine"]

# A sentence with more is a list, in which some sum would fit any figure.
_MOST_CLAIMED = 24


def examine(claim: str, figures: Sequence[Span], evidence: Sequence[str]) -> list[Finding | None]:
    """One for each span of the claim. None is no opinion. The most telling evidence comes first."""
    read = Claim(claim, evidence)
    if len(read.sentence.values.amounts) > _MOST_CLAIMED:
        return [None for _ in figures]
    return [max(_findings(read, span), key=lambda f: f.is_wrong, default=None) for span in figures]


def _findings(claim: Claim, span: Span) -> Iterator[Finding]:
    """A span may hold several figures, or a part of one."""
    words = claim.sentence.words
    for figure in claim.sentence.figures:
        period = figure.amount.period
        if figure.span.touches(span):
            if finding := _judge_figure(claim, figure):
                yield _fitted(finding, words.prose, figure.span, span)
        elif period and words.span(period.words).touches(span):
            finding = _judge_figure(claim, figure)
            # Only a fault in the period leaves the figure itself with nothing to correct.
            if finding and finding.is_wrong and finding.correction is None:
                yield finding
    for year in (year for year in claim.sentence.years if year.span.touches(span)):
        if finding := find_wrong_cell(claim, year, claim.mentions_of(year)):
            yield _fitted(finding, words.prose, year.span, span)
    for moment in moments_in(claim.sentence):
        place = words.span(moment.words)
        if place.touches(span) and (finding := judge_end_date(claim, moment)):
            yield _fitted(finding, words.prose, place, span)


def _judge_figure(claim: Claim, figure: Figure) -> Finding | None:
    mentions, is_stated = claim.mentions_of(figure), claim.is_stated(figure)
    if is_stated:
        fault = find_wrong_cell(claim, figure, mentions) or find_wrong_dose(claim, figure)
        # The same number may stand in the evidence for something else.
        is_beside_the_point = mentions and not any(
            claim.is_about(mention.sentence) and mention.is_like(figure) for mention in mentions
        )
        if not (fault or is_beside_the_point):
            return None
    else:
        fault = find_mismatch(claim, figure)
    # "Total less hardware" equals the row for software, and is no excuse for taking that row.
    if figure.is_in_range or (fault and not _is_worded_as_derived(figure)):
        return fault
    kinds = (changes, earlier_levels, sums, shares, rates, spans)
    worked_out = judge(figure, chain.from_iterable(kind(claim, figure) for kind in kinds))
    if worked_out and not worked_out.is_wrong:
        return worked_out
    return fault if is_stated else fault or worked_out or find_wrong_dose(claim, figure)


def _is_worded_as_derived(figure: Figure) -> bool:
    is_cued = figure.sentence.has(cues.TOTALS | cues.AVERAGES | cues.SHARES, figure.clause)
    is_measure = figure.unit is not None and (figure.unit.is_time or figure.after[0] == "of")
    return is_cued or is_measure or bool(change_word(figure) or figure.amount.period)


def _fitted(finding: Finding, claim: str, figure: Span, span: Span) -> Finding:
    """Turn a correction of the figure into one of the span, if that alone can make it."""
    if finding.correction is None:
        return finding
    mended = claim[: figure.start] + finding.correction + claim[figure.end :]
    head, tail = claim[: span.start], claim[span.end :]
    fits = mended.startswith(head) and mended.endswith(tail)
    return replace(
        finding, correction=mended[len(head) : len(mended) - len(tail)] or None if fits else None
    )
