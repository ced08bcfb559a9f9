"""Reviewing a file of results."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import tiny
from halluc.errors import InputError
from halluc.files.result_files import parse_result
from halluc.files.rows.reader import read_pairs
from halluc.text.documents import Document
from halluc_tui.cli import app as command
from halluc_tui.review import exports
from halluc_tui.review.decisions import Decisions
from halluc_tui.review.draft import Draft
from halluc_tui.review.queue import Queue
from halluc_tui.review.texts import Texts
from screens import answer, choose, missing, queue_app, screen_text, settled

DATA = Path(__file__).parents[1] / "data"
ROWS = [
    {"id": "clean", "document": tiny.DOCUMENT, "summary": "Bram Oake came from Lima."},
    {"id": "[b]risky\x1b", "document": tiny.DOCUMENT, "summary": tiny.SUMMARY},
    {"id": "vague", "document": tiny.DOCUMENT, "summary": "The staff came to see the staff."},
    {"id": "broken"},
]


def write_results(detector, rows, path):
    results = detector.check_many(rows, checks="entities")
    path.write_text("".join(f"{result.to_json()}\n" for result in results))
    return path


@pytest.fixture
def results(detector, tmp_path):
    return write_results(detector, ROWS, tmp_path / "results.jsonl")


def exported_labels(results):
    return {
        row["summary"][span["start"] : span["end"]]: span["label"]
        for row in exports.labelled_rows(Decisions(results))
        for span in row["spans"]
    }


async def test_it_opens_on_the_riskiest_and_browses_without_a_model(results):
    app = queue_app(results)
    async with app.run_test(size=(200, 50)) as pilot:
        await settled(pilot)
        wanted = "Summary [b]risky␛", "1 of 4", "0 of 4 reviewed"
        assert not missing(app, *wanted)
        await pilot.press("p")
        await settled(pilot)
        assert not missing(app, "Turin", "neighbours need the bundle")
        await pilot.press("p")
        await pilot.press("n", "n")
        assert "Not checked: The summary has no names" in screen_text(app)
        await pilot.click("QueueList", offset=(5, 3))
        assert "Summary clean" in screen_text(app)
    assert [path.name for path in results.parent.iterdir()] == [results.name]


async def test_decisions_are_there_on_reopening_and_export_for_fit(results, tmp_path, halluc):
    async with queue_app(results).run_test() as pilot:
        await pilot.press("2", "j", "c", "i")
        await answer(pilot, "Ask [b]the desk")
        await pilot.press("n", "a", "m")
        await answer(pilot, "STAFF")
        await choose(pilot, "see the «staff»")
        await choose(pilot, "Conflicts")
    app = queue_app(results)
    async with app.run_test(size=(120, 40)) as pilot:
        await settled(pilot)
        wanted = "2 of 4 reviewed", "Note: Ask [b]the desk", "Your label: ?"
        assert not missing(app, *wanted)
        await pilot.press("x")
        await answer(pilot, tmp_path / "labels.jsonl")
    assert exported_labels(results) == {
        "Turin": "factual",
        "staff": "intrinsic",
        **dict.fromkeys(("Ada Quill", "Bram Oake", "Lima"), "non_hallucinated"),
    }
    assert read_pairs(tmp_path / "labels.jsonl", labelled=True)[2].spans[0].start == 26
    report = json.loads(halluc("eval", tmp_path / "labels.jsonl", "--json").stdout)
    assert report["given_spans"]["count"] == 5


async def test_undo_goes_back_to_the_summary_and_takes_the_decision_back(results):
    app = queue_app(results)
    async with app.run_test() as pilot:
        await pilot.press("4", "a", "u")
        assert exported_labels(results) == {"Turin": "intrinsic"}
        await pilot.press("u")
        assert all(words in screen_text(app) for words in ("risky", "0 of 4 reviewed"))
    assert exported_labels(results) == {}


async def test_filters_add_up(results):
    app = queue_app(results)
    async with app.run_test() as pilot:
        for keys, choice, shown in (
            ("av", "Not yet reviewed", "1 of 3 (not reviewed)"),
            ("v", "Supported", "1 of 1 (not reviewed, has ✓)"),
            ("v", "Status: error", "1 of 1 (not reviewed, has ✓)"),
            ("v", "Everything", "1 of 4"),
        ):
            await pilot.press(*keys)
            await choose(pilot, choice)
            assert shown in screen_text(app)


async def test_a_correction_is_kept_built_on_and_exported(results, detector, tmp_path):
    for typed in "ab":
        app = queue_app(results, detector)
        async with app.run_test() as pilot:
            await pilot.press("e")
            await settled(pilot)
            await pilot.press(typed, "space", "ctrl+s")
            await settled(pilot)
            assert "(corrected)" in screen_text(app)
    output = tmp_path / "corrected.jsonl"
    arguments = [str(results), "--export-corrections", str(output)]
    assert [CliRunner().invoke(command, arguments).exit_code for _ in range(2)] == [0, 2]
    [row] = tiny.read_results(output)
    assert (row["summary"], row["original_summary"]) == (f"b a {tiny.SUMMARY}", tiny.SUMMARY)


async def test_decisions_follow_their_text_when_the_results_change(results, detector):
    async with queue_app(results).run_test() as pilot:
        await pilot.press("c")
    changed = ROWS[1] | {"summary": tiny.SUMMARY.replace("Turin", "Perth")}
    queue = Queue(write_results(detector, [changed, ROWS[1] | {"id": "moved"}], results))
    assert {e.id: queue.decisions.is_done(e.key) for e in queue.entries} == {
        changed["id"]: False,
        "moved": True,
    }


def test_two_killed_writers_lose_nothing(results):
    code = (
        "import os, pathlib, sys\n"
        "from halluc_tui.review.decisions import Decisions\n"
        "from halluc_tui.review.texts import Texts\n"
        "decisions = Decisions(pathlib.Path(sys.argv[1]))\n"
        "for n in range(25): decisions.add(Texts(1, 'd', 's'), {'notes': [f'{sys.argv[2]}{n}']})\n"
        "os.kill(os.getpid(), 9)"
    )
    watching = Decisions(results)
    for writer in [subprocess.Popen([sys.executable, "-c", code, results, name]) for name in "ab"]:
        assert writer.wait() == -9
    assert watching.refresh()
    assert len(set(watching.review(Texts(1, "d", "s").key).notes)) == 50


def test_decisions_from_a_newer_halluc_are_left_alone(results):
    with sqlite3.connect(Decisions(results).path) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="newer halluc"):
        Queue(results)


def test_a_cut_line_stands_as_an_error_and_a_wrong_file_is_refused(results, tmp_path):
    results.write_bytes(results.read_bytes()[:-20])
    assert [entry.status for entry in Queue(results).entries][-1] == "error"
    with pytest.raises(InputError, match="holds no results"):
        Queue(tiny.write_rows(tmp_path / "pairs.jsonl", tiny.pair_rows()))


def test_having_nothing_to_export_is_no_error(results, tmp_path):
    output = tmp_path / "corrected.jsonl"
    done = CliRunner().invoke(command, [str(results), "--export-corrections", str(output)])
    assert (done.exit_code, "Error" in done.output, output.exists()) == (0, False, False)
    mistyped = CliRunner().invoke(command, [f"{results}x", "--export-corrections", str(output)])
    assert mistyped.exit_code == 2


@pytest.mark.parametrize(("size", "keys"), [((80, 24), ""), ((80, 24), "l"), ((160, 36), "c")])
async def test_snapshots(tmp_path, size, keys):
    """Stored results of format 1. Set UPDATE_SNAPSHOTS=1 to accept a new look."""
    app = queue_app(Path(shutil.copy(DATA / "results-1.jsonl", tmp_path)))
    async with app.run_test(size=size) as pilot:
        await pilot.press(*keys)
        await settled(pilot)
        shown = screen_text(app) + "\n"
    snapshot = DATA / "snapshots" / f"queue-{size[0]}x{size[1]}{keys}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text(shown, encoding="utf-8")
    assert shown == snapshot.read_text(encoding="utf-8")


def test_a_stored_row_is_scored_again_with_its_pages(detector, tmp_path):
    source = Document(tiny.DOCUMENT, "report.pdf", (0, 20, 50), (2,))
    summary = Document(tiny.SUMMARY, None, (0, 30), (2,))
    draft = Draft.of(parse_result(detector.check(source, summary).to_json()), tmp_path)
    assert (draft.sources, draft.original) == ((source,), summary)
