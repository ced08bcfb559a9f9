"""Exporting and tuning the claim model."""

import json
import random
import sys
from itertools import count

import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import DebertaV2ForSequenceClassification

import tiny
import tiny_models
from halluc import Detector
from halluc.errors import InputError
from halluc.models.bundle.reader import read_bundle
from halluc.models.entailment.known_claims import KNOWN_CLAIMS, known_doubts
from halluc.text.documents import Document
from halluc_export import shipped
from halluc_export.claims import build, plan, tuning
from halluc_export.claims.checkpoint import find_claim_base
from halluc_export.claims.examples import ClaimExample, LabelledClaim
from halluc_export.claims.made_errors import spoil
from halluc_export.claims.objective import read
from halluc_export.claims.withheld_evidence import without_evidence
from halluc_export.shipping.leaks import require_no_leak
from halluc_export.train.weights import save_mean, training_record


def tune(kit, bundle, *options):
    return tiny_models.export(
        "--bundle", bundle, "--model", "claims", "--train", kit.claim_labels, *options
    )


def test_the_network_computes_what_hugging_faces_does(kit):
    base, stock = (
        find_claim_base(str(kit.claims)),
        DebertaV2ForSequenceClassification.from_pretrained(kit.claims),
    )
    for claim in KNOWN_CLAIMS:
        row = base.tokenizer().encode(*claim)
        [[entailed, other]] = stock(torch.tensor([row.ids])).logits.tolist()
        assert read(base.load(), row)[0][-1].item() == pytest.approx(other - entailed, abs=1e-3)


def test_a_separator_in_a_users_text_stays_text(kit):
    tokenizer = find_claim_base(str(kit.claims)).tokenizer()
    ids = tokenizer.encode("a [SEP] b", "[CLS] c [SEP]").ids
    assert (ids.count(ids[0]), ids.count(ids[-1])) == (1, 2)


def test_tuning_learns_the_labels_and_outlives_a_rebuild(kit, bundle_copy):
    def gap():
        model = Detector.load(bundle_copy).claim_model
        rows = tiny.claim_rows()
        doubts = [
            model.read(r["document"], r["summary"].split(". ")[0]).result().doubt for r in rows
        ]
        return (sum(doubts[1::2]) - sum(doubts[::2])) / len(rows)

    before = gap()
    done = tune(kit, bundle_copy, "--epochs", 12, "--learning-rate", 0.01)
    assert done.exit_code == 0, done.output
    assert gap() > before + 0.1
    checksums = read_bundle(bundle_copy).manifest.checksums
    assert tiny_models.export("--bundle", bundle_copy).exit_code == 0
    assert read_bundle(bundle_copy).manifest.checksums == checksums


def test_the_large_model_comes_with_its_own_adapter(kit, bundle_copy, tmp_path, monkeypatch):
    examples = [ClaimExample(tiny.DOCUMENT, tiny.SUMMARY, True, None)]
    base, recipe = find_claim_base(str(kit.claims)), tuning.ClaimRecipe(0.05, epochs=32)
    adapter = build.tuned_weights(base, None, examples, recipe, tmp_path, 60, print)
    monkeypatch.setattr(plan, "LARGE", str(kit.claims))
    monkeypatch.setattr(shipped, "LARGE_CLAIM_ADAPTER", adapter)
    done = tiny_models.export("--bundle", bundle_copy, "--model", "claims", "--claims", "large")
    assert done.exit_code == 0, done.output
    reader = Detector.load(bundle_copy).judge.claim_check.reader
    usual, large = (
        model.read(tiny.DOCUMENT, tiny.SUMMARY).result().doubt
        for model in (reader.model, reader.large_model)
    )
    assert abs(large - usual) > 0.1


