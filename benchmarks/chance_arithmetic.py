"""How often arithmetic explains a wrong figure: `python benchmarks/chance_arithmetic.py DATA`.

Each figure of a faithful summary is changed at random, and examined as the detector would.
The figures as they stand give the false alarms. No model is loaded.
"""

import gzip
import json
import random
import sys
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from halluc.entities.figures.findings import Finding, examine
from halluc.entities.figures.sentences import Figure, Sentence
from halluc.entities.figures.wording import last_place, written_like
from halluc.text.plain_text import to_prose
from halluc.text.premises.index import LONG_WORDS, PremiseIndex
from halluc.text.sentences import split_sentences
from halluc.text.spans import Span

FILES = (
    "llm-summaries-dev.jsonl",
    "claims/summedits_dev.jsonl.gz",
    "claims/rag_answers_dev.jsonl.gz",
    "claims/rag_records_dev.jsonl.gz",
)
CHANGES_PER_FIGURE = 2


def faithful_pairs(path: Path) -> Iterator[tuple[str, str]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            if row.get("faithful", not row["errors"]):
                yield row["document"], to_prose(row["summary"]).text


@lru_cache(maxsize=256)
def index_of(document: str) -> PremiseIndex:
    return PremiseIndex([to_prose(document).text])


def findings(document: str, claim: str, spans: list[Span]) -> list[Finding]:
    snippets = index_of(document).premise(claim, "", LONG_WORDS).snippets
    return [found for found in examine(claim, spans, [s.text for s in snippets]) if found]


def changed(figure: Figure, rng: random.Random) -> str:
    """As precise as it was, and from half to twice as large: the errors hardest to tell."""
    step = last_place(figure)
    while abs(figure.value) >= 10 * step and abs(figure.value) % (10 * step) == 0:
        step *= 10
    steps = round(abs(figure.value) / step)
    wrong = steps
    while wrong == steps:
        wrong = rng.randint(max(1, steps // 2), 2 * steps + 2)
    return written_like(figure, wrong * step)


def measure(path: Path, rng: random.Random) -> Counter[str]:
    counts: Counter[str] = Counter()
    for document, summary in faithful_pairs(path):
        has_alarm = False
        for claim in (span.of(summary) for span in split_sentences(summary)):
            read = Sentence(claim)
            spans = [read.words.span(v.words) for v in (*read.values.amounts, *read.values.dates)]
            has_alarm |= bool(spans) and any(f.is_wrong for f in findings(document, claim, spans))
            for figure in read.figures * CHANGES_PER_FIGURE:
                text, start = changed(figure, rng), figure.span.start
                wrong_claim = claim[:start] + text + claim[figure.span.end :]
                found = findings(document, wrong_claim, [Span(start, start + len(text))])
                counts.update(changed=1, explained=any(not f.is_wrong for f in found))
        counts.update(summaries=1, alarms=has_alarm)
    return counts


def main(data: Path) -> None:
    print("| Set | Wrong figures explained by chance | Faithful summaries with a false alarm |")
    print("|---|---|---|")
    for name in FILES:
        counts = measure(data / name, random.Random(0))
        cells = (
            f"{counts[part]} of {counts[whole]:,} ({counts[part] / counts[whole]:.2%})"
            for part, whole in (("explained", "changed"), ("alarms", "summaries"))
        )
        print(f"| {Path(name).name.partition('.')[0]} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
