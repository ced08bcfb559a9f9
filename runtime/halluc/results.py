"""The outcome of checking one pair. Offsets count code points in the texts as given."""

import json
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any

RESULT_FORMAT = 2


class Check(StrEnum):
    ENTITIES = "entities"
    CLAIMS = "claims"


class Checks(StrEnum):
    """Which checks to run."""

    ALL = "all"
    ENTITIES = "entities"
    CLAIMS = "claims"


class Label(StrEnum):
    NON_HALLUCINATED = "non_hallucinated"
    FACTUAL = "factual"
    NON_FACTUAL = "non_factual"
    INTRINSIC = "intrinsic"

    def is_flagged(self, strict: bool = False) -> bool:
        return self in (Label.NON_FACTUAL, Label.INTRINSIC) or (strict and self is Label.FACTUAL)


class ClaimLabel(StrEnum):
    SUPPORTED = "supported"
    PLAUSIBLE = "plausible"
    UNSUPPORTED = "unsupported"
    SKIPPED = "skipped"

    def is_flagged(self, strict: bool = False) -> bool:
        return self is ClaimLabel.UNSUPPORTED or (strict and self is ClaimLabel.PLAUSIBLE)


class Status(StrEnum):
    CHECKED = "checked"
    NOT_CHECKED = "not_checked"
    ERROR = "error"


@dataclass(frozen=True)
class Token:
    text: str
    prior: float
    posterior: float


@dataclass(frozen=True)
class Evidence:
    """A stretch of one source. `source` counts from 0, and `page` from 1."""

    start: int
    end: int
    source: int = 0
    page: int | None = None


@dataclass(frozen=True)
class Suggestion:
    text: str
    posterior: float


@dataclass(frozen=True)
class Entity:
    text: str
    start: int
    end: int
    type: str | None
    label: Label
    flagged: bool
    risk: float
    prior: float
    posterior: float
    # Natural logarithms, which stay exact where a long entity's probability underflows.
    log_prior: float
    log_posterior: float
    overlap: bool
    tokens: tuple[Token, ...]
    evidence: tuple[Evidence, ...]
    suggestions: tuple[Suggestion, ...]
    # What the KNN saw, by name.
    features: dict[str, float] = field(default_factory=dict, hash=False)
    # In the reader's words, where a rule settled it: a sum's working, say, or a glossary entry.
    reason: str | None = None


@dataclass(frozen=True)
class Focus:
    """Words at fault, by their offsets in the whole summary."""

    start: int
    end: int


@dataclass(frozen=True)
class Claim:
    text: str
    start: int
    end: int
    label: ClaimLabel
    flagged: bool
    # 0 for a skipped claim.
    risk: float
    # Why it was skipped, or what is wrong with its citation.
    reason: str | None = None
    focus: tuple[Focus, ...] = ()
    # Most telling first.
    evidence: tuple[Evidence, ...] = ()
    # Each is the whole claim, corrected.
    suggestions: tuple[Suggestion, ...] = ()

    def holds(self, entity: Entity) -> bool:
        return self.start <= entity.start < self.end


@dataclass(frozen=True)
class VerdictSettings:
    """What decides a verdict, besides the texts."""

    bundle: str
    threshold: float
    strict: bool
    checks: tuple[Check, ...] = (Check.ENTITIES,)
    # A fingerprint of the glossary's entries, if there are any.
    glossary: str | None = None


@dataclass(frozen=True)
class Pages:
    """Of a text that came from a file with pages."""

    starts: tuple[int, ...] = ()
    without_text: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Result:
    id: str | int | None = None
    # Names the input row, so that a resumed run can tell its own results from others.
    row_hash: str | None = None
    status: Status
    reason: str | None = None
    # None unless checked, so that unchecked text cannot pass for clean.
    risk: float | None = None
    # As in a row: the one source, or else all of several in `documents`. `sources` gives either.
    document: str
    documents: tuple[str, ...] = ()
    # One for each source, if they came from files.
    source_names: tuple[str, ...] = ()
    question: str | None = None
    summary: str
    # Each source's and then the summary's, if any has pages.
    pages: tuple[Pages, ...] = ()
    # Those that ran.
    checks: tuple[Check, ...] = ()
    entities: tuple[Entity, ...] = ()
    claims: tuple[Claim, ...] = ()
    # What the reader must know of this verdict, such as pages that could not be read.
    notes: tuple[str, ...] = ()
    settings: VerdictSettings | None = None
    # The other columns of the input row.
    columns: dict[str, Any] = field(default_factory=dict, hash=False)

    @property
    def sources(self) -> tuple[str, ...]:
        return self.documents or (self.document,)

    @property
    def flagged(self) -> tuple[Entity | Claim, ...]:
        """Entities first, and then claims."""
        found: tuple[Entity | Claim, ...] = (*self.entities, *self.claims)
        return tuple(each for each in found if each.flagged)

    def quote(self, evidence: Evidence) -> str:
        return self.sources[evidence.source][evidence.start : evidence.end]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"flagged": bool(self.flagged), "format": RESULT_FORMAT}

    def to_json(self) -> str:
        """One line of ASCII, which is safe in any terminal and under any locale."""
        return json.dumps(self.to_dict())
