import json

import pytest

from halluc.models.bundle.manifest import MANIFEST
from halluc.models.bundle.reader import read_bundle


def test_both_checks_are_tried_and_the_device_is_explained(halluc):
    done = halluc("doctor")
    assert done.exit_code == 0
    assert "within 0.000 for entities, 0.000 for claims" in done.stdout
    assert "Not CUDA, since" in done.stdout
    assert "CUDA" not in halluc("doctor", "--device", "cpu").stdout


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda scores: [score + 2 for score in scores], "2.000 for claims, which is too far"),
        (lambda scores: [], "no stored scores for claims"),
    ],
)
def test_a_claim_model_that_scores_otherwise_fails(halluc, bundle_copy, change, words):
    manifest = json.loads((bundle_copy / MANIFEST).read_bytes())
    record = manifest["models"]["claims"]
    record["known_scores"] = change(record["known_scores"])
    (bundle_copy / MANIFEST).write_text(json.dumps(manifest))
    done = halluc("doctor", "--bundle", bundle_copy)
    assert (done.exit_code, words in done.stdout) == (2, True)


def test_a_damaged_claim_model_is_named(halluc, bundle_copy):
    found = read_bundle(bundle_copy)
    found.path(graph := found.manifest.claims.stages[-1]).write_bytes(b"")
    done = halluc("doctor", "--bundle", bundle_copy)
    assert (done.exit_code, graph in done.stdout) == (2, True)
