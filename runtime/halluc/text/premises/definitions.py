"""Put a claim and its premise in the same words, where a source has defined a term."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from halluc.text.defined_terms import defined_terms
from halluc.text.premises.terms import keys_of

_LONGEST_NOTES = 300
# A longer meaning, put in for each use of its term, would swamp the premise.
_MOST_NAME_WORDS = 7


class _Definition(NamedTuple):
    term: str
    name: str
    term_keys: frozenset[str]
    # A party is mostly called by the start of its name.
    name_keys: frozenset[str]


class Definitions:
    def __init__(self, sources: Sequence[str]) -> None:
        """Each source as prose."""
        defined = {term: name for prose in sources for term, name in defined_terms(prose).items()}
        self._all = [
            _Definition(term, name, frozenset(keys_of(term)), frozenset(keys_of(name)[:1]))
            for term, name in defined.items()
        ]

    def notes(self, claim: str) -> str:
        """A sentence for each thing that the claim names in only one of the sources' two ways."""
        keys = set(keys_of(claim))
        return "".join(
            f" The {one.term} is {one.name}."
            for one in self._all
            if (one.term_keys <= keys) != (one.name_keys <= keys)
        )[:_LONGEST_NOTES]

    def with_names(self, premise: str, claim: str) -> str:
        """Each name that the claim uses, in its term's place.

        From a note alone, the model often fails to tell which party has which duty.
        """
        keys = set(keys_of(claim))
        names = {
            one.term: one.name
            for one in self._all
            if one.name_keys <= keys
            and not one.term_keys <= keys
            and len(one.name.split()) <= _MOST_NAME_WORDS
        }
        if not names:
            return premise
        terms = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        # Not where it is defined, nor in a longer term such as "Customer Data".
        uses = rf"""(?<![\w"“'‘(-])(?:[Tt]he )?({terms})(?![\w"”-]| [A-Z])"""
        return re.sub(uses, lambda use: names[use[1]], premise)
