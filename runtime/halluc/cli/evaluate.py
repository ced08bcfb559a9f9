"""`halluc eval`."""

import json
from dataclasses import asdict

from halluc.cli.messages import errors_as_messages, load_detector, say, shown_progress
from halluc.cli.options import (
    BundleOption,
    ChecksOption,
    DeviceOption,
    DocumentColumnOption,
    GlossaryOption,
    JsonOption,
    LabelledArgument,
    QuestionColumnOption,
    StrictOption,
    SummaryColumnOption,
    ThreadsOption,
    ThresholdOption,
)
from halluc.models.devices import Device
from halluc.results import Checks


def evaluate(
    labelled: LabelledArgument,
    as_json: JsonOption = False,
    checks: ChecksOption = Checks.ALL,
    glossary: GlossaryOption = None,
    strict: StrictOption = False,
    threshold: ThresholdOption = None,
    document_column: DocumentColumnOption = None,
    summary_column: SummaryColumnOption = None,
    question_column: QuestionColumnOption = None,
    bundle: BundleOption = None,
    device: DeviceOption = Device.AUTO,
    threads: ThreadsOption = None,
) -> None:
    """Measure the bundle's accuracy on labelled rows."""
    with errors_as_messages():
        from halluc.files.rows.columns import Columns
        from halluc.files.rows.reader import read_pairs

        columns = Columns(document_column, summary_column, question=question_column)
        pairs = read_pairs(labelled, columns=columns, labelled=True)
        from halluc.jobs.evaluation.outcomes import evaluate as measure
        from halluc.reports.evaluation_tables import print_figures

        detector = load_detector(bundle, device, threads, strict, threshold, checks, glossary)
        with shown_progress() as on_progress:
            outcomes = measure(lambda _: detector, pairs, on_progress)
        sections = outcomes.figures()
        for note in detector.notes:
            say(note)
        if outcomes.rows_not_checked:
            say(f"Rows not checked, which count as unflagged: {outcomes.rows_not_checked:,}")
        if as_json:
            report = {name: asdict(section) for name, section in sections.items()}
            print(json.dumps(report | {"rows_not_checked": outcomes.rows_not_checked}, indent=2))
        else:
            print_figures(sections)
