"""Spoil right claims on purpose, in the ways that labelled data seldom shows."""

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from halluc.claims.hypotheses import as_lead
from halluc.text.spans import Span
from halluc.text.stop_words import STOP_WORDS
from halluc_export.claims.examples import ClaimExample

_Edit = tuple[Span, str]

_OPPOSITES = """
rose/fell increased/decreased increase/decrease increases/decreases increasing/decreasing
higher/lower highest/lowest more/less most/least before/after above/below won/lost win/lose
approved/rejected accepted/refused supported/opposed supports/opposes agreed/refused
confirmed/denied admitted/denied allowed/banned gained/lost profit/loss improved/worsened
started/stopped began/ended opened/closed bought/sold buy/sell first/last earlier/later
positive/negative include/exclude includes/excludes including/excluding
likely/unlikely able/unable guilty/innocent larger/smaller longer/shorter minimum/maximum
north/south east/west raised/cut grew/shrank passed/failed hired/fired praised/criticized
always/never sent/received reduce/raise reduced/increased faster/slower older/younger
"""
_OPPOSITE = {
    a: b for pair in _OPPOSITES.split() for a, b in (pair.split("/"), pair.split("/")[::-1])
}
_SURER = {
    **dict.fromkeys(("may", "might", "could"), "will"),
    **{"some": "all", "suspected": "confirmed", "proposed": "approved", "sometimes": "always"},
    **{"accused of": "convicted of", "charged with": "convicted of", "possible": "certain"},
    **{"plans to": "has had to", "up to": "at least", "at least": "at most", "several": "all"},
}
_MEASURES = [
    kind.split()
    for kind in (
        "seconds minutes hours days weeks months years",
        "hour day week month year",
        "daily weekly monthly annually",
        "thousand million billion",
        "mg mcg g kg",
        "miles kilometres metres feet inches",
        "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
        "January February March April June July August September October November December",
        "two three four five six seven eight nine ten",
    )
]
_AUXILIARY = re.compile(r" (is|are|was|were|will|can|should)( not)? (?=\w)")
_NEGATION = re.compile(r"(?<= )(?:not|never|no longer) (?=\w)(?!only)")
_NUMBER = re.compile(r"(?<![\w.,:])[0-9]+(?![0-9:]|[a-z])")
_NAME = re.compile(r"(?<![\w'-])[A-Z][a-z]{2,}(?: [A-Z][a-z]+)*(?![\w-])")
_SPEAKS = re.compile(r": | (?:said|says|told|added)\b")
_ACTS = re.compile(r" (?:[a-z]+ed|[a-z]{3,}s|said|told|was|has|is|will)\b")


def spoil(example: ClaimExample, rng: random.Random) -> ClaimExample | None:
    """The claim with one error of a kind drawn at random, if that kind fits it."""
    kind = rng.choice(_KINDS)
    if not (options := list(kind(example, rng))):
        return None
    text, faults = example.text, []
    for span, words in sorted(rng.choice(options), key=lambda edit: edit[0].start):
        start = span.start + len(text) - len(example.text)
        text = text[:start] + words + text[start + span.end - span.start :]
        faults.append(Span(start, start + len(words)))
    return replace(example, text=text, is_wrong=True, faults=tuple(faults))


def as_answer(example: ClaimExample, rng: random.Random) -> ClaimExample | None:
    """The claim as a question with a short answer. If wrong, it must contradict its premise."""
    text = example.text
    numbers = [
        number
        for number in _NUMBER.finditer(text)
        if not example.is_wrong
        or any(f.touches(Span(*number.span())) for f in example.faults or ())
    ]
    verb = _AUXILIARY.search(text)
    subject = text[: verb.start()] if verb else ""
    if numbers and text[numbers[0].start() - 1] == text[numbers[0].end() :][:1] == " ":
        gap = "what year" if re.fullmatch(r"(19|20)\d\d", numbers[0][0]) else "how many"
        question = text[: numbers[0].start()] + gap + text[numbers[0].end() :]
        answer, is_wrong = numbers[0][0], example.is_wrong
    elif verb and not verb[2] and len(subject.split()) <= 5 and "," not in subject:
        subject = re.sub(r"^(?:The|An?|It|They|He|She|This)\b", lambda m: m[0].lower(), subject)
        question = f"{verb[1].capitalize()} {subject} {text[verb.end() :]}"
        answer = rng.choice(("Yes", "No"))
        is_wrong = example.is_wrong == (answer == "Yes")
    else:
        return None
    lead = as_lead(question)
    faults = (Span(len(lead), len(lead) + len(answer)),) if is_wrong else ()
    return ClaimExample(example.premise, lead + answer + rng.choice((".", "")), is_wrong, faults)


