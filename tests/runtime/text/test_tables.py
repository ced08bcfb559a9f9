import pytest
from hypothesis import given
from hypothesis import strategies as st

from halluc.text.plain_text import to_prose
from halluc.text.sentences import split_sentences
from halluc.text.spans import Span
from halluc.text.statements import find_statements

ACCOUNTS = [
    ["(in millions, except per share)", "Q3 2025", "Q3 2024", "Change"],
    ["Total revenue", "$842.6", "$918.9", "(8.3)%"],
    ["Net income", "(12.4)", "71.5", "n/a"],
    ["Gross margin", "64.8%", "62.1%", "270 bps"],
    ["Diluted EPS", "$1.12", "$0.91", "23.1%"],
    ["Employees", "4,200", "", "5%"],
]
ACCOUNTS_READ = [
    "Total revenue; Q3 2025: $842.6 million; Q3 2024: $918.9 million; Change: down 8.3%.",
    "Net income; Q3 2025: -$12.4 million; Q3 2024: $71.5 million; Change: n/a.",
    "Gross margin; Q3 2025: 64.8%; Q3 2024: 62.1%; Change: 270 bps.",
    "Diluted EPS; Q3 2025: $1.12; Q3 2024: $0.91; Change: 23.1%.",
    "Employees; Q3 2025: 4,200; Change: 5%.",
]


def markdown(rows):
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def bare_markdown(rows):
    return "\n".join(line.strip("|") for line in markdown(rows).splitlines())


def html(rows):
    head = "".join(f"<th>{cell}</th>" for cell in rows[0])
    body = "\n".join(
        "<tr>" + "".join(f'\n<TD class="a"><p><b>{c}</b></p></TD>' for c in row) + "</tr>"
        for row in rows[1:]
    )
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def tabbed(rows):
    return "\r\n".join("\t".join(row) for row in rows)


def aligned(rows):
    return "\n".join(row[0].ljust(34) + "".join(c.rjust(16) for c in row[1:]) for row in rows)


FORMS = [markdown, bare_markdown, html, tabbed, aligned]


def sentences(text):
    prose = to_prose(text).text
    return [sentence.of(prose) for sentence in split_sentences(prose)]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_one_sentence_a_row(form):
    text = f"Results\n\n{form(ACCOUNTS)}\n\nThat is all."
    assert sentences(text) == ["Results.", *ACCOUNTS_READ, "That is all."]


@pytest.mark.parametrize("form", FORMS)
def test_the_first_cell_has_its_header(form):
    rows = [["Holder", "Shares"], ["Callum Dray", "1,750"], ["Acme Inc.", "900"]]
    assert sentences(form(rows)) == [
        "Holder: Callum Dray; Shares: 1,750.",
        "Holder: Acme Inc.; Shares: 900.",
    ]


@pytest.mark.parametrize(
    ("caption", "header", "row", "read"),
    [
        ("Sales (in millions of dollars)", "2024", "Tools|8.5", "Tools; 2024: $8.5 million."),
        ("All figures in EUR bn.", "2024", "Tools|8.5", "Tools; 2024: €8.5 billion."),
        ("$ in thousands", "2024", "Tools|2019", "Tools; 2024: $2019 thousand."),
        ("(CHF m)", "2024", "Tools|8", "Tools; 2024: CHF 8 million."),
        ("", "2024 £000", "Grants|1,200", "Grants; 2024: £1,200 thousand."),
        ("", "2024 (£'000)", "Grants|(30)", "Grants; 2024: -£30 thousand."),
        ("", "2024", "Sales ($m)|8", "Sales ($m); 2024: $8 million."),
        ("", "Dose (mg)", "apixaban|5", "Apixaban; Dose: 5 mg."),
        ("", "Dose (mg)", "Apixaban|5 to 10", "Apixaban; Dose (mg): 5 to 10."),
        ("", "Length (m)", "Pier|40", "Pier; Length: 40 m."),
        ("", "Placebo (n=40)", "Deaths|3", "Deaths; Placebo (n=40): 3."),
        ("", "Price ($)", "Team|29", "Team; Price: $29."),
        ("", "2024", "Operating margin|(2.1)%", "Operating margin; 2024: -2.1%."),
        ("(£m)", "% change", "Sales|(4)", "Sales; % change: down 4%."),
        ("(£m)", "Opened", "Leeds|2019", "Leeds; Opened: 2019."),
        ("(£m)", "Note", "Sales|4", "Sales; Note: 4."),
        ("(£m)", "Stores", "Leeds|12", "Leeds; Stores: 12."),
        ("(£m)", "2024", "Tax rate|21.0", "Tax rate; 2024: 21.0."),
        ("(£m)", "2024", "Staff costs|21", "Staff costs; 2024: £21 million."),
        ("(£m)", "2024", "Users (millions)|3", "Users (millions); 2024: 3 million."),
        ("(£m)", "2024", "Diluted shares|77.6", "Diluted shares; 2024: 77.6 million."),
        ("(£m)", "2024", "Debt|£1.2bn", "Debt; 2024: £1.2bn."),
        ("", "2024 £m", "Dividend per share|0.4", "Dividend per share; 2024: 0.4."),
        ("It resulted in millions of claims.", "2024", "Tools|8", "Tools; 2024: 8."),
        ("It cost $5 million.", "2024", "Tools|8", "Tools; 2024: 8."),
    ],
)
def test_a_cell_carries_only_the_notes_that_are_meant_for_it(caption, header, row, read):
    assert sentences(f"{caption}\n\n{markdown([['', header], row.split('|')])}")[-1] == read


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (
            "<table><caption>In $ millions</caption><tr><td></td><td colspan=4>Year</td></tr>"
            "<tr><td></td><td colspan=2>2024</td><td colspan=2>2023</td></tr>"
            "<tr><td>Sales<td>$<td>8.5<sup>1</sup><td>(7<td>)</table>",
            "In $ millions. Sales; Year 2024: $8.5 million; Year 2023: -$7 million.",
        ),
        (
            "<table><tr><th>Site<th>Shift<th>Staff<tr><td rowspan=2>Leeds<td>Day<td>4"
            "<tr><td>Night<td>2</table>",
            "Site: Leeds; Shift: Day; Staff: 4. Site: Leeds; Shift: Night; Staff: 2.",
        ),
        (
            "<table><tr><td>Ada left</td></tr><tr><td>Bo came.</td></tr></table>",
            "Ada left. Bo came.",
        ),
        (
            "           2024     2023\n           ----     ----\nSales:\n"
            "  Tools  $  8.5   $  7.0\n\n  Parts     1.5      2.0",
            "Sales: Tools; 2024: $8.5; 2023: $7.0. Parts; 2024: 1.5; 2023: 2.0.",
        ),
        (
            "2024\t2023\nSales\t\t8\t7\nNet costs\t5\t4",
            "Sales; 2024: 8; 2023: 7. Net costs; 2024: 5; 2023: 4.",
        ),
        ("| A | Avg. Price |\n|-|-|\n|&nbsp;x y | 5 |", "A: x y; Avg Price: 5."),
        ("| Patient | Ada Lee |\n|-|-|\n| DOB | 1953 |", "Patient: Ada Lee. DOB: 1953."),
        ("| £m | 2024 |\n|-|-|\n| A \\| B | 5 ¹ |", "A | B; 2024: £5 million."),
        ("Patient\tAda Lee\nWard\tNorth", "Patient: Ada Lee. Ward: North."),
        ("| Sales | $8.5 |\n|---|---|\n| Costs | $7.0 |", "Sales: $8.5. Costs: $7.0."),
        ("| A | B |\n|-|-|\n| x<br>y | **5** |", "A: x y; B: 5."),
    ],
)
def test_tables_as_they_are_really_set(text, read):
    assert to_prose(text).text == read


