"""Check a summary against its sources."""

from __future__ import annotations

import copy
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from halluc.entities.classifier.knn import Knn, load_knn
from halluc.errors import InputError, NotCheckable, describe
from halluc.files.glossary_file import read_glossary
from halluc.files.rows.fields import as_row
from halluc.files.rows.pairs import BrokenRow, Pair
from halluc.models.bundle.reader import Bundle, locate_bundle, read_bundle
from halluc.models.entailment.model import ClaimModel
from halluc.results import Check, Result, Status, VerdictSettings
from halluc.text.documents import Document, GivenSources, as_documents
from halluc.text.glossary import Glossary
from halluc.text.limits import require_sizes
from halluc.text.prepared_pair import prepare
from halluc.text.sources import Sources
from halluc.text.spans import Span
from halluc.verdicts.blanks import blank_result, require_checkable, unread_pages
from halluc.verdicts.in_order import in_order
from halluc.verdicts.loading import LoadedChecks
from halluc.verdicts.settings import Options

# They import spaCy, which the graphs need not wait for.
if TYPE_CHECKING:
    from halluc.entities.check import Observer
    from halluc.verdicts.judge import ClaimCheck, EntityCheck, Judge

Given = tuple[GivenSources, str] | Mapping[str, Any] | Pair | BrokenRow


class Detector:
    """Load one with `Detector.load()`, and call it as often as you like, from any thread."""

    def __init__(self, bundle: Bundle, options: Options, device: str, threads: int | None) -> None:
        self.bundle, self._options = bundle, options
        self._loaded = LoadedChecks(bundle, options.checks_in(bundle), device, threads)
        self.engine = self._loaded.engine
        self.device: str = self.engine.sessions.device.value
        self.settings = self.settings_for()
        self.notes = options.notes(bundle)
        self._sources = lru_cache(maxsize=2)(Sources)

    @classmethod
    def load(
        cls,
        bundle: str | os.PathLike[str] | None = None,
        device: str = "auto",
        *,
        strict: bool = False,
        threshold: float | None = None,
        threads: int | None = None,
        checks: str | None = None,
        glossary: str | os.PathLike[str] | None = None,
    ) -> Detector:
        """Open `bundle`, or else $HALLUC_BUNDLE, or else the one in the user's data folder.

        An entity or a claim is flagged from a risk of `threshold` up. `strict` also flags plausible
        additions. `checks` is "all", "entities" or "claims". Each call may override these three.
        The attribute `device` tells what "auto" chose.
        """
        terms = read_glossary(Path(glossary)) if glossary else None
        options = Options(checks, strict, threshold, terms)
        return cls(read_bundle(locate_bundle(bundle)), options, device, threads)

    def check(
        self,
        document: GivenSources,
        summary: str | Document,
        spans: Sequence[Span] | None = None,
        *,
        question: str | None = None,
        checks: str | None = None,
        strict: bool | None = None,
        threshold: float | None = None,
        glossary: Glossary | None = None,
    ) -> Result:
        """Judge the summary's claims, and its entities or else exactly `spans`.

        `document` is one source or several. `question` helps to read the summary, and is never
        evidence.
        """
        options = Options(checks, strict, threshold, glossary).over(self._options)
        whole = summary if isinstance(summary, Document) else Document(summary)
        with self._interruptible():
            return self._check(as_documents(document), whole, spans, question, options)

    def check_many(
        self,
        pairs: Iterable[Given],
        *,
        read_ahead: bool = True,
        checks: str | None = None,
        strict: bool | None = None,
        threshold: float | None = None,
    ) -> Iterator[Result]:
        """One result for each `(document, summary)` or row, lazily and in order.

        A bad row gets the status `error`, and the rest go on. Reading a few rows ahead is faster.
        Without it, each result comes before the next row is asked for.
        """
        options = Options(checks, strict, threshold).over(self._options)
        self._loaded.judge(options.checks_in(self.bundle))
        ahead = self.engine.tasks.threads if read_ahead else 0
        rows = (as_row(pair, position) for position, pair in enumerate(pairs, start=1))
        with self._interruptible():
            yield from in_order(lambda row: self._row(row, options), rows, ahead)

    def settings_for(
        self,
        *,
        checks: str | None = None,
        strict: bool | None = None,
        threshold: float | None = None,
        glossary: Glossary | None = None,
    ) -> VerdictSettings:
        """What a call with these arguments would record in its result."""
        return self._settings(Options(checks, strict, threshold, glossary).over(self._options))

    @property
    def judge(self) -> Judge:
        """The loaded checks, for fitting and measuring."""
        return self._loaded.judge(self.settings.checks)

    @property
    def observer(self) -> Observer:
        check = self._loaded.judge([Check.ENTITIES]).entity_check
        assert check is not None
        return check.observer

    @property
    def claim_model(self) -> ClaimModel | None:
        check = self._loaded.judge(
            [Check.CLAIMS] if self.bundle.manifest.claims else []
        ).claim_check
        return check.reader.model if check else None

    @cached_property
    def knn(self) -> Knn:
        return load_knn(self.bundle, self.settings.checks)

    def with_checks(self, entities: EntityCheck | None, claims: ClaimCheck | None) -> Detector:
        """One that shares this one's models, and judges with other classifiers."""
        other = copy.copy(self)
        other._loaded = self._loaded.with_checks(entities, claims)
        return other

    def _settings(self, options: Options) -> VerdictSettings:
        usual = self._loaded.judge(options.checks_in(self.bundle)).threshold
        return options.settings(self.bundle, usual)

    @contextmanager
    def _interruptible(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt:
            self.engine.tasks.cancel()
            raise

    def _row(self, row: Pair | BrokenRow, options: Options) -> Result:
        try:
            if isinstance(row, BrokenRow):
                raise InputError(row.reason)
            result = self._check(
                row.sources, Document(row.summary), row.spans, row.question, options
            )
        # Whatever trips on one row would otherwise stop every resumed run there.
        except Exception as error:
            blank = blank_result(
                [Document(row.document)], Document(row.summary), None, self._settings(options)
            )
            result = replace(blank, status=Status.ERROR, reason=f"{row.place}: {describe(error)}")
        return replace(result, id=row.id, row_hash=row.hash, columns=dict(row.columns))

    def _check(
        self,
        documents: tuple[Document, ...],
        summary: Document,
        spans: Sequence[Span] | None,
        question: str | None,
        options: Options,
    ) -> Result:
        require_sizes("".join(document.text for document in documents), summary.text)
        if not isinstance(question, str | None):
            raise InputError(f"The question must be a string, not {type(question).__name__}.")
        settings = self._settings(options)
        blank = blank_result(documents, summary, question, settings)
        blank = replace(blank, notes=(*options.notes(self.bundle), *blank.notes))
        pair = prepare(self._sources(documents), summary.text, spans or (), question)
        judge = self._loaded.judge(settings.checks)
        try:
            require_checkable(pair)
            verdict = judge.verdict(
                judge.observers.observe(pair, spans, options.glossary), settings
            )
        except NotCheckable as reason:
            return replace(blank, reason=str(reason))
        found = replace(
            blank, checks=settings.checks, entities=verdict.entities, claims=verdict.claims
        )
        unread = tuple(unread_pages([summary]))
        if verdict.risk is None:
            return replace(found, reason="The summary states nothing to check.")
        if unread and not found.flagged:
            return replace(found, reason=f"{unread[0]} Nothing in the rest is flagged.")
        return replace(found, status=Status.CHECKED, risk=verdict.risk, notes=found.notes + unread)
