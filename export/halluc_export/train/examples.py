"""Make training examples from pairs, with the runtime's own cleaning and clozes."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from halluc.files.rows.pairs import Pair
from halluc.jobs.fit.swaps import Stock, stock_of
from halluc.models.bart.clozes import Cloze, ClozeMaker, Query, posterior_query
from halluc.models.bart.passages import passages_of
from halluc.models.bart.tokenizer import Ids, Tokenizer
from halluc.models.bundle.profiles import Profile
from halluc.models.spacy_ner import Recognizer
from halluc.text.plain_text import to_prose
from halluc.text.premises.index import SHORT_WORDS, PremiseIndex
from halluc.text.sentences import split_sentences
from halluc.text.spans import Span
from halluc_export.train.distractors import Slot, distractors
from halluc_export.train.recipes import Recipe

_OTHER_SUMMARIES = 12


@dataclass(frozen=True)
class Example:
    document: str
    summary: str
    entities: tuple[Span, ...]
    # Entities to draw wrong answers from: the source's own, and those of other summaries.
    in_source: Stock = ()
    elsewhere: Stock = ()


@dataclass(frozen=True)
class Lesson:
    """One gap, with its true answer and wrong ones."""

    true: Query
    rivals: tuple[Query, ...] = ()

    @property
    def queries(self) -> tuple[Query, ...]:
        return self.true, *self.rivals


def find_examples(
    pairs: Sequence[Pair], recognizer: Recognizer, recipe: Recipe
) -> Iterator[Example]:
    """One for each pair with a document and an entity."""
    summaries = [to_prose(pair.summary).text for pair in pairs]
    found = list(recognizer.recognize(summaries))
    premises = [
        _premise(pair.document, summary) if recipe.contrast else ""
        for pair, summary in zip(pairs, summaries, strict=True)
    ]
    rng = random.Random(recipe.seed)
    for n, in_premise in enumerate(recognizer.recognize(premises)):
        if found[n] and pairs[n].document.strip():
            others = rng.choices(range(len(pairs)), k=_OTHER_SUMMARIES if recipe.contrast else 0)
            yield Example(
                pairs[n].document,
                summaries[n],
                tuple(found[n]),
                in_source=stock_of(premises[n], in_premise),
                elsewhere=[entry for o in others for entry in stock_of(summaries[o], found[o])],
            )


def _premise(document: str, summary: str) -> str:
    """A wrong answer from outside what the model reads could be told by its absence alone."""
    words = SHORT_WORDS * len(split_sentences(summary))
    return PremiseIndex([to_prose(document).text]).premise(summary, "", words).text


@dataclass(frozen=True)
class Masker:
    tokenizer: Tokenizer
    profile: Profile
    recipe: Recipe

    def lessons(self, example: Example, rng: random.Random) -> list[Lesson]:
        passages = passages_of(to_prose(example.document).text, self.tokenizer, self.profile)
        maker = ClozeMaker(passages, example.summary, self.tokenizer, self.profile)
        gaps = [gap for entity in example.entities for gap in _gaps(entity, example.summary, rng)]
        lessons = []
        for span, gap in rng.sample(gaps, min(len(gaps), self.recipe.entities_per_pair)):
            cloze = maker.clozes(span)[0]
            wrong = distractors(gap, example.in_source, example.elsewhere, rng)
            rivals = tuple(self._query(cloze.answered(text, self.tokenizer)) for text in wrong)
            lessons.append(Lesson(self._query(cloze), rivals))
        return lessons

    def _query(self, cloze: Cloze) -> Query:
        query = posterior_query(cloze, self.tokenizer, self.profile)
        if not self.recipe.whole_summary_target:
            return query
        target: Ids = (*query.prefix[1:], *cloze.answer, *cloze.after, self.tokenizer.eos)
        return replace(query, prefix=query.prefix[:1], target=target)


def _gaps(entity: Span, summary: str, rng: random.Random) -> list[tuple[Span, Slot]]:
    """People's names are scored both whole and word by word, so both are trained."""
    whole = entity.of(summary)
    words = list(re.compile(r"\S+").finditer(summary, entity.start, entity.end))
    if entity.type != "PERSON" or len(words) == 1 or rng.random() < 0.5:
        return [(entity, Slot(whole, entity.type, None))]
    return [
        (Span(*word.span(), entity.type), Slot(whole, entity.type, -1 if number else 0))
        for number, word in enumerate(words)
    ]
