"""Read the conditional model's own choices for a gap: this entity, or another from the source?"""

import numpy as np

from halluc.observing import Observation
from halluc.support.matcher import OPENERS
from halluc.tokens import Tokenizer
from halluc.words import Words

_FLOOR = -12.0
_MOST_PLACES = 20


def own_and_rival_log_p(seen: Observation, tokenizer: Tokenizer) -> tuple[float, float]:
    """Of starting with any word of this entity's name, and of the best other name or number.

    A model that writes "Ingrid" where the summary has "Solberg" does not disagree with it.
    """
    matcher, scores = seen.reading.matcher, seen.posterior
    is_numeric = matcher.is_numeric(seen.span)
    # A number differs where its digits are, which may be after a sign or a month.
    position = int(scores.log_p.argmin()) if is_numeric else 0
    answer = [token for cloze in seen.clozes for token in cloze.answer]
    own_keys = _own_keys(seen, is_numeric)
    in_source = {token for passage in seen.clozes[0].passages for token in passage}
    own, rival = [float(scores.log_p[position])], _FLOOR
    for token, log_p in zip(scores.top_ids[position], scores.top_log_p[position], strict=True):
        text = tokenizer.text_of(token)
        words = Words(text.strip()).all
        if token == answer[position] or not words or words[0].key in OPENERS:
            continue
        word = words[0]
        if any(
            key == word.key or (not is_numeric and key.startswith(word.key)) for key in own_keys
        ):
            own.append(float(log_p))
        elif is_numeric:
            rival = (
                max(rival, float(log_p))
                if token in in_source and word.key not in ("and", "of", "in")
                else rival
            )
        elif word.is_capitalised and not word.is_function_word:
            rival = max(rival, float(log_p))
    return float(np.logaddexp.reduce(own)), rival


def _own_keys(seen: Observation, is_numeric: bool) -> set[str]:
    """The entity's words, and the rest of its name wherever the source mentions it."""
    matcher = seen.reading.matcher
    source = matcher.source.words
    keys = {matcher.summary.keys[index] for index in matcher.core(seen.span)}
    for place in seen.match.places[:_MOST_PLACES] if seen.match.overlap else ():
        start = place.start
        while (
            not is_numeric
            and place.start - start < 3
            and source.gap_before(start) == " "
            and source.all[start - 1].is_capitalised
        ):
            start -= 1
        keys.update(source.keys[start : place.stop])
    return keys
