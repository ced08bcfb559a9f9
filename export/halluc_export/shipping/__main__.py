"""The steps of `make shipped` that `halluc-export` does not take."""

import shutil
from dataclasses import replace
from pathlib import Path

from halluc.claims.risk import unfitted
from halluc.cli.messages import errors_as_messages, make_app, say, shown_progress
from halluc.detector import Detector
from halluc.entities.features.feature_sets import DESIGNS
from halluc.files.rows.reader import read_pairs
from halluc.jobs.fit.from_scratch import fit_entity_check, fit_risks
from halluc.models.bundle.profiles import ProfileName
from halluc.verdicts.judge import ClaimCheck, Judge
from halluc_export import shipped
from halluc_export.claims.build import tuned_weights
from halluc_export.claims.checkpoint import BASE, LARGE, find_claim_base
from halluc_export.claims.tuning import ClaimRecipe
from halluc_export.shipping.leaks import XENT_TRAIN, require_no_leak
from halluc_export.shipping.mixture import CALIBRATED_ON, held_out_rows, shipped_examples
from halluc_export.train.weights import save_mean

KNN_FILES = (XENT_TRAIN, "entities-dev.jsonl", "llm-summaries-dev.jsonl")
# Each round's learning rate and steps. It draws its claims anew, and goes on from the one before.
# The mean of their weights does a little better on whole summaries than any one of them.
_ROUNDS = ((4e-4, 720), (3e-4, 605))
_LARGE_RECIPE = ClaimRecipe(learning_rate=2e-4, batch_size=8, max_steps=300)
_CHECKPOINT_SECONDS = 120
_CLAIM_THRESHOLD = 0.45

app = make_app()


@app.command()
def guard(data: Path) -> None:
    """Refuse data that shares an article with a set that is reported on."""
    with errors_as_messages():
        require_no_leak(data)


@app.command()
def claims(data: Path, work: Path) -> None:
    """Tune the adapters of the claim model and of the large one."""
    work.mkdir(parents=True, exist_ok=True)
    base, rounds, seen = find_claim_base(BASE), list[Path](), set[str]()
    for seed, (rate, steps) in enumerate(_ROUNDS):
        examples = shipped_examples(data, seed, seen)
        recipe, start = ClaimRecipe(rate, max_steps=steps, seed=seed), rounds[-1] if seed else None
        rounds.append(tuned_weights(base, start, examples, recipe, work, _CHECKPOINT_SECONDS, say))
        seen |= {example.text for example in examples}
    save_mean(rounds, shipped.CLAIM_ADAPTER)
    large, examples = find_claim_base(LARGE), shipped_examples(data, _LARGE_RECIPE.seed)
    tuned = tuned_weights(large, None, examples, _LARGE_RECIPE, work, _CHECKPOINT_SECONDS, say)
    shutil.copyfile(tuned, shipped.LARGE_CLAIM_ADAPTER)


@app.command()
def classifiers(data: Path, bundle: Path) -> None:
    """Fit the KNNs and the claims' risks, with the models of a bundle made with --claims large."""
    detector = Detector.load(bundle)
    observers, design = detector.judge.observers, DESIGNS[ProfileName.DEFAULT]
    pairs = [pair for name in KNN_FILES for pair in read_pairs(data / name, labelled=True)]
    weights_id = detector.bundle.manifest.weights_id
    with shown_progress() as on_progress:
        check = fit_entity_check(observers, design, weights_id, pairs, on_progress)
    assert check.claim_knn is not None
    assert observers.claims is not None
    check.knn.save(shipped.KNN)
    check.claim_knn.save(shipped.CLAIM_KNN)
    held_out = [pair for name in CALIBRATED_ON for pair in held_out_rows(data, name)]
    for path, reader in (
        (shipped.CLAIM_RISK, replace(observers.claims, large_model=None)),
        (shipped.LARGE_CLAIM_RISK, observers.claims),
    ):
        claim_check = ClaimCheck(reader, unfitted(_CLAIM_THRESHOLD))
        judge = Judge(check, claim_check, replace(observers, claims=reader))
        with shown_progress() as on_progress:
            fit_risks(judge, held_out, on_progress).save(path)


if __name__ == "__main__":
    app()
