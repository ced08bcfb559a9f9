"""`halluc fit`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from halluc.cli.messages import errors_as_messages, load_detector, say, shown_progress
from halluc.cli.options import (
    BundleOption,
    DeviceOption,
    DocumentColumnOption,
    LabelledArgument,
    QuestionColumnOption,
    SummaryColumnOption,
    ThreadsOption,
)
from halluc.errors import InputError
from halluc.models.devices import Device

if TYPE_CHECKING:
    from halluc.jobs.fit.labelled_points import LabelCounts

EXIT_REFUSED = 1
_AMPLE = 50


def fit(
    labelled: LabelledArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="NEW_BUNDLE")],
    force: Annotated[bool, typer.Option("--force", help="Write it even if it is worse.")] = False,
    document_column: DocumentColumnOption = None,
    summary_column: SummaryColumnOption = None,
    question_column: QuestionColumnOption = None,
    bundle: BundleOption = None,
    device: DeviceOption = Device.AUTO,
    threads: ThreadsOption = None,
) -> None:
    """Learn from labelled spans and claims, and write a new bundle.

    Exits with 1, and writes nothing, if cross-validation finds the new one worse.
    """
    with errors_as_messages():
        from halluc.files.rows.columns import Columns
        from halluc.files.rows.reader import read_pairs

        columns = Columns(document_column, summary_column, question=question_column)
        pairs = read_pairs(labelled, columns=columns, labelled=True)
        if output.exists() and (not output.is_dir() or any(output.iterdir())):
            raise InputError(f"{output} exists. Give -o a new or empty folder.")
        from halluc.jobs.fit.labelled_points import count_labels
        from halluc.jobs.fit.refit import Refit
        from halluc.reports.evaluation_tables import print_changes

        counts = count_labels(pairs)
        if not counts.are_enough:
            say(f"These may be too few labels to learn from. {counts}")
        detector = load_detector(bundle, device, threads)
        say(f"Scoring {len(pairs):,} rows.")
        with shown_progress() as on_progress:
            refit = Refit(detector, pairs, on_progress)
        say("Cross-validating.")
        changes = refit.changes()
        print_changes(changes)
        worse = [change.rows.lower() for change in changes if change.is_worse]
        if force or not worse:
            refit.write(output, like=[labelled])
    if worse and not force:
        say(f"The result is worse on {' and '.join(worse)}, so nothing was written.")
        say(_advice(counts))
        raise typer.Exit(EXIT_REFUSED)
    say(f"The new bundle is at {output}. It holds a copy of your labelled texts.")


def _advice(counts: "LabelCounts") -> str:
    scarcer = "wrong" if counts.wrong <= counts.right else "right"
    return (
        f"You gave {counts.wrong:,} wrong and {counts.right:,} right labels, from "
        f"{counts.documents:,} documents. Add more that are {scarcer}: {_AMPLE} of each kind, "
        "from 20 documents or more, is a good start. To clear a name, add it to a glossary. "
        "--force writes the bundle as it is."
    )
