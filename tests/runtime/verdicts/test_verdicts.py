"""How the two checks come to one verdict."""

import json
from dataclasses import replace

import pytest

import tiny
from halluc import Detector, HallucError, Label, Span, Status
from halluc.files.result_files import parse_result
from halluc.results import Suggestion
from halluc.text.documents import Document
from halluc.text.glossary import Glossary
from halluc.verdicts import judge
from scripted import WordModel, scripted

FAITHFUL = "Ada Quill opened a library in Oslo with 40 staff."
REVERSED = "Ada Quill closed a library in Oslo."


@pytest.fixture
def check(detector):
    return scripted(detector).check


@pytest.fixture
def trusting(detector):
    """Its KNN finds every addition plausible."""
    entities = detector.judge.entity_check
    knn = entities.knn
    regions = tuple(replace(r, calibration=r.calibration * 0 + [0, 0, -2]) for r in knn.regions)
    return scripted(
        detector.with_checks(
            replace(entities, knn=replace(knn, regions=regions)), detector.judge.claim_check
        )
    )


def suggesting(monkeypatch, *texts):
    offered = tuple(Suggestion(text, 1.0) for text in texts)
    monkeypatch.setattr(judge, "suggest", lambda entities, _: [offered] * len(entities))


def test_an_error_that_is_no_entity_is_flagged_and_marked(check):
    summary = f"{FAITHFUL} {REVERSED}"
    result = check(tiny.DOCUMENT, summary)
    assert [claim.label for claim in result.claims] == ["supported", "unsupported"]
    claim = result.claims[1]
    assert claim in result.flagged
    assert [summary[f.start : f.end] for f in claim.focus] == ["closed"]
    assert result.quote(claim.evidence[0]) == FAITHFUL
    assert result.risk > 0.9
    assert json.loads(result.to_json())["flagged"] is True
    assert parse_result(result.to_json()) == result


def test_an_entity_in_an_entailed_sentence_is_not_flagged(detector):
    assert detector.check(tiny.DOCUMENT, tiny.SUMMARY, checks="entities").flagged
    result = scripted(detector, WordModel(doubt=-6)).check(tiny.DOCUMENT, tiny.SUMMARY, strict=True)
    assert (result.status, result.flagged) == (Status.CHECKED, ())


def test_a_claim_that_adds_only_a_plausible_entity_is_plausible(trusting, monkeypatch):
    suggesting(monkeypatch)
    result = trusting.check(tiny.DOCUMENT, tiny.SUMMARY)
    assert ([claim.label for claim in result.claims], result.flagged) == (["plausible"], ())
    strict = trusting.check(tiny.DOCUMENT, tiny.SUMMARY, strict=True)
    assert [each.text for each in strict.flagged] == ["Turin", tiny.SUMMARY]
    worse = trusting.check(tiny.DOCUMENT, tiny.SUMMARY.replace("opened", "closed"))
    assert worse.claims[0].label == "unsupported"


def test_an_entity_that_the_source_contradicts_is_never_factual(trusting, monkeypatch):
    suggesting(monkeypatch, "Quito", "Oslo")
    result = trusting.check(tiny.DOCUMENT, tiny.SUMMARY)
    entity, claim = result.flagged
    assert (entity.text, entity.label) == ("Turin", Label.NON_FACTUAL)
    assert [suggestion.text for suggestion in entity.suggestions] == ["Oslo"]
    assert "Oslo" in result.quote(entity.evidence[0])
    assert claim.suggestions[0].text == FAITHFUL


@pytest.mark.parametrize(
    ("figure", "is_flagged"), [("$4.2 million", False), ("$5.2 million", True)]
)
def test_a_figure_is_read_as_the_source_spells_it(check, figure, is_flagged):
    result = check("Ada Quill paid $4,200,000 in Oslo.", f"Ada Quill paid {figure} in Oslo.")
    assert bool(result.flagged) == is_flagged


@pytest.mark.parametrize(("verb", "offered"), [("paid", ["$4 million"]), ("owed", [])])
def test_a_rules_correction_from_the_source_must_mend_the_claim(check, verb, offered):
    result = check("Ada Quill paid $4 million in Oslo.", f"Ada Quill {verb} $4 billion in Oslo.")
    [figure] = (entity for entity in result.entities if "4" in entity.text)
    assert (figure.flagged, [one.text for one in figure.suggestions]) == (True, offered)


def test_a_party_is_read_by_its_name(detector):
    contract = 'It is made with Ada Quill (the "Buyer"). ' + "Lima is far. " * 3 + "Buyer pays."
    model = WordModel()
    scripted(detector, model).check(contract, "Ada Quill pays.", checks="claims")
    assert "Ada Quill pays." in model.asked[0][0]


def test_each_bullet_is_a_claim_of_its_own_words(check):
    result = check(tiny.DOCUMENT, "- A library in Oslo\r\n- 40 staff\r\n")
    assert [claim.text for claim in result.claims] == ["A library in Oslo", "40 staff"]


def test_a_bare_answer_is_not_granted(trusting, monkeypatch):
    suggesting(monkeypatch)
    assert trusting.check(tiny.DOCUMENT, "Turin.").claims[0].flagged


