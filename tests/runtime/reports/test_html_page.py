import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

import made_results
import tiny
from halluc import Detector
from halluc.reports.html_page import write_report
from halluc.reports.knn_plot import picture_of
from halluc.reports.safe_text import displayable, pieces


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.ids, self.marked, self._last = set(), [], set(), [], {}
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self._last = dict(attributes)
        self.tags.add(tag)
        self.ids.add(self._last.get("id"))
        self.links += [self._last[name] for name in ("href", "src") if name in self._last]

    def handle_data(self, text):
        if self._last.get("class", "").startswith("entity "):
            self.marked.append(text)
        self._last = {}


def test_the_page_shows_hostile_text_as_text_and_loads_nothing(halluc, pair_files, tmp_path):
    hostile = '<script>x()</script> <img src="x"> {{ 7 }} 🚰\r\n\x1b[2J \u202e the staff said that '
    pair_files[0].write_text(hostile + tiny.DOCUMENT, "utf-8", newline="")
    summary = tmp_path / "<script>.txt"
    summary.write_text(hostile + tiny.SUMMARY, "utf-8", newline="")
    path = tmp_path / "report.html"
    assert (
        halluc("check", pair_files[0], summary, "--checks", "entities", "--html", path).exit_code
        == 1
    )
    page, text = Page(path), path.read_text("utf-8")
    assert page.marked[-3:] == ["Ada Quill", "Turin", "40"]
    assert {"svg", "mark", "dl"} <= page.tags
    assert not {"script", "img", "link"} & page.tags
    assert all(link[0] == "#" and link[1:] in page.ids for link in page.links)
    assert not re.search("[\x1b\u202e]|url\\(|@import", text)


def test_only_an_earlier_report_is_replaced(halluc, pair_files, tmp_path):
    path = tmp_path / "page.html"
    assert all(halluc("check", *pair_files, "--html", path).exit_code < 2 for _ in range(2))
    path.write_text("mine")
    assert halluc("check", *pair_files, "--html", path).exit_code == 2
    assert path.read_text() == "mine"


def test_the_page_is_as_private_as_its_texts(halluc, pair_files, tmp_path):
    pair_files[0].chmod(0o600)
    halluc("check", *pair_files, "--html", tmp_path / "page.html")
    assert (tmp_path / "page.html").stat().st_mode & 0o777 == 0o600


def test_the_page_leads_with_words_and_folds_the_figures(tmp_path):
    path = tmp_path / "page.html"
    checked = made_results.result(question="How <b>much?", notes=("Page 2 has no text.",))
    write_report(checked, None, "Bridge", path)
    page, text = Page(path), path.read_text("utf-8")
    assert all(link[1:] in page.ids for link in page.links)
    unfolded = re.sub(r'<details class="figures">.*?</details>\s*</details>', "", text, flags=re.S)
    for words in (
        "Flagged (2)",
        'The committee <mark class="fault red">approved</mark> the plan.',
        "source 1, works.pdf, page 3",
        "It introduces the summary.",
        "£3 + £4 = £7",
        "How &lt;b&gt;much?",
        "Page 2 has no text.",
    ):
        assert words in unfolded
    assert ("1.3e-11" in text, "1.3e-11" in unfolded, "<svg" in unfolded) == (True, False, False)


@pytest.mark.parametrize("name", ["bundle", "paper_bundle"])
def test_the_picture_shows_the_neighbours_that_voted(request, name):
    detector = Detector.load(request.getfixturevalue(name), checks="entities")
    result = detector.check(tiny.DOCUMENT, tiny.SUMMARY)
    pictures = {e.text: picture_of(e, detector.knn) for e in result.entities}
    assert pictures["Turin"].wrong_share > pictures["Ada Quill"].wrong_share
    for picture in pictures.values():
        assert any(dot.is_wrong for dot in picture.neighbours) == (picture.wrong_share > 0)


@given(st.text("a \r\n🚰\x1b", min_size=1), st.data())
def test_pieces_give_back_the_text_and_each_span(text, data):
    span = st.tuples(st.integers(0, len(text)), st.integers(0, len(text))).map(sorted).map(tuple)
    spans = data.draw(st.lists(span.filter(lambda s: s[0] < s[1]), max_size=4))
    runs, shown = list(pieces(text, spans)), displayable(text)
    assert "".join(piece.text for piece in runs) == shown
    for number, (start, end) in enumerate(spans):
        own = [piece for piece in runs if number in piece.covering]
        assert "".join(piece.text for piece in own) == shown[start:end]
        assert (number in own[0].opened, number in own[-1].closed) == (True, True)
