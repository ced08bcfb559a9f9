"""The words at fault in a claim, and the sentences that bear most on it."""

import re
from collections.abc import Iterable

from halluc.claims.readings import Reading
from halluc.text.premises.index import Premise
from halluc.text.premises.snippets import Snippet
from halluc.text.spans import Span

# In log-odds: a token is marked from this blame up, if it is this close to the most blamed one.
_LEAST_MARKED, _MOST_BEHIND = -2.0, 1.5
_WORD = re.compile(r"[$£€]?\w+(?:[-'.,:]\w+)*%?")
_MOST_SENTENCES = 3
# A further sentence must add this share of what the first one gave.
_RUNNER_UP_SHARE = 0.3


def words_at_fault(reading: Reading, prose: str) -> list[Span]:
    blames = reading.blames
    bar = max([_LEAST_MARKED, *(blame - _MOST_BEHIND for _, blame in blames)])
    marked = [span for span, blame in blames if blame >= bar]
    whole = reading.hypothesis.span
    words = (Span(*word.span()) for word in _WORD.finditer(prose, whole.start, whole.end))
    return [word for word in words if any(map(word.touches, marked))]


def merged(spans: Iterable[Span], prose: str) -> list[Span]:
    """In order, with neighbouring words as one stretch."""
    stretches: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        if stretches and not prose[stretches[-1].end : span.start].strip(" ,"):
            stretches[-1] = Span(stretches[-1].start, max(span.end, stretches[-1].end))
        else:
            stretches.append(Span(span.start, span.end))
    return stretches


def telling_snippets(premise: Premise) -> list[Snippet]:
    """Empty if no sentence shares a word with the claim."""
    ranked = list(zip(premise.snippets, premise.gains, strict=True))[:_MOST_SENTENCES]
    return [s for s, gain in ranked if gain > 0 and gain >= _RUNNER_UP_SHARE * premise.gains[0]]