@pytest.mark.parametrize(
    ("checks", "ran"),
    [("entities", ["entities"]), ("claims", ["claims"]), ("all", ["entities", "claims"])],
)
def test_either_check_runs_alone(check, checks, ran):
    result = check(tiny.DOCUMENT, tiny.SUMMARY, checks=checks)
    assert list(result.checks) == ran
    assert (bool(result.entities), bool(result.claims)) == ("entities" in ran, "claims" in ran)
    assert result.flagged


def test_a_check_that_was_not_loaded_loads_when_asked_for(bundle, detector):
    lean = Detector.load(bundle, checks="claims")
    pair = tiny.DOCUMENT, tiny.SUMMARY
    assert lean.check(*pair, checks="all") == detector.check(*pair)


def test_a_calls_settings_do_not_outlast_it(check):
    assert not check(tiny.DOCUMENT, REVERSED, threshold=1).flagged
    assert check(tiny.DOCUMENT, REVERSED).flagged


@pytest.mark.parametrize("options", [{"checks": "both"}, {"threshold": 2}, {"question": 3}])
def test_bad_options_are_refused(check, options):
    with pytest.raises(HallucError):
        check(tiny.DOCUMENT, FAITHFUL, **options)


@pytest.mark.parametrize("document", [None, 3, b"text", ["text", None]])
def test_a_source_must_be_text(check, document):
    with pytest.raises(HallucError, match="string"):
        check(document, FAITHFUL)


def test_what_states_nothing_is_skipped_and_never_clean(check):
    result = check(tiny.DOCUMENT, f"Here is a summary in 90 words:\n\n{FAITHFUL}")
    assert [(c.label, bool(c.reason)) for c in result.claims] == [
        ("skipped", True),
        ("supported", False),
    ]
    assert not result.flagged
    alone = check(tiny.DOCUMENT, "I hope this helps!")
    assert (alone.status, alone.risk, alone.claims[0].label) == (
        Status.NOT_CHECKED,
        None,
        "skipped",
    )


def test_the_end_of_a_very_long_sentence_is_read(check):
    summary = "Ada Quill opened a library, " * 100 + "and closed it."
    [claim] = check(tiny.DOCUMENT, summary, checks="claims").claims
    assert [summary[f.start : f.end] for f in claim.focus] == ["closed"]


def test_evidence_names_its_source_and_page(check):
    paged = Document(f"A preface.\n\n{FAITHFUL}", "report.pdf", page_starts=(0, 12))
    result = check(["Bram Oake came from Lima.", paged], FAITHFUL)
    for found in (result.claims[0], result.entities[0]):
        evidence = found.evidence[0]
        assert (evidence.source, evidence.page, result.quote(evidence)) == (1, 2, FAITHFUL)
    assert result.source_names == ("source 1", "report.pdf")


def test_the_question_is_never_evidence(check):
    question = "Did Ada Quill open a library with 900 staff?"
    result = check(
        tiny.DOCUMENT, "Ada Quill opened a library in Oslo with 900 staff.", question=question
    )
    assert not result.entities[-1].overlap
    assert result.flagged


@pytest.mark.parametrize(("cited", "words"), [(1, None), (2, "does not say"), (3, "source 3")])
def test_a_citation_must_name_a_source_that_says_it(check, cited, words):
    summary = f"{FAITHFUL[:-1]} [{cited}]."
    [claim] = check([FAITHFUL, "Bram Oake came from Lima."], summary).claims
    assert claim.flagged == bool(words)
    assert words is None or words in claim.reason


def test_a_summary_with_an_unread_page_is_not_clean(check):
    result = check(tiny.DOCUMENT, Document(FAITHFUL, "s.pdf", (0, 49), pages_without_text=(2,)))
    assert (result.status, "page 2 of s.pdf" in result.reason) == (Status.NOT_CHECKED, True)


@pytest.mark.parametrize(
    ("entry", "is_cleared"),
    [(("Turin",), True), (("Turin", "Oslo"), True), (("Turin", "Perth"), False)],
)
def test_a_glossary_clears_a_term_or_an_alias_that_the_source_has(check, entry, is_cleared):
    result = check(tiny.DOCUMENT, tiny.SUMMARY, glossary=Glossary((entry,)))
    assert (not result.flagged) == is_cleared
    assert result.settings.glossary


def test_a_glossary_term_does_not_excuse_the_rest_of_its_sentence(check):
    summary = tiny.SUMMARY.replace("opened", "closed")
    assert check(tiny.DOCUMENT, summary, glossary=Glossary((("Turin",),))).claims[0].flagged


def test_the_large_model_reads_only_unsure_claims(detector):
    for doubt, is_asked in ((-6, False), (0, True), (6, False)):
        large = WordModel(doubt=-6)
        result = scripted(detector, WordModel(doubt), large).check(
            tiny.DOCUMENT, FAITHFUL, checks="claims"
        )
        assert (bool(large.asked), bool(result.flagged)) == (is_asked, doubt == 6)


def test_given_spans_are_judged_exactly(check):
    [entity] = check(tiny.DOCUMENT, FAITHFUL, [Span(0, 3)]).entities
    assert entity.text == "Ada"


def test_a_failing_model_costs_only_its_row(detector):
    class Failing(WordModel):
        def read(self, premise, claim):
            if "closed" in claim:
                raise RuntimeError("out of memory")
            return super().read(premise, claim)

    rows = [(tiny.DOCUMENT, summary) for summary in (FAITHFUL, REVERSED, FAITHFUL)]
    results = scripted(detector, Failing()).check_many(rows)
    assert [result.status for result in results] == ["checked", "error", "checked"]
