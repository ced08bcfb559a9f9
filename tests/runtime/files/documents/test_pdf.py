import re
import textwrap
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from halluc import read_document
from halluc.text.plain_text import to_prose
from office_files import PICTURE, Text, grid, lines, write_pdf

LEFT = ["The board met in March and", "approved a new terminal that", "will open in the spring."]
RIGHT = ["Fares fell during the year and", "more people took the ferry to", "the northern islands."]
TABLE = [["Region", "2023", "2024"], ["North", "1,200", "1,350"], ["South", "", "980"]]
PIPES = (
    "| Region | 2023 | 2024 |\n| --- | --- | --- |\n| North | 1,200 | 1,350 |\n| South |  | 980 |"
)


@pytest.fixture
def read(tmp_path):
    return lambda *pages, **more: read_document(write_pdf(tmp_path / "a.pdf", *pages, **more))


def blocks(document):
    return document.text.strip().split("\n\n")


def body(number):
    return lines([f"Ship {'ABCDE'[number - 1]} sailed on time."])


@pytest.mark.parametrize("order", ["by column", "right first", "line by line"])
def test_columns_are_read_one_after_the_other(read, order):
    left, right = lines(LEFT), lines(RIGHT, x=320)
    drawn = {
        "by column": left + right,
        "right first": right + left,
        "line by line": list(chain(*zip(left, right, strict=True))),
    }
    title = Text(200, 720, "The year in review, by the board", 18)
    assert blocks(read([title, *drawn[order]])) == [title.text, " ".join(LEFT), " ".join(RIGHT)]


@pytest.mark.parametrize("space", [0, 5, 12])
def test_paragraphs_in_columns_that_are_drawn_from_the_top_down(read, space):
    texts = [
        f"Part {n}. " + f"{' '.join(LEFT + RIGHT)} " * (1 + n % 2) + "So it is." for n in range(8)
    ]
    drawn = []
    for x, column in ((72, texts[:5]), (320, texts[5:])):
        y = 680
        for text in column:
            drawn += lines(textwrap.wrap(text, 45), x, y)
            y = drawn[-1].y - 12 - space
    assert read(sorted(drawn, key=lambda t: -t.y)).text.split() == " ".join(texts).split()


def test_a_table_as_tex_sets_it_keeps_its_columns_and_the_headings_over_them(read):
    drawn = [Text(72, 640, "2", 14), Text(96, 640, "Accounts", 14)]
    drawn += [Text(150, 615, "Quarter"), Text(226, 615, "Year")]
    rows = [["Net sales", "2026", "2025", "2026", "2025"], ["Net gains", *["1111"] * 4]]
    for y, row in zip((603, 591), rows, strict=True):
        drawn += [Text(x, y, c) for x, c in zip((87, 140, 174, 208, 242), row, strict=True)]
    assert to_prose(read(drawn).text).text.endswith(
        "Net gains; Quarter 2026: 1111; Quarter 2025: 1111; Year 2026: 1111; Year 2025: 1111."
    )


def test_a_row_too_wide_for_a_table_is_still_read(read):
    assert read([Text(4 * n, 400, "ab", 1) for n in range(120)]).text.split() == ["ab"] * 120


def test_text_on_a_turned_page_is_read_like_any_other(read):
    turned = [Text(792 - t.y, t.x, t.text, matrix="0 1 -1 0") for t in lines(LEFT) + grid(TABLE)]
    assert blocks(read(turned, page_entries="/Rotate 90")) == [" ".join(LEFT), PIPES]


def test_a_sentence_goes_on_past_a_footnote_and_each_part_keeps_its_page(read):
    note = Text(72, 100, "Before tax.", 8)
    document = read([*lines(LEFT[:2], y=150), note], lines(LEFT[2:]))
    assert blocks(document) == [note.text, " ".join(LEFT)]
    pages = [document.page_at(document.text.index(word)) for word in ("tax", "that", "will")]
    assert pages == [1, 1, 2]


def test_headings_and_list_items_stay_apart(read):
    texts = ["• Cheaper fares", "• More sailings on all of the routes to", "the islands"]
    document = read([Text(72, 700, "Plans", 14), *lines(texts), *lines(["Hull", "Leith"], y=500)])
    items = ["- Cheaper fares", "- More sailings on all of the routes to the islands"]
    assert blocks(document) == ["Plans", *items, "Hull", "Leith"]


def test_a_table_keeps_its_empty_cells_and_leaves_the_text_around_it(read):
    above, below = Text(72, 612, "Sales"), Text(72, 556, "Both regions grew. " * 4)
    assert blocks(read([above, *grid(TABLE), below])) == ["Sales", PIPES, below.text.strip()]


@pytest.mark.parametrize("line_by_line", [False, True])
def test_a_wrapped_cell_is_one_cell(read, line_by_line):
    drawn = grid([["Risk", "Effect"], ["Storms", "They close the\nterminal"], ["Fuel", "Costs"]])
    drawn += grid([["Staff and\ncrew", "Hard to\nfind"]], y=540) * (not line_by_line)
    text = read(sorted(drawn, key=lambda t: -t.y) if line_by_line else drawn).text
    assert "| Storms | They close the terminal |\n| Fuel | Costs |" in text
    assert line_by_line or "| Staff and crew | Hard to find |" in text


def test_two_tables_keep_their_own_headings(read):
    second = [["Port", "Ships", "Staff"], ["Hull", "4", "60"]]
    assert [b.count("\n") for b in blocks(read(grid(TABLE) + grid(second, y=538)))] == [3, 2]


