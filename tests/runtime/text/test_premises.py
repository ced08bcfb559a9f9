"""Which source sentences a claim is read against, and how claims are worded."""

from hypothesis import given
from hypothesis import strategies as st

from halluc.claims.citations import resolve
from halluc.claims.hypotheses import find_hypotheses
from halluc.text.documents import as_documents
from halluc.text.premises.index import PremiseIndex
from halluc.text.premises.snippets import cut_to_length
from halluc.text.prepared_pair import prepare
from halluc.text.sources import Sources
from halluc.text.spans import Span

FILLER = " ".join(f"Sailing number {n} is expected to run as planned." for n in range(5000))
WORDS = st.lists(
    st.sampled_from(["ferry", "Oban,", "ran.", "x" * 90, "12;"]), min_size=1, max_size=200
)


def hypotheses(summary, question=None):
    pair = prepare(Sources(as_documents("A source.")), summary, question=question)
    return pair, list(find_hypotheses(pair))


def test_distant_facts_of_a_long_source_meet_in_one_premise():
    source = f"The harbour opened in 1931. {FILLER} Dredging cost £2 million."
    premise = PremiseIndex([source]).premise("Dredging the 1931 harbour cost £2 million.", "", 110)
    assert premise.text.startswith("The harbour opened in 1931.")
    assert premise.text.endswith("Dredging cost £2 million.")
    assert len(premise.text.split()) <= 110


def test_a_premise_keeps_to_the_sources_named():
    index = PremiseIndex(["The limit is 25 MB.", "Uploads expire after a week."])
    assert index.premise("The limit is 25 MB.", "", 110, within=[1]).text.startswith("Uploads")


def test_a_later_sentence_of_a_turn_keeps_its_speaker():
    talk = (
        f"Ana: Hello. Ben: Hi. Ana: Good. Ben: Listen. {FILLER[:900]} run. I will book the venue."
    )
    assert (
        "Ben: I will book" in PremiseIndex([talk]).premise("Ben will book the venue.", "", 8).text
    )


@given(WORDS, st.integers(100, 450))
def test_cutting_a_sentence_leaves_nothing_out(words, longest):
    prose = " ".join(words)
    pieces = [span.of(prose) for span in cut_to_length(prose, Span(0, len(prose)), longest)]
    assert max(map(len, pieces)) <= longest
    assert "".join(pieces).replace(" ", "") == prose.replace(" ", "")


@given(WORDS)
def test_a_hypothesis_maps_back_to_the_summary(words):
    pair, found = hypotheses(" ".join(words))
    for one in found:
        assert "".join(pair.summary.text[at] for at in one.offsets) == one.text


def test_only_a_short_answer_is_read_with_its_question():
    question = "What is the upload limit?"
    assert hypotheses("25 MB.", question)[1][0].text == "What is the upload limit? 25 MB."
    whole = "The upload limit on every plan is 25 MB."
    assert hypotheses(whole, question)[1][0].text == whole


def test_citations_count_from_one_unless_sources_have_numbers_of_their_own():
    assert resolve([2, 3], Sources(as_documents(["One.", "Two."]))) == ([1], [3])
    assert resolve([7, 1], Sources(as_documents(["[4] One.", "[7] Two."]))) == ([1], [1])
    assert resolve([12], Sources(as_documents("As others found [12], it works."))) == ([], [])
