"""Which fields of a row hold the document, the summary and the id."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from halluc.errors import InputError

_USUAL = {
    "document": ("document", "article", "source", "text", "doc", "source_text"),
    "summary": ("summary", "highlights", "prediction", "hypothesis", "generated_summary"),
    "id": ("id",),
}


class AmbiguousColumnsError(InputError):
    """Concerns the whole file, so it is never one row's error."""


def plain(name: object) -> str:
    return re.sub(r"[\s_-]+", "_", str(name).strip().lower())


@dataclass(frozen=True)
class Columns:
    """None takes the one usual name that a row has."""

    document: str | None = None
    summary: str | None = None
    id: str | None = None
    group: str | None = None

    def candidates(self, role: str, names: Collection[str]) -> list[str]:
        """Among `names`, which are plain."""
        if chosen := getattr(self, role):
            return [name for name in names if name == plain(chosen)]
        taken = {plain(other) for other in vars(self).values() if other}
        return [name for name in names if name in _USUAL.get(role, ()) and name not in taken]

    def find(self, role: str, names: Collection[str]) -> str | None:
        """None for an id or a group that nobody asked for."""
        found = self.candidates(role, names)
        option = "--group-by" if role == "group" else f"--{role}-column"
        if len(found) > 1:
            raise AmbiguousColumnsError(
                f"The {role} could be {' or '.join(map(_quoted, found))}. "
                f"Name one with {option}, or rename the other."
            )
        wanted = getattr(self, role) or (role if role in ("document", "summary") else None)
        if wanted and not found:
            has = ", ".join(map(_quoted, list(names)[:12])) or "no fields"
            raise InputError(f'Each row needs "{wanted}", and this has {has}. See {option}.')
        return found[0] if found else None


def _quoted(name: str) -> str:
    return f'"{name[:40]}"'
