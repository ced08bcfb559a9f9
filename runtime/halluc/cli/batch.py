"""`halluc batch`."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from halluc.cli.check import EXIT_NOT_CHECKED
from halluc.cli.messages import (
    EXIT_ERROR,
    EXIT_FLAGGED,
    errors_as_messages,
    load_detector,
    say,
    shown_progress,
)
from halluc.cli.options import (
    BundleOption,
    ChecksOption,
    DeviceOption,
    DocumentColumnOption,
    GlossaryOption,
    QuestionColumnOption,
    StrictOption,
    SummaryColumnOption,
    ThreadsOption,
    ThresholdOption,
)
from halluc.errors import InputError
from halluc.models.devices import Device
from halluc.results import Checks, Status

if TYPE_CHECKING:
    from halluc.jobs.batch_totals import CorpusFigures
    from halluc.jobs.gates import Gates

_EXIT_INTERRUPTED = 130
Option = typer.Option


def batch(
    pairs: Annotated[
        list[Path],
        typer.Argument(
            metavar="PAIRS...",
            help="Files of rows (JSONL, JSON, CSV, TSV), or - for standard input. "
            "Or documents and summaries, as two folders or two line-aligned files.",
        ),
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="RESULTS.jsonl")],
    document_column: DocumentColumnOption = None,
    summary_column: SummaryColumnOption = None,
    question_column: QuestionColumnOption = None,
    id_column: Annotated[str | None, Option(metavar="NAME", help="Default: id.")] = None,
    group_by: Annotated[
        str | None, Option(metavar="NAME", help="Give the figures for each value of this column.")
    ] = None,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also write one page, riskiest first.")
    ] = None,
    junit: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a JUnit test case per row.")
    ] = None,
    claims_csv: Annotated[
        Path | None, Option(metavar="FILE", help="Also write one row per claim.")
    ] = None,
    entities_csv: Annotated[
        Path | None, Option(metavar="FILE", help="Also write one row per entity.")
    ] = None,
    max_flagged: Annotated[
        float | None,
        Option(metavar="SHARE", help="Exit with 1 above this share of flagged summaries, 0 to 1."),
    ] = None,
    max_unchecked: Annotated[
        float | None,
        Option(metavar="SHARE", help="Likewise for rows not checked. With --max-flagged: 0."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the figures as JSON.")] = False,
    overwrite: Annotated[bool, Option("--overwrite", help="Start RESULTS afresh.")] = False,
    checks: ChecksOption = Checks.ALL,
    strict: StrictOption = False,
    threshold: ThresholdOption = None,
    glossary: GlossaryOption = None,
    bundle: BundleOption = None,
    device: DeviceOption = Device.AUTO,
    threads: ThreadsOption = None,
) -> None:
    """Check a corpus, and write one result per row, in order. Run it again to resume.

    Exits with 2 if any row has an error, 1 if a --max limit is passed, and 3 if none was checked.
    """
    with errors_as_messages():
        from halluc.cli.batch_reports import Outputs
        from halluc.files.rows.columns import Columns
        from halluc.files.rows.reader import count_rows, read_rows
        from halluc.files.text_files import STANDARD_STREAM
        from halluc.jobs.batch_totals import CorpusFigures
        from halluc.jobs.gates import Gates
        from halluc.reports.batch_tables import print_totals
        from halluc.reports.terminal import make_console

        for name, share in (("--max-flagged", max_flagged), ("--max-unchecked", max_unchecked)):
            if share is not None and not 0 <= share <= 1:
                raise InputError(f"{name} is {share}. Give a share, such as 0.2 for 20%.")
        outputs = Outputs(output, entities_csv, claims_csv, junit, html)
        outputs.require_apart_from([*pairs, glossary])
        columns = Columns(document_column, summary_column, id_column, group_by, question_column)
        total, figures = count_rows(pairs, columns), CorpusFigures()

        from halluc.jobs.batch import Batch

        with outputs.reports(pairs, figures) as add, shown_progress() as on_progress:
            detector = load_detector(bundle, device, threads, strict, threshold, checks, glossary)
            rows = partial(read_rows, *pairs, columns=columns)
            job = Batch(detector, rows, total, pairs, on_progress, on_step=say)
            with (
                _with_advice(output != STANDARD_STREAM, overwrite),
                closing(job.run(output, overwrite)) as results,
            ):
                for row, result in results:
                    add(result, row.group)
                    if result.status is Status.ERROR:
                        say(f"Error in {result.reason}")
        console = make_console(stderr=output == STANDARD_STREAM)
        if as_json:
            console.print(json.dumps(figures.to_dict(), indent=2), soft_wrap=True)
        else:
            print_totals(figures, console)
    raise typer.Exit(_judged(figures, Gates(max_flagged, max_unchecked)))


@contextmanager
def _with_advice(can_resume: bool, overwrite: bool) -> Iterator[None]:
    from halluc.jobs.earlier_results import ForeignResultsError

    try:
        yield
    except ForeignResultsError as error:
        raise InputError(f"{error} Give -o another file, or pass --overwrite.") from None
    except (KeyboardInterrupt, OSError) as error:
        if can_resume:
            again = "the same command without --overwrite" if overwrite else "the same command"
            say(f"Stopped. The results so far are kept. To resume, run {again}.")
        if isinstance(error, OSError):
            raise
        raise typer.Exit(_EXIT_INTERRUPTED) from None


def _judged(figures: "CorpusFigures", gates: "Gates") -> int:
    statuses, failures = figures.whole.statuses, list(gates.failures(figures))
    for failure in failures:
        say(failure)
    if failures and figures.whole.unchecked and gates.max_unchecked is None:
        say("To let a share of the rows go unchecked, pass --max-unchecked.")
    if not statuses[Status.CHECKED]:
        say("No summary was checked. Each result's reason says why.")
    if statuses[Status.ERROR]:
        return EXIT_ERROR
    if failures:
        return EXIT_FLAGGED
    return 0 if statuses[Status.CHECKED] else EXIT_NOT_CHECKED
