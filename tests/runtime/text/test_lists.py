import pytest
from hypothesis import given
from hypothesis import strategies as st

from halluc.text.documents import Document
from halluc.text.premises.index import PremiseIndex
from halluc.text.sources import Sources


def read(text):
    index = PremiseIndex.of(Sources([Document(text)]))
    return [snippet.lead + snippet.text for snippet in index.snippets]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is new. It does not cover:\n- War\n- Floods", "It does not cover: Floods"),
        ("## Removed\n\n* Faxes\n* Old themes", "Removed: Old themes"),
        ("**Stop taking:**\n1. Aspirin, at\n   once\n2. Iron", "Stop taking: Iron"),
        ("Plans:\n- Basic\n  - One seat\n  - No export", "Plans: Basic: No export"),
        ("Plans:\n- Basic\n  - One seat\n- Plus", "Plans: Plus"),
        ("It rained all day.\n- War\n- Floods", "Floods"),
        ("It excludes:\n- War\n\nClaims are quick.\n\n- Floods", "Floods"),
        ("It excludes:\n- War\n- Floods. Ask us.", "Ask us."),
    ],
)
def test_an_item_keeps_what_leads_in_to_it(text, expected, line_end):
    assert read(text.replace("\n", line_end))[-1] == expected


def test_a_tally_is_no_speaker():
    assert read("For: 3.\nAgainst: 1.\nFor: 1.\nAgainst: 3.\nIt was lost.")[-1] == "It was lost."


@given(
    st.lists(st.sampled_from(["- ", "1. ", "  ", "\n", "\n", "Aa", ":", ". ", "**", "<p>", "#"]))
)
def test_any_text_is_cut_into_snippets_that_it_holds(parts):
    sources = Sources([Document("".join(parts))])
    for snippet in PremiseIndex.of(sources).snippets:
        assert snippet.span.of(sources.joined.text) == snippet.text
        assert snippet.lead.removesuffix(": ") in sources.joined.text
