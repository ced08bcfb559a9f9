"""Single sentences about invented sources, by field: `python benchmarks/written.py [FIELD...]`.

They are model-labelled. The claim adapter was tuned on others by the same model, but not on these.
"""

import sys
from itertools import groupby

from halluc import Detector
from halluc.jobs.evaluation.outcomes import evaluate
from halluc_export.shipping.mixture import is_held_out
from halluc_export.shipping.written import written_pairs
from summaries import MEASURES, print_row


def main(*fields):
    detector = Detector.load()
    print("| Field | Rows | Documents |", " | ".join(MEASURES), "| Claims' calibration_error |")
    for field, pairs in groupby(filter(is_held_out, written_pairs()), lambda pair: pair.group):
        if field in fields or not fields:
            print_row(field, evaluate(lambda _: detector, list(pairs), lambda *_: None))


if __name__ == "__main__":
    main(*sys.argv[1:])
