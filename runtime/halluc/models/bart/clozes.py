"""Turn each entity of a summary into a gap for the models to fill."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from itertools import pairwise

from halluc.models.bart.passages import Passages
from halluc.models.bart.tokenizer import Ids, Tokenizer
from halluc.models.bundle.profiles import Profile
from halluc.text.spans import Span

# A longer entity is scored piece by piece, so that any span fits the model.
_MAX_GAP_TOKENS = 48


@dataclass(frozen=True)
class Cloze:
    before: Ids
    answer: Ids
    after: Ids
    passages: tuple[Ids, ...]
    answer_spans: tuple[Span, ...]

    def answered(self, text: str, tokenizer: Tokenizer) -> "Cloze":
        """The same gap, with another text in it."""
        space = " " if tokenizer.text_of(self.answer[0]).startswith(" ") else ""
        return replace(self, answer=tokenizer.encode(space + text).ids)


@dataclass(frozen=True)
class Query:
    """Asks for the probability of `target` after `prefix`, given the encoded sequences."""

    context: Ids
    sources: tuple[Ids, ...]
    prefix: Ids
    target: Ids


class ClozeMaker:
    """The clozes of one summary, given as prose."""

    def __init__(
        self, passages: Passages, summary: str, tokenizer: Tokenizer, profile: Profile
    ) -> None:
        self._summary = summary
        self._tokenizer = tokenizer
        self._profile = profile
        self._passages = passages
        self._tokens = tokenizer.encode(summary)
        self._cuts = self._tokens.sentence_cuts(summary)

    def clozes(self, entity: Span) -> list[Cloze]:
        later_pieces = self._tokens.covering(entity)[_MAX_GAP_TOKENS::_MAX_GAP_TOKENS]
        edges = sorted({entity.start, entity.end, *(self._tokens.starts[i] for i in later_pieces)})
        return [self._cloze(Span(start, end)) for start, end in pairwise(edges)]

    def _cloze(self, gap: Span) -> Cloze:
        around = self._window(self._tokens.covering(gap))
        window, topic = map(self._tokens.span, (around, self._topic(around)))
        # BART expects no space before a text's first word, so the window is tokenized afresh.
        context = window.of(self._summary).removeprefix(" ")
        offset = window.end - len(context)
        tokens = self._tokenizer.encode(context)
        answer = tokens.covering(Span(gap.start - offset, gap.end - offset))
        return Cloze(
            before=tokens.ids[: answer.start],
            answer=tokens.ids[answer.start : answer.stop],
            after=tokens.ids[answer.stop :],
            passages=self._passages(gap.of(self._summary), topic.of(self._summary)),
            answer_spans=tuple(
                Span(tokens.starts[i] + offset, tokens.ends[i] + offset) for i in answer
            ),
        )

    def _window(self, gap: range) -> range:
        """What the models read around the gap."""
        cuts, profile = self._cuts, self._profile
        first, last = bisect_right(cuts, gap.start) - 1, bisect_left(cuts, gap.stop)
        if cuts[last] - cuts[first] > profile.max_context_tokens:
            centred = gap.start - (profile.max_context_tokens - len(gap)) // 2
            start = max(cuts[first], min(centred, cuts[last] - profile.max_context_tokens))
            return range(start, start + profile.max_context_tokens)
        while first > 0 and cuts[last] - cuts[first - 1] <= profile.context_tokens:
            first -= 1
        while last + 1 < len(cuts) and cuts[last + 1] - cuts[first] <= profile.context_tokens:
            last += 1
        return range(cuts[first], cuts[last])

    def _topic(self, window: range) -> range:
        """What its passages are chosen by.

        Within a very long sentence it moves in steps, or each entity would need its own premise.
        """
        cuts, step = self._cuts, self._profile.max_context_tokens // 2
        first = cuts[bisect_right(cuts, window.start) - 1]
        last = cuts[bisect_left(cuts, window.stop)]
        start = window.start - (window.start - first) % step
        return range(start, min(last, start + 3 * step))


def prior_query(cloze: Cloze, tokenizer: Tokenizer) -> Query:
    masked = (tokenizer.bos, *cloze.before, tokenizer.mask, *cloze.after, tokenizer.eos)
    return Query(masked, (), (tokenizer.eos, tokenizer.bos, *cloze.before), cloze.answer)


def as_source(passage: Ids, tokenizer: Tokenizer) -> Ids:
    return tokenizer.bos, *passage, tokenizer.eos


def posterior_query(cloze: Cloze, tokenizer: Tokenizer, profile: Profile) -> Query:
    """The target ends with the token after the answer, so that the decoder reads all of it."""
    prior = prior_query(cloze, tokenizer)
    target = (*cloze.answer, (*cloze.after, tokenizer.eos)[0])
    if profile.joint_encoding:
        context = (*prior.context, *sum(cloze.passages, ()), tokenizer.eos)
        return Query(context, (), prior.prefix, target)
    sources = tuple(as_source(passage, tokenizer) for passage in cloze.passages)
    return Query(prior.context, sources, prior.prefix, target)
