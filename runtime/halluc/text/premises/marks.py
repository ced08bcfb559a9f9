"""Put a form's ticks and boxes in words, since the claim model reads past them."""

import re
from collections.abc import Callable

_TICKED, _EMPTY = r"(?:\[[xX✓✔]\]|[☑☒])", r"(?:\[ \]|☐)"
_BOX = re.compile(
    rf"(?<!\S)(?:{_TICKED}|(?P<empty>{_EMPTY})) ?(?P<option>\w[^.;☑☒☐\[]{{0,100}}?)"
    rf"(?=[.;](?: |$)|(?:,|(?P<unmarked>)) (?:{_TICKED}|{_EMPTY})|$)"
)
_ANSWERS = ("yes", "no", "y", "n")
# Each is all of a cell, or of a form's answer.
_CELLS = {"yes": "[✓✔✅☑]\ufe0f?", "no": "[✗✘❌☐]", "none": "[—–]"}
_CELL = re.compile(
    rf"(?<=: )(?:{'|'.join(f'(?P<{word}>{marks})' for word, marks in _CELLS.items())})(?=[;.]|$)"
)
# Not the initial in "Author: N. Okafor", so only where a form's next question follows.
_LETTER = re.compile(r"(?<=: )[YN](?=;|\.?$|\. [A-Z][\w-]*(?: [a-z][\w-]*){0,4}: )")
_SIGN = re.compile(r"(?<=[:,;.] )\((?P<sign>[-+−])\) (?=[A-Za-z])")


def _option(box: re.Match[str]) -> str:
    option = box["option"]
    if option.lower() in _ANSWERS:
        return "" if box["empty"] else option
    return f"{option}: {'no' if box['empty'] else 'yes'}{',' * (box['unmarked'] is not None)}"


_REWORDINGS: tuple[tuple[re.Pattern[str], Callable[[re.Match[str]], str]], ...] = (
    (_CELL, lambda cell: str(cell.lastgroup)),
    (_BOX, _option),
    (_LETTER, lambda letter: "yes" if letter[0] == "Y" else "no"),
    (_SIGN, lambda found: "positive for " if found["sign"] == "+" else "negative for "),
)


def marks_in_words(premise: str) -> str:
    for pattern, words in _REWORDINGS:
        premise = pattern.sub(words, premise)
    return premise