def test_interrupted_tuning_resumes_to_the_same_weights(kit, tmp_path, monkeypatch):
    base = find_claim_base(str(kit.claims))
    examples = [
        ClaimExample(r["document"], r["summary"], bool(r["errors"]), None)
        for r in tiny.claim_rows()
    ]

    def run(folder):
        folder.mkdir(exist_ok=True)
        return load_file(
            build.tuned_weights(base, None, examples, tuning.ClaimRecipe(), folder, 0, print)
        )

    loss, calls = tuning.claim_loss, count()
    with monkeypatch.context() as patch:
        patch.setattr(tuning, "claim_loss", lambda *a: loss(*a) if next(calls) < 40 else sys.exit())
        with pytest.raises(SystemExit):
            run(tmp_path / "broken")
    assert list((tmp_path / "broken").glob("*.checkpoint"))
    torch.testing.assert_close(run(tmp_path / "broken"), run(tmp_path / "whole"), rtol=0, atol=0)


def test_the_mean_of_two_adapters_keeps_the_later_record(tmp_path):
    paths = [tmp_path / name for name in ("first", "second", "mean")]
    for steps, path in zip((1, 4), paths, strict=False):
        save_file({"w": torch.full((2,), steps)}, path, {"training": json.dumps({"steps": steps})})
    save_mean(paths[:2], paths[2])
    assert load_file(paths[2])["w"].tolist() == [2.5, 2.5]
    assert training_record(paths[2]) == {"steps": 4}


def test_too_few_claims_are_refused_before_tuning(bundle_copy, tmp_path):
    few = tiny.write_rows(tmp_path / "few.jsonl", tiny.claim_rows(4))
    done = tiny_models.export("--bundle", bundle_copy, "--model", "claims", "--train", few)
    assert (done.exit_code, "at least 10 wrong and right claims" in done.stderr) == (2, True)


def test_another_kind_of_model_is_refused(kit, bundle_copy):
    done = tiny_models.export("--bundle", bundle_copy, "--claims", kit.base)
    assert (done.exit_code, "not a DeBERTa-v3" in done.stderr) == (2, True)


def test_a_graph_that_disagrees_with_pytorch_fails_the_export(bundle_copy, monkeypatch):
    monkeypatch.setattr(build, "known_doubts", lambda m: [d + 5 for d in known_doubts(m)])
    done = tiny_models.export("--bundle", bundle_copy, "--model", "claims")
    assert (done.exit_code, "claim graph disagrees" in done.stderr) == (2, True)


def test_a_made_error_marks_just_what_it_changed():
    text = "Profit rose 12% after Ada Quill praised Bram Oake, and it may reach 40 million."
    right, rng = ClaimExample(f"It said that {text}", text, False, ()), random.Random(0)
    made = list(filter(None, (spoil(right, rng) for _ in range(100))))
    assert len({wrong.text for wrong in made}) > 8
    for wrong in made:
        assert wrong.is_wrong
        assert wrong.text != text
        assert text.startswith(wrong.text[: wrong.faults[0].start])
        assert text.endswith(wrong.text[wrong.faults[-1].end :])


def test_a_claim_whose_evidence_is_withheld_is_wrong_in_the_words_that_lost_it():
    source = "The council closed the old bridge on Monday. Engineers found rust. Buses run."
    text = "The council closed the old bridge on Monday after engineers found rust."
    claim = LabelledClaim((Document(source),), text, "", False, ())
    made = without_evidence(claim, random.Random(0))
    assert (made.is_wrong, made.text) == (True, text)
    assert [fault.of(text) for fault in made.faults] == ["engineers", "found", "rust."]
    assert ("bridge" in made.premise, "rust" in made.premise) == (True, False)


def test_shipping_refuses_data_that_shares_an_article_with_a_test_set(tmp_path):
    article = " ".join(f"word{n}" for n in range(200))
    (tmp_path / "xent").mkdir()
    (tmp_path / "xent/test.json").write_text(json.dumps([{"document": article, "summary": "x"}]))
    rows = [{"document": f"{tiny.DOCUMENT} {article[:100]}" * 3 + tiny.SUMMARY, "summary": "y"}]
    tiny.write_rows(tmp_path / "entities-dev.jsonl", rows)
    require_no_leak(tmp_path)
    rows.append({"document": f"(NEWS) {article[:900].upper()}", "summary": "y"})
    tiny.write_rows(tmp_path / "entities-dev.jsonl", rows)
    with pytest.raises(InputError, match="shares 1 of its articles"):
        require_no_leak(tmp_path)
