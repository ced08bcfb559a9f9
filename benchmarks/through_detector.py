"""The entity check in a process of its own: `python through_detector.py JOB.json THREADS`."""

import json
import sys
from pathlib import Path
from time import perf_counter

from halluc import Detector


def main(job, threads):
    detector = Detector.load(threads=int(threads), checks="entities")
    warm_up, *pairs = json.loads(Path(job).read_text())
    results = [detector.check(*warm_up)]
    started = perf_counter()
    results += detector.check_many(pairs)
    seconds = (perf_counter() - started) / len(pairs)
    spans = [[(entity.start, entity.end) for entity in result.entities] for result in results]
    print(json.dumps({"seconds": seconds, "spans": spans}))


if __name__ == "__main__":
    main(*sys.argv[1:])
