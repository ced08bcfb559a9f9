"""Word each statement of a summary as the model will read it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from halluc.text.premises.snippets import cut_to_length
from halluc.text.prepared_pair import PreparedPair
from halluc.text.spans import Span
from halluc.text.statements import Statement

# A longer statement is read piece by piece.
_LONGEST_CHARACTERS = 450
_SHORT_ANSWER_WORDS = 6
_YES_OR_NO = re.compile(r"(?:yes|no)\W*(?:(?:it|they|he|she|you|there)\b[\w' ]{0,12}\W*)?", re.I)


@dataclass(frozen=True)
class Hypothesis:
    statement: Statement
    # The statement, or a piece of a long one.
    span: Span
    text: str
    # For each character of `text`, its offset in the summary's prose. -1 within the question.
    offsets: tuple[int, ...]
    # What came before, which helps to find the evidence for "he" or "it".
    context: str
    # Sentences to add to the premise, each after a space: a sum's working, and defined terms.
    hints: str = ""
    definitions: str = ""

    @property
    def notes(self) -> str:
        return self.hints + self.definitions

    def in_prose(self, span: Span) -> Span | None:
        """Where a stretch of `text` stands in the summary. None within the question."""
        places = range(span.start, span.end)
        own = [self.offsets[n] for n in places if self.offsets[n] >= 0 and self.text[n] != " "]
        return Span(own[0], own[-1] + 1) if own else None

    def edited(self, edits: Sequence[tuple[Span, str]]) -> "Hypothesis":
        """With other words in place of these stretches of the summary's prose."""
        text, offsets = [], []
        for character, at in zip(self.text, self.offsets, strict=True):
            edit = next(((s, words) for s, words in edits if s.start <= at < s.end), None)
            words = character if edit is None else edit[1] * (at == edit[0].start)
            text.append(words)
            offsets += [at] * len(words)
        return replace(self, text="".join(text), offsets=tuple(offsets))


def find_hypotheses(pair: PreparedPair) -> Iterator[Hypothesis]:
    prose, question = pair.summary.text, pair.question[-_LONGEST_CHARACTERS:]
    context, is_first = question, True
    for statement in pair.statements:
        if statement.skip_reason:
            continue
        for piece in cut_to_length(prose, statement.span, _LONGEST_CHARACTERS):
            hidden = {
                at
                for aside in statement.asides
                if aside.touches(piece)
                for at in range(aside.start - (prose[aside.start - 1] == " "), aside.end)
            }
            kept = [at for at in range(piece.start, piece.end) if at not in hidden]
            text = "".join(prose[at] for at in kept)
            lead = as_lead(question) if question and is_first and _is_short_answer(text) else ""
            yield Hypothesis(statement, piece, lead + text, (*[-1] * len(lead), *kept), context)
            context, is_first = text, False


def as_lead(question: str) -> str:
    return f"{question.rstrip('?.')}? "


def _is_short_answer(text: str) -> bool:
    return len(text.split()) <= _SHORT_ANSWER_WORDS or bool(_YES_OR_NO.fullmatch(text))
