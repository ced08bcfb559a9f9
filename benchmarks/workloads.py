"""The pairs that speed is measured on. Each has its own document, so nothing is reused."""

import random
from pathlib import Path

from halluc.files.rows.reader import read_pairs


def sample(path: Path, count: int, seed: int = 0) -> list[tuple[str, str]]:
    pairs = list({p.document: (p.document, p.summary) for p in read_pairs(path)}.values())
    return random.Random(seed).sample(pairs, count)


def padded(document: str, words: int, others: list[tuple[str, str]], seed: int) -> str:
    """The document in the middle of other articles."""
    parts = []
    for other, _ in random.Random(seed).sample(others, len(others)):
        if sum(len(part.split()) for part in (document, *parts)) >= words:
            break
        parts.append(other)
    parts.insert(len(parts) // 2, document)
    return "\n\n".join(parts)
