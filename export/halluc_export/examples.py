"""Make training examples from pairs, with the runtime's own cleaning and clozes."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from halluc.clozes import ClozeMaker, Query, posterior_query
from halluc.passages import Passages
from halluc.profiles import Profile
from halluc.prose import to_prose
from halluc.recognizer import Recognizer
from halluc.rows import Pair
from halluc.spans import Span
from halluc.tokens import Tokenizer
from halluc_export.recipes import Recipe


@dataclass(frozen=True)
class Example:
    document: str
    summary: str
    entities: tuple[Span, ...]


def find_examples(pairs: Sequence[Pair], recognizer: Recognizer) -> Iterator[Example]:
    """One for each pair with a document and an entity."""
    summaries = [to_prose(pair.summary).text for pair in pairs]
    for pair, summary, found in zip(pairs, summaries, recognizer.recognize(summaries), strict=True):
        if found and pair.document.strip():
            yield Example(pair.document, summary, tuple(found))


@dataclass(frozen=True)
class Masker:
    tokenizer: Tokenizer
    profile: Profile
    recipe: Recipe

    def queries(self, example: Example, rng: random.Random) -> list[Query]:
        passages = Passages(to_prose(example.document).text, self.tokenizer, self.profile)
        maker = ClozeMaker(passages, example.summary, self.tokenizer, self.profile)
        gaps = [gap for entity in example.entities for gap in _gaps(entity, example.summary, rng)]
        queries = []
        for gap in rng.sample(gaps, min(len(gaps), self.recipe.entities_per_pair)):
            cloze = maker.clozes(gap)[0]
            query = posterior_query(cloze, self.tokenizer, self.profile)
            rest = (*cloze.after, self.tokenizer.eos)
            if self.recipe.whole_summary_target:
                target = (*query.prefix[1:], *query.target, *rest)
                queries.append(replace(query, prefix=query.prefix[:1], target=target))
            else:
                queries.append(replace(query, target=(*query.target, rest[0])))
        return queries


def _gaps(entity: Span, summary: str, rng: random.Random) -> list[Span]:
    """People's names are scored both whole and word by word, so both are trained."""
    if entity.type != "PERSON" or rng.random() < 0.5:
        return [entity]
    words = re.compile(r"\S+").finditer(summary, entity.start, entity.end)
    return [Span(*word.span(), entity.type) for word in words]
