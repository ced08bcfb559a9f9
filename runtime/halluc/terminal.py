"""How every command starts, speaks and fails."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

import typer

from halluc.errors import HallucError, first_line
from halluc.options import Device
from halluc.view import displayable

if TYPE_CHECKING:
    from halluc.detector import Detector

EXIT_ERROR = 2
_SECONDS_BETWEEN_REPORTS = 15

_Row = TypeVar("_Row")


def make_app() -> typer.Typer:
    return typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def say(message: str) -> None:
    """One line on standard error. File names and ids in it cannot steer the terminal."""
    print(displayable(message).replace("\n", " "), file=sys.stderr, flush=True)


def with_progress(rows: Sequence[_Row], say: Callable[[str], None]) -> Iterator[_Row]:
    reported = monotonic()
    for done, row in enumerate(rows):
        if monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            say(f"{done:,} of {len(rows):,} rows")
            reported = monotonic()
        yield row


def load_detector(
    bundle: Path | None, device: Device, strict: bool = False, threshold: float | None = None
) -> "Detector":
    from halluc.detector import Detector

    detector = Detector.load(bundle, device, strict=strict, threshold=threshold)
    if device is Device.AUTO:
        say(f"Device: {detector.device} (chosen by auto)")
    return detector


def describe(error: Exception) -> str:
    if isinstance(error, HallucError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        place = f"{error.filename}: " if error.filename else ""
        return f"{place}{error.strerror}. Check the path, its permissions and the free space."
    return f"Unexpected {type(error).__name__}: {first_line(error)}. This is a fault in halluc."


@contextmanager
def errors_as_messages() -> Iterator[None]:
    """Catches everything, since Python's own exit code for a crash, 1, would mean "flagged"."""
    try:
        yield
    except Exception as error:
        say(f"Error: {describe(error)}")
        raise typer.Exit(EXIT_ERROR) from None