@pytest.mark.parametrize(
    "text",
    [
        "The vote was close.  Nobody left the hall.\nIt ended at midnight.  The mayor spoke.",
        "Patient: Ada Lee   DOB: 03/22/1953\nAdmitted: 05/06/2025   Discharged: 05/11/2025",
        "1.\tAda left.\n2.\tBo came.",
        "\tAda left.\n\tBo came.",
        "Home | News | Sport\nAda left | Bo came",
        "The bound is |x| < 5.",
        "This  text is  justified to the\nmargin by  adding  some  spaces\nhere and  there.",
    ],
)
def test_prose_is_no_table(text):
    assert ";" not in to_prose(text).text
    assert to_prose(text).text.count(":") == text.count(":")


names = st.sampled_from(["Callum Dray", "Leeds", "Plan B2", "Café"])
amounts = st.sampled_from(["1,750", "(8.3)%", "$4.5", "(12.4)", "7"])


@given(st.lists(st.tuples(names, amounts, amounts), min_size=1, max_size=4), st.sampled_from(FORMS))
def test_a_cell_maps_to_itself_and_a_sentence_to_its_row(rows, form):
    text = "In millions:\n\n" + form([["Name", "Sales", "Costs"], *rows])
    prose, done = to_prose(text), text.index("Costs")
    statements = find_statements(text, prose)[1:]
    assert len(statements) == len(rows)
    for row, statement in zip(rows, statements, strict=True):
        assert [s.of(prose.text) for s in statement.labels] == ["Name: ", "Sales: ", "Costs: "]
        cells = []
        for cell, label in zip(row, statement.labels, strict=True):
            start = text.index(cell, done)
            cells.append(Span(start, done := start + len(cell)))
            assert prose.from_given(cells[-1]).start == label.end
            assert prose.to_given(prose.from_given(cells[-1])) == cells[-1]
        assert prose.to_given(statement.span) == Span(cells[0].start, cells[-1].end)


PIECES = ["|", "\n", "\t", "   ", "---", "Ada", "5", "(£m)", "$", ")", "Â£", "*", ":", "&nbsp;"]
PIECES += ["<table>", "</table>", "<tr>", "<td>", "<th>", "<td rowspan=2>", "</td>", "<p hidden>"]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_a_broken_table_keeps_its_offsets_in_order(text):
    prose = to_prose(text)
    assert len(prose.text) == len(prose.starts) == len(prose.ends)
    assert list(prose.starts) == sorted(prose.starts)
    assert list(prose.ends) == sorted(prose.ends)
    assert all(0 <= s <= e <= len(text) for s, e in zip(prose.starts, prose.ends, strict=True))


@pytest.mark.parametrize("layout", [markdown, tabbed, aligned])
@pytest.mark.parametrize("top", [["Quarter", "", "Year", ""], ["", "Quarter", "", "Year"]])
@pytest.mark.parametrize("corner", ["", "Segment"])
def test_a_heading_covers_the_columns_that_repeat_under_it(layout, top, corner):
    rows = [["", *top], [corner, "2025", "2024", "2025", "2024"]]
    rows += [[name, "$11", "$12", "$41", "$42"] for name in ("Tools", "Parts")]
    assert to_prose(layout(rows)).text.endswith(
        "Parts; Quarter 2025: $11; Quarter 2024: $12; Year 2025: $41; Year 2024: $42."
    )
