"""The `halluc` command. Each subcommand imports its own needs, so that `--help` is quick."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from halluc.errors import InputError
from halluc.files import read_text
from halluc.options import (
    BundleOption,
    Device,
    DeviceOption,
    DocumentArgument,
    StrictOption,
    SummaryArgument,
    ThresholdOption,
)
from halluc.result import Status
from halluc.rows import read_pairs, read_rows
from halluc.terminal import EXIT_ERROR, errors_as_messages, load_detector, make_app, say

app = make_app()

EXIT_FLAGGED = 1
EXIT_REFUSED = 1
EXIT_NOT_CHECKED = 3

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
LabelledArgument = Annotated[Path, typer.Argument(metavar="LABELLED", help="Labelled rows.")]


@app.callback(no_args_is_help=True)
def main() -> None:
    """Check every name, number and date in a summary against its source, offline."""


@app.command()
def check(
    doc: DocumentArgument,
    summary: SummaryArgument,
    as_json: JsonOption = False,
    strict: StrictOption = False,
    threshold: ThresholdOption = None,
    bundle: BundleOption = None,
    device: DeviceOption = Device.AUTO,
) -> None:
    """Check one summary.

    Exits with 0 if nothing is flagged, 1 if something is, 2 on an error and 3 if not checked.
    """
    from halluc.report import print_report

    with errors_as_messages():
        texts = read_text(doc), read_text(summary)
        result = load_detector(bundle, device, strict, threshold).check(*texts)
        if as_json:
            print(result.to_json())
        else:
            print_report(result)
    if result.status is not Status.CHECKED:
        raise typer.Exit(EXIT_NOT_CHECKED)
    raise typer.Exit(EXIT_FLAGGED if result.flagged else 0)


@app.command()
def batch(
    pairs: Annotated[Path, typer.Argument(metavar="PAIRS", help="Rows of id, document, summary.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="RESULTS.jsonl")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace RESULTS.")] = False,
    strict: StrictOption = False,
    threshold: ThresholdOption = None,
    bundle: BundleOption = None,
    device: DeviceOption = Device.AUTO,
) -> None:
    """Check a file of pairs, and write one result per row, in order.

    Exits with 2 if any row has an error.
    """
    with errors_as_messages():
        rows = list(read_rows(pairs))
        if output.is_file() and output.samefile(pairs):
            raise InputError(f"{output} is the input. Give -o another file.")
        if output.is_file() and output.stat().st_size and not overwrite:
            raise InputError(f"{output} exists. Give -o another file, or pass --overwrite.")
        from halluc.batch import write_results

        counts = write_results(load_detector(bundle, device, strict, threshold), rows, output, say)
    say(
        f"Wrote {output}: {counts[Status.CHECKED]:,} checked ({counts['flagged']:,} flagged), "
        f"{counts[Status.NOT_CHECKED]:,} not checked, {counts[Status.ERROR]:,} with errors."
    )
    raise typer.Exit(EXIT_ERROR if counts[Status.ERROR] else 0)


@app.command("eval")
def evaluate(
    labelled: LabelledArgument,
    as_json: JsonOption = False,
    strict: StrictOption = False,
    threshold: ThresholdOption = None,
    bundle: BundleOption = None,
    device: DeviceOption = Device.AUTO,
) -> None:
    """Measure the bundle's accuracy on labelled rows."""
    with errors_as_messages():
        pairs = read_pairs(labelled, labelled=True)
        from halluc import evaluation
        from halluc.figures_report import print_figures

        outcomes = evaluation.evaluate(load_detector(bundle, device, strict, threshold), pairs, say)
        sections = outcomes.figures()
        if outcomes.rows_not_checked:
            say(f"Rows not checked, which count as unflagged: {outcomes.rows_not_checked:,}")
        if as_json:
            report = {name: asdict(section) for name, section in sections.items()}
            print(json.dumps(report | {"rows_not_checked": outcomes.rows_not_checked}, indent=2))
        else:
            print_figures(sections)


@app.command()
def fit(
    labelled: LabelledArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="NEW_BUNDLE")],
    force: Annotated[bool, typer.Option("--force", help="Write it even if it is worse.")] = False,
    bundle: BundleOption = None,
    device: DeviceOption = Device.AUTO,
) -> None:
    """Add labelled spans to the KNN's points, and write a new bundle.

    Exits with 1, and writes nothing, if cross-validation finds the new one worse.
    """
    with errors_as_messages():
        pairs = read_pairs(labelled, labelled=True)
        if output.exists() and (not output.is_dir() or any(output.iterdir())):
            raise InputError(f"{output} exists. Give -o a new or empty folder.")
        from halluc.figures_report import print_changes
        from halluc.refitting import Refit

        refit = Refit(load_detector(bundle, device), pairs, say)
        print_changes(refit.changes)
        is_refused = refit.is_worse and not force
        if not is_refused:
            refit.write(output)
    if is_refused:
        say("The result is worse, so nothing was written. Check the labels, or pass --force.")
        raise typer.Exit(EXIT_REFUSED)
    say(f"The new bundle is at {output}")
