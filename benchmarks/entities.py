"""The entity check beside the paper's procedure: `python benchmarks/entities.py DATA`.

Run it on a quiet machine. Every engine runs in a process of its own, on the same pairs and the same
number of threads. Converted models are kept in build/bench.
"""

import json
import sys
from itertools import product
from pathlib import Path
from statistics import mean

import torch
from joblib import cpu_count

from peers import ENGINES, SIZES
from processes import json_from
from workloads import sample

HERE = Path(__file__).parent
WORK = HERE.parent / "build/bench"
THREADS = cpu_count(only_physical_cores=True)
PAIRS = 12


def job_file(pairs):
    WORK.mkdir(parents=True, exist_ok=True)
    (WORK / "job.json").write_text(json.dumps(pairs))
    return WORK / "job.json"


def peer(engine, size, pairs):
    script = HERE / "peers.py"
    return json_from(sys.executable, script, engine, size, job_file(pairs), WORK, THREADS)


def own(pairs):
    return json_from(sys.executable, HERE / "through_detector.py", job_file(pairs), THREADS)


def main(data):
    """halluc is timed before and after each peer, since a shared machine's speed drifts."""
    # Without the instructions, bf16 is emulated, and slower than fp32.
    slower = "PyTorch fp32" if torch.cpu.get_capabilities().get("avx512_bf16") else "PyTorch bf16"
    pairs = sample(data / "xent/test.json", PAIRS + 1)
    before = own(pairs)
    with_spans = [(*pair, spans) for pair, spans in zip(pairs, before["spans"], strict=True)]
    print("| The paper's procedure | Size | A pair | halluc | Ratio |")
    for size, engine in product(SIZES, (engine for engine in ENGINES if engine != slower)):
        seconds, after = peer(engine, size, with_spans)["seconds"], own(pairs)
        ours, before = mean((before["seconds"], after["seconds"])), after
        cells = engine, size, f"{seconds:.2f} s", f"{ours:.2f} s", f"{seconds / ours:.1f}x"
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
