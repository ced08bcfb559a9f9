"""Check a file of pairs, and write one result per row."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from halluc.detector import Detector
from halluc.errors import InputError
from halluc.result import Result, Status
from halluc.rows import BrokenRow, Pair
from halluc.terminal import with_progress


def check_row(detector: Detector, row: Pair | BrokenRow) -> Result:
    """Never raises for a bad row, so that the rest go on."""
    if isinstance(row, BrokenRow):
        return _failed(row, row.reason, "", "")
    try:
        return replace(detector.check(row.document, row.summary, row.spans), id=row.id)
    except InputError as error:
        return _failed(row, str(error), row.document, row.summary)


def _failed(row: Pair | BrokenRow, reason: str, document: str, summary: str) -> Result:
    reason = f"{row.place}: {reason}"
    return Result(id=row.id, status=Status.ERROR, reason=reason, document=document, summary=summary)


def write_results(
    detector: Detector, rows: Sequence[Pair | BrokenRow], output: Path, say: Callable[[str], None]
) -> Counter[str]:
    """Returns the number of rows under each status, and under "flagged"."""
    counts: Counter[str] = Counter()
    with output.open("w", encoding="utf-8", newline="\n") as file:
        for row in with_progress(rows, say):
            result = check_row(detector, row)
            print(result.to_json(), file=file, flush=True)
            counts.update({result.status: 1, "flagged": bool(result.flagged)})
            if result.status is Status.ERROR:
                say(f"Error in {result.reason}")
    return counts
