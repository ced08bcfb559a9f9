"""From real weights, through the default export, to the verdicts and the TUI."""

import json

import pytest

import golden
from cases import is_met, read_cases
from halluc import Detector, Label, Status
from halluc_export import shipped
from halluc_export.bart.checkpoint import find_base
from reference import Reference
from screens import missing, pair_app, settled

pytestmark = pytest.mark.real

CASES = read_cases("user-inputs")


async def test_from_real_weights_to_the_tui(real_detector):
    app = pair_app(real_detector, *golden.example_texts(), checks="all")
    async with app.run_test(size=(220, 50)) as pilot:
        await settled(pilot)
        assert not missing(app, "3 faults flagged", "The source says")
        await pilot.press("f")
        await settled(pilot)
        assert not missing(app, "2 faults flagged")


def test_the_example_gets_its_suggestions_with_their_evidence(real_detector):
    result = real_detector.check(*golden.example_texts())
    flagged = [entity for entity in result.entities if entity.flagged]
    assert {entity.text: entity.suggestions[0].text for entity in flagged} == {
        "£4.7 million": "£2.4 million",
        "Callum Birrell": "Moira Tennant",
        "Aberdeen": "Dundee",
    }
    assert all(e.suggestions[0].text in result.quote(e.evidence[0]) for e in flagged)
    assert [claim.flagged for claim in result.claims] == [True, False, True, True]


def test_the_word_that_reverses_a_claim_is_marked(real_detector):
    summary = "The committee approved the plan."
    [claim] = real_detector.check("The committee met and rejected the plan.", summary).flagged
    assert any("approved" in summary[focus.start : focus.end] for focus in claim.focus)


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [("What is the upload limit?", "25 MB", "90 MB"), ("Are uploads encrypted?", "Yes.", "No.")],
)
def test_a_short_answer_is_read_with_its_question(real_detector, question, right, wrong):
    sources = ["Each upload may be up to 25 MB.", "All uploads are encrypted."]
    flags = [real_detector.check(sources, a, question=question).flagged for a in (right, wrong)]
    assert list(map(bool, flags)) == [False, True]


@pytest.mark.parametrize("case", read_cases("reported"), ids=lambda case: case["id"])
def test_reported_inputs(real_detector, case):
    assert is_met(case, next(real_detector.check_many([case])))


@pytest.mark.parametrize("name", ["field-pairs", "more-field-pairs"])
def test_most_pairs_from_six_fields_are_judged_rightly(real_detector, name):
    cases = read_cases(name)
    assert sum(map(is_met, cases, real_detector.check_many(cases))) >= 0.85 * len(cases)


def test_a_result_does_not_depend_on_batch_mates_or_order(real_bundle, real_detector):
    pairs = [(case["document"], case["summary"]) for case in CASES[:8]]
    alone = [real_detector.check(*pair).flagged for pair in pairs]
    together = Detector.load(real_bundle, threads=1).check_many(reversed(pairs))
    assert [result.flagged for result in together][::-1] == alone


def test_the_bundle_stores_shared_weights_once(real_bundle):
    assert sum(path.stat().st_size for path in real_bundle.rglob("*") if path.is_file()) < 450e6


def test_quantized_probabilities_follow_hugging_face(real_detector):
    document = "Moira Tennant said on Monday that the bridge in Dundee will close for 20 weeks."
    summary = "A bridge in Scotland will close for 20 weeks, said Moira Tennant."
    reference = Reference(find_base("facebook/bart-base").folder, shipped.ADAPTER, joint=False)
    entities = real_detector.check(document, summary).entities
    assert len(entities) == 3
    for entity in entities:
        prior, posterior = reference.log_probabilities(document, summary, entity.start, entity.end)
        assert entity.log_prior == pytest.approx(sum(prior), abs=0.3)
        assert entity.log_posterior == pytest.approx(sum(posterior), abs=0.3)


def test_the_shipped_knn_is_not_stale(real_detector):
    """If this fails, the features have changed: run `make shipped-knn`."""
    stored, now = json.loads(golden.GOLDEN.read_text("utf-8")), golden.measure(real_detector)
    assert now["knn_sha256"] == stored["knn_sha256"]
    assert now["features"].keys() == stored["features"].keys()
    for entity, values in stored["features"].items():
        assert now["features"][entity] == pytest.approx(values, abs=0.4), entity


def test_the_adapter_is_small():
    assert shipped.ADAPTER.stat().st_size < 10_000_000


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_user_inputs(real_detector, case):
    summary = case["summary"]
    result = real_detector.check(case["document"], summary)
    assert (result.status is not Status.CHECKED) == case.get("unchecked", False)
    assert all(summary[e.start : e.end] == e.text for e in result.entities)

    def labels_of(text):
        start = summary.rindex(text)
        return {e.label for e in result.entities if e.start < start + len(text) and start < e.end}

    for text in case.get("supported", ()):
        assert labels_of(text) == {Label.NON_HALLUCINATED}, text
    for text in case.get("flagged", ()):
        assert any(label.is_flagged() for label in labels_of(text)), text
    if case.get("nothing_flagged"):
        assert not result.flagged


def test_ordinary_words_in_a_headline_are_not_names(real_detector):
    document = "Kestrel Foods said it will recall its frozen peas, and close two plants in Leeds."
    summary = "Kestrel Foods Will Recall Frozen Peas Amid Fears, And Close Five Plants In Glasgow"
    texts = [entity.text for entity in real_detector.check(document, summary).entities]
    assert texts == ["Kestrel Foods", "Five", "Glasgow"]


@pytest.mark.parametrize(
    ("name", "first"), [("swapped-people", "Ingrid Solberg"), ("error-in-long-source", "2021")]
)
def test_a_suggestion_may_start_like_a_common_word_or_be_part_of_a_date(real_detector, name, first):
    [case] = (case for case in CASES if case["id"] == name)
    entity, _ = real_detector.check(case["document"], case["summary"]).flagged
    assert entity.suggestions[0].text == first
