import threading

from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from typer.testing import CliRunner

import tiny
from halluc.errors import BundleError
from halluc_tui.app import HallucApp
from halluc_tui.cli import app as command
from halluc_tui.text_pane import line_starts
from screens import marked, open_app, scored, screen_text


async def test_it_draws_before_scoring_ends(detector):
    release = threading.Event()

    def check():
        release.wait(30)
        return detector.check(tiny.DOCUMENT, tiny.SUMMARY), "cpu"

    app = HallucApp(tiny.DOCUMENT, tiny.SUMMARY, ("doc.txt", "summary.txt"), check)
    async with app.run_test(size=(80, 24)) as pilot:
        early = screen_text(app)
        assert all(words in early for words in ("Checking", "Bram Oake", "Turin", "doc.txt"))
        release.set()
        await scored(pilot)
        late = screen_text(app)
        assert all(
            words in late
            for words in ("1 of 3 entities flagged", "Prior", "Posterior", "likely wrong", "cpu")
        )


async def test_marks_fall_on_the_entities_in_hostile_text(detector):
    summary = "[/b] 🚰 [sic]\r\n\x1b[2J\t\u202e Ada Quill went to Turin."
    app = open_app(detector, tiny.DOCUMENT, summary, names=("[red]a", "b[/]"))
    async with app.run_test(size=(120, 24)) as pilot:
        await scored(pilot)
        shown = screen_text(app)
        assert all(words in shown for words in ("[/b] 🚰 [sic]", "␛[2J", "[red]a", "b[/]"))
        assert marked(app, "#summary", "reverse") == ["Turin"]
        assert marked(app, "#summary", "underline") == ["Ada Quill"]
        await pilot.press("up")
        assert marked(app, "#summary", "reverse") == ["Ada Quill"]


async def test_the_source_scrolls_to_the_evidence_and_follows_a_resize(detector):
    document = "The staff came to see it.\n" * 500 + "Finn Lark left."
    app = open_app(detector, document, "Finn Lark left.")
    async with app.run_test(size=(120, 30)) as pilot:
        await scored(pilot)
        assert marked(app, "#source", "bold") == ["Finn Lark left."]
        await pilot.resize_terminal(50, 24)
        await pilot.pause()
        assert marked(app, "#source", "bold") == ["Finn Lark left."]


async def test_unchecked_text_is_not_shown_as_clean(detector):
    app = open_app(detector, tiny.DOCUMENT, "The staff came.")
    async with app.run_test() as pilot:
        await scored(pilot)
        assert "Not checked" in screen_text(app)


async def test_a_failure_is_shown_and_kept_for_the_exit():
    def check():
        raise BundleError("There is no bundle at [x].")

    app = HallucApp("a", "b", ("a", "b"), check)
    async with app.run_test() as pilot:
        await scored(pilot)
        assert "Not checked: There is no bundle at [x]." in screen_text(app)
        await pilot.press("q")
    assert app.failure == "There is no bundle at [x]."


def test_without_a_terminal_it_prints_the_report(bundle, pair_files):
    done = CliRunner().invoke(command, [*map(str, pair_files), "--bundle", str(bundle)])
    assert (done.exit_code, "1 of 3 entities flagged" in done.stdout) == (0, True)


@given(st.text("ab \n日🚰"), st.integers(2, 12))
def test_wrapping_loses_nothing_and_fits(text, width):
    starts = list(line_starts(text, width))
    lines = [text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False)]
    assert "".join(lines) == text
    assert all(cell_len(line.rstrip()) <= width and "\n" not in line[:-1] for line in lines)