@pytest.mark.parametrize("repeats_heading", [False, True])
def test_a_table_goes_on_over_the_page(read, repeats_heading):
    rest = [*TABLE[:repeats_heading], ["West", "410", "455"]]
    document = read(grid(TABLE, y=760), grid(rest, y=760))
    assert blocks(document) == [f"{PIPES}\n| West | 410 | 455 |"]
    assert document.page_at(document.text.index("West")) == 2


def test_numbered_clauses_are_no_table(read):
    clauses = [["1.1", "The tenant pays the rent."], ["1.2", "The owner mends the roof."]]
    assert blocks(read(grid(clauses, xs=(72, 108)))) == [" ".join(row) for row in clauses]


@pytest.mark.parametrize("footer", ["{}", "Page {} of 3", "- {} -", "{}/3", "Harbour Lines | {}"])
def test_running_headers_and_page_numbers_are_dropped(read, footer):
    pages = [
        [Text(72, 750, "Annual report 2024"), *body(n), Text(300, 40, footer.format(n + 10))]
        for n in (1, 2, 3)
    ]
    assert blocks(read(*pages)) == [body(n)[0].text for n in (1, 2, 3)]


@pytest.mark.parametrize(("address", "kept"), [("https://ferries.example/", 0), ("Score", 1)])
def test_a_lone_page_loses_only_a_browsers_header_and_footer(read, address, kept):
    footer = [Text(24, 16, address, 8), Text(570, 16, "1/1", 8)]
    text = read([*body(1), Text(24, 770, "1/4/27, 12:31 PM", 8), *footer]).text
    assert [text.count(part) for part in ("Ship A", "12:31", address)] == [1, kept, kept]


@pytest.mark.parametrize(
    "look_alike",
    [
        lambda n: Text(72, 750, f"Invoice 100{n}"),
        lambda n: Text(72, 40, f"Total due: {n * 17}"),
        lambda n: Text(72, 40, str(n * 17)),
        lambda n: Text(72, 750, f"On page {n} the fare is ${n * 7}."),
        lambda n: Text(72, 750, "Results", 20),
        lambda n: Text(72, 400, "No dividend was paid."),
        lambda n: Text(72, 692, "No dividend was paid."),
    ],
)
def test_what_only_looks_like_a_running_header_is_kept(read, look_alike):
    text = read(*[[look_alike(n), *body(n)] for n in (1, 2, 3)]).text
    assert all(look_alike(n).text in text for n in (1, 2, 3))


@pytest.mark.parametrize(
    ("first", "second", "mended"),
    [
        ("a refur-", "bishment", "a refurbishment"),
        ("near Ab-", "erdeen", "near Aberdeen"),
        ("a well-", "known firm", "a well-known firm"),
        ("its part-", "ner", "its partner"),
        ("twenty-", "one ships", "twenty-one ships"),
        ("the Anglo-", "French deal", "the Anglo-French deal"),
        ("in 2023-", "24 alone", "in 2023-24 alone"),
        ("both pre-", "and post-war", "both pre- and post-war"),
        ("a co-op or a co-", "op", "a co-op or a co-op"),
        ("a state-of-the-", "art ship", "a state-of-the-art ship"),
    ],
)
def test_a_broken_word_is_mended_and_a_compound_keeps_its_hyphen(read, first, second, mended):
    text = read(lines([f"The company spoke of {first}", f"{second} today."])).text
    assert text == f"The company spoke of {mended} today.\n"


def test_a_footnote_mark_does_not_change_a_number(read):
    assert read([Text(72, 680, "It cost $25"), Text(117.1, 684, "1", 6)]).text == "It cost $25 ¹\n"


def test_what_was_typed_into_a_form_is_read(read):
    document = read(
        body(1),
        first_object="<</Type/Annot/Subtype/Widget/FT/Tx/T(Port)/V(Leith)/Rect[72 72 200 90]>>",
        catalog="/AcroForm<</Fields[3 0 R]>>",
        page_entries="/Annots[3 0 R]",
    )
    assert blocks(document) == [body(1)[0].text, "Port: Leith"]


def test_pages_without_text_are_reported_unless_they_are_blank(read):
    document = read(body(1), [PICTURE], [PICTURE, Text(72, 40, "Scanned by a phone")], body(4), [])
    assert document.pages_without_text == (2, 3)
    assert document.page_at(document.text.index("Ship D")) == 4
    assert (document.name, len(document.page_starts)) == ("a.pdf", 5)


def test_several_threads_can_read(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", grid(TABLE))
    with ThreadPoolExecutor(4) as pool:
        assert {d.text for d in pool.map(read_document, [path] * 16)} == {PIPES + "\n"}


_PLACES = st.tuples(
    st.sampled_from([72, 90, 240, 390]),
    st.integers(25, 45).map(lambda row: row * 12),
    st.sampled_from([7, 10, 10, 14]),
    st.sampled_from(["w{}", "W{}.", "a long run of w{}", "• w{}", "w{} and refur-"]),
)
# PDFium takes a letter that is drawn over itself for bold type, and gives it once.
_PAGES = st.lists(_PLACES, min_size=1, max_size=14, unique_by=lambda p: (max(p[0], 90), p[1]))


@settings(max_examples=80)
@given(st.lists(_PAGES, min_size=1, max_size=3))
def test_no_layout_loses_a_word_or_its_page(tmp_path_factory, pages):
    drawn = [
        [Text(x, y, form.format(f"{page}x{i}z"), size) for i, (x, y, size, form) in enumerate(each)]
        for page, each in enumerate(pages, start=1)
    ]
    document = read_document(write_pdf(tmp_path_factory.getbasetemp() / "any.pdf", *drawn))
    found = list(re.finditer(r"(\d)x\d+z", document.text))
    assert len({match[0] for match in found}) == len(found) == sum(map(len, pages))
    assert all(document.page_at(match.start()) == int(match[1]) for match in found)
