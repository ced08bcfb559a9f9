"""The shorthand of clinical notes and of business, much of which the claim model does not know."""

import re
from functools import cache, lru_cache
from pathlib import Path

# "K" in a claim may as well be a vitamin, or a thousand.
_FEWEST_LETTERS = 3


def other_spellings(claim: str) -> str:
    """More words by which to find its evidence, each after a space."""
    return "".join(f" {one}" for group in _used(claim) for one in group)


def spelled_like(premise: str, claim: str) -> str:
    """With the claim's own words for whatever both of them name."""
    if not (used := _used(claim)):
        return premise
    # The "IV" of "stage IV" stays, though the claim also says "intravenous".
    own = _spellings_in(claim)
    return _spellings().sub(
        lambda found: found[0] if found[0] in own else used.get(_group_of(found[0]), found[0]),
        premise,
    )


def _used(claim: str) -> dict[tuple[str, ...], str]:
    return {_group_of(one): one for one in _spellings_in(claim) if len(one) >= _FEWEST_LETTERS}


@lru_cache(maxsize=64)
def _spellings_in(claim: str) -> tuple[str, ...]:
    return tuple(_spellings().findall(claim))


def _group_of(spelling: str) -> tuple[str, ...]:
    return _groups().get(spelling) or _groups()[spelling.lower()]


@cache
def _groups() -> dict[str, tuple[str, ...]]:
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    groups = (tuple(line.split(" | ")) for line in lines if line and not line.startswith("#"))
    return {spelling: group for group in groups for spelling in group}


@cache
def _spellings() -> re.Pattern[str]:
    """The longest first, so that "high blood pressure" is not read as "blood pressure"."""
    each = (
        f"(?ai:{re.escape(one)})" if one.islower() else re.escape(one)
        for one in sorted(_groups(), key=len, reverse=True)
    )
    return re.compile(rf"(?<![\w&-])(?:{'|'.join(each)})(?![\w&-])")
