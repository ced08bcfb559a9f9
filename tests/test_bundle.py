import json

import pytest

import tiny
from halluc import Detector
from halluc.bundle import locate_bundle, read_bundle
from halluc.errors import BundleError


def edit_manifest(root, **changes):
    path = root / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_a_copy_scores_alike(detector, bundle_copy):
    pair = tiny.DOCUMENT, tiny.SUMMARY
    assert Detector.load(bundle_copy).check(*pair) == detector.check(*pair)


def test_the_option_beats_the_variable_and_that_the_data_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("HALLUC_BUNDLE", "variable")
    assert (locate_bundle("option").name, locate_bundle(None).name) == ("option", "variable")
    monkeypatch.delenv("HALLUC_BUNDLE")
    assert locate_bundle(None).parts[-2:] == ("halluc", "bundle")


@pytest.mark.parametrize(
    "name", ["cmlm-decoder.onnx", "knn.safetensors", "tokenizer.json", "spacy/config.cfg"]
)
@pytest.mark.parametrize("harm", ["flip", "delete"])
def test_a_damaged_file_is_named(bundle_copy, name, harm):
    path = read_bundle(bundle_copy).path(name)
    data = bytearray(path.read_bytes())
    data[-9] ^= 1
    path.write_bytes(data) if harm == "flip" else path.unlink()
    with pytest.raises(BundleError, match=f"damaged: {name}"):
        Detector.load(bundle_copy)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"halluc_bundle_format": 99, "mlm": "other"}, "newer halluc"),
        ({"checksums": {}}, "does not list"),
        ({"checksums": {"../outside": "0"}}, "damaged"),
        ({"folder": "/etc"}, "damaged"),
        ({"trained_sha256": "0" * 64}, "fitted on other weights"),
    ],
)
def test_a_manifest_that_does_not_fit_is_refused(bundle_copy, changes, words):
    edit_manifest(bundle_copy, **changes)
    with pytest.raises(BundleError, match=words):
        Detector.load(bundle_copy)


@pytest.mark.parametrize("text", ["", "[]", "{}"])
def test_an_unreadable_manifest_is_refused(bundle_copy, text):
    (bundle_copy / "manifest.json").write_text(text)
    with pytest.raises(BundleError, match="damaged"):
        Detector.load(bundle_copy)
