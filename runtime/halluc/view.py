"""One view of a result, in plain words. The TUI and the report both render it."""

import re
from dataclasses import dataclass
from math import log

from halluc.labels import Label
from halluc.result import Entity, Result, Status

SCOPE = "Only names, numbers and dates were checked."
COLUMNS = ("Entity", "Verdict", "Risk", "Prior", "Posterior", "Source suggests")

_UNSAFE = re.compile(
    r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


@dataclass(frozen=True)
class Look:
    words: str
    symbol: str
    colour: str


LOOKS = {
    Label.NON_HALLUCINATED: Look("Supported", "✓", "green"),
    Label.FACTUAL: Look("Not in source, plausible", "?", "yellow"),
    Label.NON_FACTUAL: Look("Not in source, likely wrong", "✗", "red"),
    Label.INTRINSIC: Look("Conflicts with source", "≠", "magenta"),
}


def displayable(text: str) -> str:
    """Show control characters without obeying them. The length stays, so offsets hold."""
    return _UNSAFE.sub(_stand_in, text.replace("\r\n", " \n"))


def _stand_in(match: re.Match[str]) -> str:
    character = match[0]
    if character.isspace():
        return " " if character == "\t" else "\n"
    return chr(ord("␀") + ord(character)) if character < " " else "�"


def verdict(result: Result) -> str:
    if result.status is not Status.CHECKED:
        return f"Not checked: {displayable(result.reason or '')}"
    total = count(len(result.entities), "entity", "entities")
    flagged = len(result.flagged)
    outcome = f"{flagged} of {total} flagged" if flagged else f"Nothing flagged in {total}"
    plausible = sum(entity.label is Label.FACTUAL for entity in result.entities)
    additions = count(plausible, "plausible addition", "plausible additions")
    return f"{outcome}; {additions}{', not verified' if plausible else ''}. {SCOPE}"


def verdict_colour(result: Result) -> str:
    if result.flagged:
        return "red"
    supported = all(entity.label is Label.NON_HALLUCINATED for entity in result.entities)
    return "green" if result.status is Status.CHECKED and supported else "yellow"


def cells(entity: Entity) -> tuple[str, ...]:
    """One for each of `COLUMNS`."""
    look = LOOKS[entity.label]
    return (
        _one_line(entity.text),
        f"{look.symbol} {look.words}",
        f"{entity.risk:.0%}",
        probability(entity.log_prior),
        probability(entity.log_posterior),
        _one_line(entity.suggestions[0].text) if entity.suggestions else "",
    )


def probability(log_p: float) -> str:
    exponent, fraction = divmod(round(log_p / log(10), 6), 1)
    if exponent >= -3:
        return f"{10 ** (exponent + fraction):.3f}"
    return f"{min(10**fraction, 9.9):.1f}e{exponent:.0f}"


def count(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def _one_line(text: str) -> str:
    return " ".join(displayable(text).split())
