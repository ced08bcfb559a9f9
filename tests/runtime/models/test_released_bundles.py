"""Bundles as commit 9a146e5 wrote them, from a tiny base, with the scores that it gave.

Its halluc-export wrote `plain` (fp32) and `int8`. Its halluc fit made `refitted` from `plain`.
"""

import json
import tarfile
from pathlib import Path

import pytest

import tiny
from halluc import Detector
from halluc.files.rows.reader import read_pairs
from halluc.models.bundle.manifest import ADDED_LABELS, USER_LABELS
from halluc.models.bundle.reader import read_bundle

ARCHIVE = Path(__file__).parents[2] / "data/bundles-1.tar.xz"


@pytest.fixture
def released(tmp_path):
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(tmp_path / "released", filter="data")
    return tmp_path / "released"


def labels(root, name):
    pairs = read_pairs(read_bundle(root).path(name), labelled=True)
    return [(pair.id, pair.summary, pair.spans) for pair in pairs]


def assert_scores_as_before(root, pairs, tolerance=1e-3):
    detector = Detector.load(root)
    for pair in pairs:
        result = detector.check(pair["document"], pair["summary"], checks="entities")
        for entity, before in zip(result.entities, pair["entities"], strict=True):
            now = {field: getattr(entity, field) for field in before}
            assert now == pytest.approx(before, abs=tolerance)


# Processors round eight-bit activations differently.
@pytest.mark.parametrize(
    ("name", "tolerance"), [("plain", 1e-3), ("refitted", 1e-3), ("int8", 0.2)]
)
def test_entities_keep_their_risks(released, name, tolerance):
    scores = json.loads((released / "scores.json").read_bytes())
    assert_scores_as_before(released / name, scores[name], tolerance)


def test_check_needs_no_option_for_an_old_bundle(released, halluc, pair_files):
    done = halluc("check", *pair_files, "--json", "--bundle", released / "refitted")
    result = json.loads(done.stdout)
    assert (done.exit_code, result["checks"]) == (1, ["entities"])
    assert [entity["text"] for entity in result["entities"] if entity["flagged"]] == ["Turin"]


def test_fitting_again_keeps_the_users_labels(released, halluc, tmp_path):
    old, new = released / "refitted", tmp_path / "new"
    more = tiny.write_rows(tmp_path / "more.jsonl", tiny.labelled_rows(6, seed=9))
    done = halluc("fit", more, "-o", new, "--force", "--bundle", old)
    assert done.exit_code == 0, done.output
    assert [len(labels(old, name)) for name in (USER_LABELS, ADDED_LABELS)] == [40, 16]
    assert labels(new, USER_LABELS) == labels(old, USER_LABELS)
    assert labels(new, ADDED_LABELS)[:-6] == labels(old, ADDED_LABELS)


def test_doctor_passes_it_and_says_how_to_add_the_claim_model(released, halluc):
    done = halluc("doctor", "--bundle", released / "refitted")
    assert done.exit_code == 0
    assert f"halluc-export --bundle {released / 'refitted'}" in done.stdout


def test_export_adds_the_claim_model_and_keeps_all_that_is_the_users(released, kit):
    import tiny_models

    root = released / "refitted"
    before = [labels(root, name) for name in (USER_LABELS, ADDED_LABELS)]
    models = "--base", released / "base", "--claims", kit.claims
    done = tiny_models.export("--bundle", root, *models)
    assert done.exit_code == 0, done.output
    assert [labels(root, name) for name in (USER_LABELS, ADDED_LABELS)] == before
    assert Detector.load(root).check(tiny.DOCUMENT, tiny.SUMMARY).claims
    assert_scores_as_before(root, json.loads((released / "scores.json").read_bytes())["refitted"])


def test_export_keeps_no_graph_whose_weights_its_new_probe_does_not_cover(released, kit):
    import tiny_models

    models = "--base", released / "base", "--claims", kit.claims
    done = tiny_models.export("--bundle", released / "int8", "--model", "claims", *models)
    assert done.exit_code == 0, done.output
    assert ("Converting mlm-encoder" in done.stderr, "Keeping" in done.stderr) == (True, False)
