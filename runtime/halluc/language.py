"""Tell English from other languages."""

import re
from collections.abc import Callable

_WORD = re.compile(r"[^\W\d_]{3,}")
_SAMPLED_WORDS = 400
_MOSTLY_ENGLISH = 0.7
_FEWEST_LETTERS = 12


def is_english(prose: str, is_common_word: Callable[[str], bool]) -> bool:
    """Names are left out, since they make English look foreign. A list of names passes."""
    words = [word for word in _WORD.findall(prose) if not (word[0].isupper() and word.isascii())]
    words = words[:: 1 + len(words) // _SAMPLED_WORDS]
    letters = sum(map(len, words))
    if letters < _FEWEST_LETTERS:
        return all(word.isascii() or word[0].isupper() for word in words)
    common = sum(len(word) for word in words if is_common_word(word.lower())) / letters
    if common >= _MOSTLY_ENGLISH:
        return True
    # Slow to load, and too sure of itself on short texts, so it is asked only when in doubt.
    import py3langid

    return bool(py3langid.classify(" ".join(words))[0] == "en")
