"""Cut a source into the pieces from which premises are built."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from halluc.text.premises.lists import Item
from halluc.text.sentences import split_sentences
from halluc.text.spans import Span

_LONGEST_SNIPPET = 400
_LONGEST_LEAD, _LONGEST_REPEATED_LEAD = 160, 60
_SPEAKER = re.compile(r"[A-Za-z][\w.'()-]*(?: [\w.'()-]+){0,3} ?: ")
# A turn in a transcript that is lower-cased, which the sentence splitter does not see.
_LOWER_CASE_TURN = re.compile(r"(?<=[.!?] )(?=[a-z][\w'-]*(?: [a-z][\w'-]*){0,2} ?: )")
_ANOTHER_CELL = re.compile(r"; [^;:]{1,40}: ")
_BREAKS = (". ", "; ", ", ", " ")


@dataclass(frozen=True)
class Snippet:
    source: int
    # In that source's prose.
    span: Span
    text: str
    # "Name: " where it goes on with a speaker's turn, or what leads in to its list.
    lead: str
    # Whether the lead is needed even right after the snippet before.
    repeats_lead: bool = False


def find_snippets(source: int, prose: str, items: Iterable[Item] = ()) -> Iterator[Snippet]:
    spans = [
        piece
        for sentence in split_sentences(prose)
        for turn in _turns(prose, sentence)
        for piece in cut_to_length(prose, turn, _LONGEST_SNIPPET)
    ]
    texts = [span.of(prose) for span in spans]
    labels = [found[0] if (found := _SPEAKER.match(text)) else "" for text in texts]
    counts, speaker, leads = Counter(labels), "", _list_leads(prose, spans, items)
    for span, text, label in zip(spans, texts, labels, strict=True):
        if lead := leads.get(span):
            yield Snippet(source, span, text, lead, len(lead) <= _LONGEST_REPEATED_LEAD)
        else:
            yield Snippet(source, span, text, "" if label else speaker)
        if label:
            is_field = _ANOTHER_CELL.search(text) or text[len(label) :].rstrip(".").isdigit()
            speaker = label if counts[label] > 1 and not is_field else ""


def _list_leads(prose: str, spans: Sequence[Span], items: Iterable[Item]) -> dict[Span, str]:
    """For the first snippet of each item."""
    starts, leads = [span.start for span in spans], {}
    for item in items:
        first, leading = (
            bisect_left(starts, item.span.start),
            bisect_left(starts, item.lead_end) - 1,
        )
        if leading >= 0 and first < len(spans) and starts[first] < item.span.end:
            lead = prose[starts[leading] : item.lead_end].rstrip(" .:")
            if 0 < len(lead) <= _LONGEST_LEAD:
                leads[spans[first]] = f"{lead}: "
    return leads


def cut_to_length(prose: str, span: Span, longest: int) -> Iterator[Span]:
    """Pieces of about one length, cut at the strongest mark in reach. Nothing is left out."""
    start = span.start
    while (left := span.end - start) > longest:
        even = left // -(-left // longest)
        reach = start + even // 2, start + min(longest, even * 3 // 2)
        marks = (at + len(mark) for mark in _BREAKS if (at := prose.rfind(mark, *reach)) >= 0)
        cut = next(marks, start + even)
        yield Span(start, cut - (prose[cut - 1] == " "))
        start = cut
    yield Span(start, span.end)


def _turns(prose: str, sentence: Span) -> Iterator[Span]:
    start = sentence.start
    for turn in _LOWER_CASE_TURN.finditer(prose, start + 2, sentence.end):
        yield Span(start, turn.start() - 1)
        start = turn.start()
    yield Span(start, sentence.end)
