"""Give a lower-cased text its capitals back, since names are found by them."""

import re
from collections import Counter
from collections.abc import Iterable

from halluc.entities.candidates.vocabulary import Vocabulary
from halluc.text.stop_words import STOP_WORDS

_WORD = re.compile(r"\b(?P<dotted>[a-z](?:\.[a-z])+\b)|(?<![\w'])[^\W\d_]{2,40}(?!\w|'t\b)")
_WITHIN_SENTENCE = re.compile(r"(?<=[\w,][ -])[^\W\d_]+|^[^\W\d_]+(?= [A-Z])")
_SENTENCE_START = re.compile(r"(?:^|(?<=[\w%) ]{4}[.!?] ))(?<! [a-z]{3}\. )[a-z]")
_BEFORE_MONTH = re.compile(r"(?:\d|\d(?:st|nd|rd|th)|\b(?:in|of|since|until|by|last|next)) $")
_ALSO_VERBS = {"may", "march"}
_LATIN = {"e.g", "i.e", "a.m", "p.m"}


def count_spellings(texts: Iterable[str]) -> Counter[str]:
    """Where no capital is due, in those texts that have capitals."""
    return Counter(word for t in texts if not t.islower() for word in _WITHIN_SENTENCE.findall(t))


def restore_capitals(prose: str, spellings: Counter[str], vocabulary: Vocabulary) -> str:
    """As the sources spell each word, or else as English does. Offsets stay as they are."""

    def recased(found: re.Match[str]) -> str:
        word = found[0]
        if found["dotted"]:
            return word if word in _LATIN else word.upper()
        if word in _ALSO_VERBS:
            return word.title() if _is_month(prose, *found.span()) else word
        if word in STOP_WORDS:
            is_country = word == "us" and prose.endswith((" the ", " a "), 0, found.start())
            return "US" if is_country else word
        usual = max((word, word.title(), word.upper()), key=spellings.__getitem__)
        if not spellings[usual]:
            is_name = vocabulary.starts_like_name(word) or not vocabulary.is_ordinary(word)
            usual = vocabulary.proper_spelling(word) or (word.title() if is_name else word)
        return usual if len(usual) == len(word) else word

    return _SENTENCE_START.sub(lambda first: first[0].upper(), _WORD.sub(recased, prose))


def _is_month(prose: str, start: int, end: int) -> bool:
    return prose[end + 1 : end + 2].isdigit() or bool(
        _BEFORE_MONTH.search(prose, max(0, start - 8), start)
    )
