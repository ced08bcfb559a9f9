"""A summary as it is being corrected."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, count, repeat
from pathlib import Path

from halluc.reports.quotes import file_name
from halluc.results import Pages, Result, VerdictSettings
from halluc.text.documents import Document


@dataclass
class Draft:
    sources: tuple[Document, ...]
    original: Document
    question: str | None = None
    # The files that the texts came from, the summary's last. No output is more open than they are.
    inputs: tuple[Path, ...] = ()
    # Those of the run that first scored it, if that was not this one.
    settings: VerdictSettings | None = None
    # The one on show last.
    edits: list[str] = field(default_factory=list)
    results: dict[str, Result] = field(default_factory=dict)

    @classmethod
    def of(cls, result: Result, path: Path) -> "Draft":
        names = [*(file_name(result, number) for number in range(len(result.sources))), None]
        texts, pages = (*result.sources, result.summary), chain(result.pages, repeat(Pages()))
        *sources, summary = (
            Document(text, name, own.starts, own.without_text)
            for text, name, own in zip(texts, names, pages, strict=False)
        )
        draft = cls(tuple(sources), summary, result.question, (path,), result.settings)
        draft.results[result.summary] = result
        return draft

    @property
    def summary(self) -> str:
        return self.edits[-1] if self.edits else self.original.text

    @property
    def written(self) -> Document:
        """An edit moves the pages' starts, but what could not be read is still unchecked."""
        if not self.is_edited:
            return self.original
        return replace(self.original, text=self.summary, page_starts=())

    @property
    def result(self) -> Result | None:
        """None until this version has been scored."""
        return self.results.get(self.summary)

    @property
    def is_edited(self) -> bool:
        return self.summary != self.original.text


def unused_path(path: Path) -> Path:
    """`path`, or else the first numbered name beside it that is free."""
    numbered: Iterator[Path] = (path.with_stem(f"{path.stem}-{n}") for n in count(2))
    return next(p for p in numbered if not p.exists()) if path.exists() else path
