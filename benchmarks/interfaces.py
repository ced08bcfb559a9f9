"""Each way of calling halluc, with both checks: `python benchmarks/interfaces.py DATA`.

Run it on a quiet machine. LibreOffice makes its PDF and Word files. Linux only.
"""

import json
import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from halluc import Detector
from halluc.text.sentences import split_sentences
from processes import Terminal, measured
from workloads import padded, sample

HALLUC, TUI = (Path(sys.executable).with_name(name) for name in ("halluc", "halluc-tui"))
EXAMPLE = [Path(__file__).parents[1] / f"examples/{name}.txt" for name in ("article", "summary")]
_ROWS = 12
_QUEUE_ROWS = 10_000
_PAGE_WORDS = 300
_DOWN, _END, _SAVE = "\x1b[B", "\x1b[F", "\x13"


def write(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def single_checks(pairs, others, folder):
    for checks in ("all", "claims", "entities"):
        runs = [measured(HALLUC, "check", *EXAMPLE, "--checks", checks) for _ in range(3)]
        yield f"check, the example, {checks}", sorted(runs)[1]
    page = []
    while sum(len(summary.split()) for _, summary in page) < _PAGE_WORDS:
        page.append(pairs[len(page)])
    documents, summaries = ("\n\n".join(texts) for texts in zip(*page, strict=True))
    report = write(folder / "report.txt", padded(documents, 50_000, others, 0))
    summary = write(folder / "page.txt", summaries)
    for kind in ("pdf", "docx"):
        convert = "soffice", "--headless", "--convert-to", kind, "--outdir", folder, report
        subprocess.run(convert, check=True, capture_output=True)
    for kind in ("txt", "pdf", "docx"):
        name = f"check, 50,000 words of {kind} and {len(summaries.split())} of summary"
        yield name, measured(HALLUC, "check", report.with_suffix(f".{kind}"), summary)


def many_rows(data, folder):
    lines = (data / "llm-summaries-dev.jsonl").read_text(encoding="utf-8").splitlines()
    by_document = {json.loads(line)["document"]: line for line in lines}
    rows = write(folder / "rows.jsonl", "\n".join(islice(by_document.values(), _ROWS)))
    yield f"batch, {_ROWS} rows", measured(HALLUC, "batch", rows, "-o", folder / "results.jsonl")
    yield f"eval, {_ROWS} rows", measured(HALLUC, "eval", rows)
    yield f"fit, {_ROWS} rows", measured(HALLUC, "fit", rows, "-o", folder / "fitted", "--force")


def in_the_tui(pair, folder):
    source = write(folder / "source.txt", pair[0])
    sentences = [span.of(pair[1]) for span in split_sentences(pair[1])]
    terminal = Terminal(TUI, source, write(folder / "summary.txt", "\n".join(sentences)))
    yield "TUI, first paint", terminal.seconds_until("Checking")
    yield "TUI, verdict", terminal.seconds_until("Both checks ran")
    edits = []
    for line in range(len(sentences)):
        # A word before the sentence's full stop.
        for keys in ("e", f"{_DOWN * line}{_END}\x7f too.", _SAVE):
            terminal.settle()
            terminal.press(keys)
        edits.append(terminal.seconds_until("Both checks ran"))
    yield "TUI, an edited sentence", median(edits)
    terminal.close()

    results = (folder / "results.jsonl").read_text(encoding="utf-8").splitlines()
    queue = write(folder / "queue.jsonl", "\n".join(islice(cycle(results), _QUEUE_ROWS)) + "\n")
    terminal = Terminal(TUI, queue)
    yield f"TUI, opening {_QUEUE_ROWS:,} results", terminal.seconds_until("1 of 10,000")
    terminal.close()


def growth(pairs, others):
    """The time of `Detector.check` on ten times as much, over that on the original."""
    detector = Detector.load()
    detector.check(*pairs[-1])

    def seconds(document, summary):
        started = perf_counter()
        detector.check(document, summary)
        return perf_counter() - started

    # Each has a summary of its own, as recent readings are remembered.
    (a, one), (b, two), (c, three), (d, four), *rest = pairs
    short, long = padded(a, 5000, others, 1), padded(b, 50_000, others, 2)
    yield "source", (seconds(long, two) / len(two)) / (seconds(short, one) / len(one))
    more = [padded("", 2000, others, seed) for seed in range(49)]
    few, many = seconds([c, *more[:4]], three), seconds([d, *more], four)
    yield "sources", (many / len(four)) / (few / len(three))
    documents, summaries = zip(*rest[:11], strict=True)
    whole, joined = "\n\n".join(documents), " ".join(summaries[1:])
    small = seconds(whole, summaries[0]) / len(summaries[0])
    yield "summary", 10 * (seconds(whole + " ", joined) / len(joined)) / small


def main(data):
    pairs, others = (
        sample(data / "llm-summaries-dev.jsonl", 16),
        sample(data / "xsum.jsonl.gz", 400),
    )
    with TemporaryDirectory() as name:
        folder = Path(name)
        for runs in (single_checks(pairs, others, folder), many_rows(data, folder)):
            for workload, (seconds, megabytes) in runs:
                print(f"| {workload} | {seconds:.1f} s | {megabytes:,.0f} MB |", flush=True)
        for workload, seconds in in_the_tui(pairs[0], folder):
            print(f"| {workload} | {seconds:.2f} s |", flush=True)
    for what, ratio in growth(pairs, others):
        print(f"| Ten times the {what} | {ratio:.1f}x |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
