"""`halluc check`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from halluc.cli.messages import EXIT_FLAGGED, errors_as_messages, load_detector
from halluc.cli.options import (
    BundleOption,
    ChecksOption,
    DeviceOption,
    GlossaryOption,
    JsonOption,
    QuestionOption,
    StrictOption,
    ThreadsOption,
    ThresholdOption,
)
from halluc.errors import InputError
from halluc.files.safe_writes import require_apart, require_place
from halluc.models.devices import Device
from halluc.results import Checks, Status
from halluc.text.documents import Document
from halluc.text.limits import require_sizes

EXIT_NOT_CHECKED = 3


def check(
    sources: Annotated[
        list[Path], typer.Argument(metavar="SOURCE", help="Text, PDF or Word files.")
    ],
    summary: Annotated[Path, typer.Argument(metavar="SUMMARY", help="The text to check.")],
    question: QuestionOption = None,
    checks: ChecksOption = Checks.ALL,
    glossary: GlossaryOption = None,
    details: Annotated[
        bool, typer.Option("--details", help="Also show what is supported, and the probabilities.")
    ] = False,
    as_json: JsonOption = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a page to pass on.")
    ] = None,
    strict: StrictOption = False,
    threshold: ThresholdOption = None,
    bundle: BundleOption = None,
    device: DeviceOption = Device.AUTO,
    threads: ThreadsOption = None,
) -> None:
    """Check one summary or answer against its sources.

    Exits with 0 if nothing is flagged, 1 if something is, 2 on an error and 3 if not checked.
    """
    with errors_as_messages():
        texts, inputs = read_pair(sources, summary), (*sources, summary, glossary)
        if html:
            from halluc.reports.html_page import is_report, write_report

            require_place(html)
            require_apart(html, inputs)
            if html.is_file() and html.stat().st_size and not is_report(html):
                raise InputError(f"{html} exists, and is not a halluc report. Give another file.")
        detector = load_detector(bundle, device, threads, strict, threshold, checks, glossary)
        result = detector.check(*texts, question=question)
        if as_json:
            print(result.to_json())
        else:
            from halluc.reports.terminal import print_report

            print_report(result, details)
        if html:
            knn = detector.knn if result.entities else None
            write_report(result, knn, summary.name, html, inputs)
    if result.status is not Status.CHECKED:
        raise typer.Exit(EXIT_NOT_CHECKED)
    raise typer.Exit(EXIT_FLAGGED if result.flagged else 0)


def read_pair(sources: Sequence[Path], summary: Path) -> tuple[tuple[Document, ...], Document]:
    """Refuses a text past its limit before any model is loaded."""
    from halluc.files.documents.reader import read_document

    documents, written = tuple(map(read_document, sources)), read_document(summary)
    require_sizes("".join(document.text for document in documents), written.text)
    return documents, written
