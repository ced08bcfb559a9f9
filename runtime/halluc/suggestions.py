"""Entities from the source that fit a flagged entity's place clearly better."""

import math
from collections.abc import Iterator
from dataclasses import replace

from halluc.evidence import excerpt, likest_sentences
from halluc.observing import Observation, Observer
from halluc.result import Suggestion
from halluc.support.matcher import Matcher, are_alike
from halluc.words import key_of

_LIKEST_SENTENCES = 3
_MOST_CANDIDATES = 8
_MOST_SUGGESTIONS = 3
_LEAST_LOG_POSTERIOR = math.log(0.003)
_LEAST_LOG_ADVANTAGE = math.log(5)
_MOST_LOG_BEHIND = math.log(20)


def suggest(seen: Observation, observer: Observer) -> tuple[Suggestion, ...]:
    if len(seen.clozes) > 1:
        return ()
    [cloze], tokenizer = seen.clozes, observer.scorer.tokenizer
    space = " " if tokenizer.text_of(cloze.answer[0]).startswith(" ") else ""
    texts = _candidates(seen, observer)
    # With the token after it, so that a mere beginning of the right name does not win.
    closing = (*cloze.after, tokenizer.eos)[0]
    clozes = [replace(cloze, answer=(*tokenizer.encode(space + t).ids, closing)) for t in texts]
    scored = zip(texts, observer.scorer.posteriors(clozes), strict=True)
    bar = max(_LEAST_LOG_POSTERIOR, seen.posterior.total + _LEAST_LOG_ADVANTAGE)
    better: list[Suggestion] = []
    for text, scores in sorted(scored, key=lambda entry: -entry[1].total):
        log_posterior = scores.total - float(scores.log_p[-1])
        is_new = not any(are_alike(text, other.text, seen.span.type) for other in better)
        if log_posterior >= bar and scores.log_p[-1] >= _LEAST_LOG_POSTERIOR and is_new:
            better.append(Suggestion(text, math.exp(log_posterior)))
            bar = max(bar, log_posterior - _MOST_LOG_BEHIND)
    return tuple(sorted(better, key=lambda s: -s.posterior)[:_MOST_SUGGESTIONS])


def _candidates(seen: Observation, observer: Observer) -> list[str]:
    """Entities of the same sort that start as one of the model's own top choices does."""
    reading, tokenizer = seen.reading, observer.scorer.tokenizer
    choices = [
        key_of(text)
        for token in seen.posterior.top_ids[0]
        if (text := tokenizer.text_of(token).strip())
    ]
    numbers = [*likest_sentences(seen, _LIKEST_SENTENCES), *_sentences_with(seen, choices)]
    source = reading.source.prose.text
    prose = " ".join(excerpt(seen, number).of(source) for number in dict.fromkeys(numbers))
    matcher = Matcher(reading.source.index, prose)
    is_numeric = reading.matcher.is_numeric(seen.span)
    ranks = {}
    for span in observer.find_entities(matcher) if prose else ():
        if matcher.is_numeric(span) == is_numeric:
            for text in _forms(span.of(prose), span.type):
                key = key_of(text.split()[0])
                rank = next((n for n, choice in enumerate(choices) if key.startswith(choice)), None)
                if rank is not None:
                    ranks[text] = rank
    own = seen.span.of(reading.summary.text)
    others = [text for text in ranks if not are_alike(text, own, seen.span.type)]
    return sorted(others, key=ranks.__getitem__)[:_MOST_CANDIDATES]


def _forms(text: str, kind: str | None) -> list[str]:
    """A summary may want a person's whole name, or either end of it."""
    words = text.split()
    return [text, words[0], words[-1]] if kind == "PERSON" else [text]


def _sentences_with(seen: Observation, choices: list[str]) -> Iterator[int]:
    """For each of the model's first few choices, the likest sentence with such a name or number."""
    words = seen.reading.source.index.words
    for choice in choices[: _LIKEST_SENTENCES + 1]:
        places = words.places.get(choice) or [
            place
            for key, found in words.places.items()
            if key.startswith(choice)
            for place in found
        ]
        named = [
            p
            for p in places
            if not words.all[p].text.islower() and not words.all[p].is_function_word
        ]
        if named:
            yield max(map(words.sentence_of, named), key=seen.context.likeness.__getitem__)
