"""Where the time of a check goes: `python benchmarks/steps.py DATA`, on a quiet machine."""

import sys
from collections import Counter
from functools import wraps
from pathlib import Path
from time import perf_counter

import halluc.detector
import halluc.features
from halluc import Detector
from halluc.context import ContextIndex
from halluc.knn import Knn
from halluc.observing import Observer
from halluc.rows import read_pairs
from halluc.scoring import Model
from halluc.support.matcher import Matcher

PAIRS = 40
STEPS = {
    "models": [(Model, "score"), (Model, "encode_contexts")],
    "reading and finding entities": [(Observer, "read"), (Observer, "find_entities")],
    "matching": [(Matcher, "match")],
    "context features": [(ContextIndex, "__init__"), (ContextIndex, "describe")],
    "choice features": [(halluc.features, "read_choices")],
    "other features": [(halluc.features, "_from_summary"), (halluc.features, "_from_source")],
    "KNN": [(Knn, "judge")],
    "evidence": [(halluc.detector, "find_evidence")],
    "suggestions": [(halluc.detector, "suggest")],
}
seconds: Counter[str] = Counter()
running: list[str] = []


def timed(step, function):
    """A step inside another counts towards the outer one."""

    @wraps(function)
    def wrapper(*arguments):
        running.append(step)
        started = perf_counter()
        result = function(*arguments)
        running.pop()
        seconds[step] += 0 if running else perf_counter() - started
        return result

    return wrapper


def main(data: Path) -> None:
    for step, functions in STEPS.items():
        for owner, name in functions:
            setattr(owner, name, timed(step, getattr(owner, name)))
    detector = Detector.load()
    for name in ("xent/train.json", "llm-summaries-dev.jsonl"):
        # One summary per document, so that no encoding is reused.
        warm_up, *pairs = {pair.document: pair for pair in read_pairs(data / name)}.values()
        detector.check(warm_up.document, warm_up.summary)
        seconds.clear()
        started = perf_counter()
        for pair in pairs[:PAIRS]:
            detector.check(pair.document, pair.summary)
        total = perf_counter() - started
        print(f"{name}: {1000 * total / PAIRS:.0f} ms a pair")
        for step in STEPS:
            print(f"  {step}: {1000 * seconds[step] / PAIRS:.1f} ms, {seconds[step] / total:.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