def _replacing(example: ClaimExample, table: dict[str, str]) -> Iterator[list[_Edit]]:
    """Only words that the premise has too, so that it does say otherwise."""
    for old, new in table.items():
        word = re.compile(rf"(?<![\w-]){old}(?![\w'-])")
        found = old in example.text and word.search(example.text)
        if found and word.search(example.premise) and f" {new} " not in example.premise:
            yield [(Span(*found.span()), new)]


def _direction(example: ClaimExample, _: random.Random) -> Iterator[list[_Edit]]:
    return _replacing(example, _OPPOSITE)


def _certainty(example: ClaimExample, _: random.Random) -> Iterator[list[_Edit]]:
    return _replacing(example, _SURER)


def _measure(example: ClaimExample, rng: random.Random) -> Iterator[list[_Edit]]:
    others = {w: rng.choice([o for o in kind if o != w]) for kind in _MEASURES for w in kind}
    return _replacing(example, others)


def _negation(example: ClaimExample, _: random.Random) -> Iterator[list[_Edit]]:
    if negation := _NEGATION.search(example.text):
        following = re.compile(r"\w+").match(example.text, negation.end())
        assert following is not None
        yield [(Span(negation.start(), following.end()), following[0])]
    elif verb := _AUXILIARY.search(example.text):
        yield [(Span(*verb.span(1)), f"{verb[1]} not".replace("can not", "cannot"))]


def _figure(example: ClaimExample, rng: random.Random) -> Iterator[list[_Edit]]:
    stated = _NUMBER.findall(example.premise)
    for number in _NUMBER.finditer(example.text):
        if number[0] in stated:
            alike = [
                n for n in stated if n not in example.text and abs(len(n) - len(number[0])) < 2
            ]
            near = str(int(number[0]) + rng.randint(1, max(3, int(number[0]) % 100 // 2)))
            yield [(Span(*number.span()), rng.choice([*alike[:3], near]))]


def _names(text: str, premise: str) -> list[re.Match[str]]:
    return [
        name
        for name in _NAME.finditer(text)
        if re.search(rf"[a-z,] {name[0]}|{name[0]}: ", premise)
        and name[0].lower() not in premise
        and name[0].lower() not in STOP_WORDS
        and not any(name[0] in kind for kind in _MEASURES)
    ]


def _speaker(example: ClaimExample, _: random.Random) -> Iterator[list[_Edit]]:
    """What one said or did goes to another who speaks in the premise."""
    text, premise = example.text, example.premise
    speakers = [n[0] for n in _names(premise, premise) if _SPEAKS.match(premise, n.end())]
    for name in (name for name in _names(text, premise) if _ACTS.match(text, name.end())):
        for other in speakers:
            # "Mary Reed" and "Reed" are one person.
            is_same = any(word in text for word in other.split())
            if not is_same and not re.search(rf"{name[0]}\W+{other}|{other}\W+{name[0]}", premise):
                yield [(Span(*name.span()), other)]


def _roles(example: ClaimExample, rng: random.Random) -> Iterator[list[_Edit]]:
    text = example.text
    names = _names(text, example.premise)
    if len(names) >= 2:
        first, second = sorted(rng.sample(names, 2), key=lambda name: name.start())
        between = text[first.end() : second.start()]
        # Names in a list can change places without harm.
        is_list = re.search(r"\b(?:and|or|with|met|against)\b", between) or len(between) < 6
        if not is_list and not set(first[0].split()) & set(second[0].split()):
            yield [(Span(*first.span()), second[0]), (Span(*second.span()), first[0])]


_KINDS: list[Callable[[ClaimExample, random.Random], Iterator[list[_Edit]]]] = [
    *(_direction, _direction, _certainty, _certainty, _certainty),
    *(_measure, _negation, _figure, _roles, _roles, _speaker, _speaker, _speaker),
]
