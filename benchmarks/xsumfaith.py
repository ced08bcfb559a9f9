"""The entity check on XSumFaith: `python benchmarks/xsumfaith.py DATA [ROWS]`.

Its labellers marked whatever the article does not say, true or not.
Articles that the KNNs saw are left out.
"""

import random
import sys
from collections import Counter
from pathlib import Path

from halluc import Detector, Label, Span
from halluc.files.rows.reader import read_pairs
from halluc.jobs.evaluation.gold_labels import entity_label
from halluc_export.shipping.leaks import XENT_TRAIN, Articles, documents_in


def main(data, most=sys.maxsize):
    seen = Articles(documents_in(Path(data, XENT_TRAIN)))
    rows = read_pairs(Path(data, "report/xsumfaith.jsonl.gz"), labelled=True)
    rows = [row for row in rows if row.document not in seen]
    rows = random.Random(0).sample(rows, min(len(rows), int(most)))
    counts = Counter()
    for row, result in zip(rows, Detector.load().check_many(rows), strict=True):
        for entity in result.entities:
            gold = entity_label(Span(entity.start, entity.end), entity.overlap, row.errors or ())
            counts[gold, "all"] += 1
            counts[gold, "flagged"] += entity.flagged
    print(f"{len(rows)} summaries\n| Entities | Count | Flagged |")
    for gold, name in (
        (Label.NON_HALLUCINATED, "Unmarked"),
        (Label.NON_FACTUAL, "Marked, and not in the article"),
        (Label.INTRINSIC, "Marked, though in the article"),
    ):
        cells = (str(counts[gold, column]) for column in ("all", "flagged"))
        print(f"| {name} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
