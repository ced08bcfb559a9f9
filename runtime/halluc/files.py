"""Read users' files as text."""

import gzip
import re
import zlib
from itertools import islice
from pathlib import Path

import ftfy

from halluc.errors import InputError, first_line

MAX_TEXT_CHARACTERS = 5_000_000
_MAX_TEXT_BYTES = 4 * MAX_TEXT_CHARACTERS
_MAX_ROWS_BYTES = 2_000_000_000
_CHUNK = 2**20
# PDF and RTF files can be pure ASCII, and still are not their text.
_BINARY = re.compile(r"\A(?:%PDF-|\{\\rtf)|\x00|[\x01-\x08\x0e-\x1a]{2}")


def read_text(path: Path, max_bytes: int = _MAX_TEXT_BYTES) -> str:
    """The file's text with its own line ends, so that offsets fit the file."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = b"".join(islice(iter(lambda: file.read(_CHUNK), b""), max_bytes // _CHUNK + 1))
    except FileNotFoundError:
        raise InputError(f"{path} does not exist. Check the path.") from None
    except IsADirectoryError:
        raise InputError(f"{path} is a folder. Give a file.") from None
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path} cannot be read: {first_line(error)}. Check the file.") from None
    if len(data) > max_bytes:
        raise InputError(f"{path} is over the limit of {max_bytes // 10**6:,} MB. Split it.")
    try:
        # UTF-16 by its mark, else UTF-8, else Windows-1252. Statistics misread short texts.
        text = ftfy.guess_bytes(data)[0].removeprefix("\ufeff")
    except UnicodeDecodeError:
        raise InputError(f"{path} is damaged UTF-16. Save it again, as UTF-8.") from None
    if _BINARY.search(text):
        raise InputError(f"{path} is not a text file. Save its text as UTF-8 and give that.")
    return text


def read_rows_text(path: Path) -> str:
    text = read_text(path, _MAX_ROWS_BYTES)
    if not text.strip():
        raise InputError(f"{path} is empty. Give a file with one JSON object per line.")
    return text
