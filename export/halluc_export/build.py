"""One export, from the request to the published bundle."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from accelerate import Accelerator

from halluc.errors import InputError
from halluc.files.checksums import file_sha256
from halluc.files.rows.pairs import write_labelled
from halluc.files.safe_writes import only_writer
from halluc.models.bart.known_pair import known_scores
from halluc.models.bart.scorer import Scorer
from halluc.models.bundle import manifest as names
from halluc.models.bundle.manifest import BaseRecord, ClaimRecord, Manifest, Models
from halluc.models.bundle.writer import publish
from halluc.models.devices import Device
from halluc.models.engine import Engine
from halluc.models.spacy_ner import Recognizer
from halluc_export import shipped
from halluc_export.bart.network import Network
from halluc_export.claims.build import (
    describe_claim_model,
    keep_claim_model,
    tuned_weights,
    write_claim_model,
)
from halluc_export.classifiers import write_classifiers
from halluc_export.graphs.parity import check_parity
from halluc_export.graphs.writer import graph_files, write_graphs
from halluc_export.plan import Plan, make_plan
from halluc_export.request import ModelChoice, Request
from halluc_export.spacy_pipeline import copy_recognizer, default_pipeline
from halluc_export.train.examples import Masker, find_examples
from halluc_export.train.loop import Training, make_accelerator, run_id
from halluc_export.train.weights import load_trained, training_record

Say = Callable[[str], None]


def build(request: Request, say: Say) -> None:
    accelerator = make_accelerator()
    # Beside the bundle, so that a killed export leaves nothing in it.
    work = request.root.with_name(f"{request.root.name}.work")
    if not accelerator.is_main_process:
        # The main process makes the downloads first.
        accelerator.wait_for_everyone()
        plan = make_plan(request)
        with TemporaryDirectory() as pipeline:
            _copy_pipeline(plan, Path(pipeline))
            _weights(plan, Path(pipeline), work, accelerator, say=lambda message: None)
        return
    with _workspace(work) as files:
        plan = make_plan(request)
        _copy_pipeline(plan, files / names.SPACY)
        accelerator.wait_for_everyone()
        _say_what_is_used(plan, say)
        weights = _weights(plan, files / names.SPACY, work, accelerator, say)
        claim_weights = _claim_weights(plan, work, say)
        manifest = _assemble(plan, weights, claim_weights, files, say)
        publish(files, manifest, request.root, like=_private_inputs(plan))
        if plan.pairs:
            weights.unlink()
        if claim_weights and plan.claims.examples:
            claim_weights.unlink()
    if plan.kept_labels:
        say("The bundle holds a copy of your labelled texts.")
    say(f"The bundle is ready at {request.root}")


@contextmanager
def _workspace(work: Path) -> Iterator[Path]:
    """An empty folder for the bundle's files. Checkpoints beside it outlive a failure."""
    files = work / "next-bundle"
    work.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with only_writer(work / "export.lock", "Another export is writing this bundle."):
            shutil.rmtree(files, ignore_errors=True)
            files.mkdir()
            try:
                yield files
            finally:
                shutil.rmtree(files, ignore_errors=True)
    finally:
        with suppress(OSError):
            work.rmdir()


def _copy_pipeline(plan: Plan, destination: Path) -> None:
    previous = plan.previous
    listed = previous.manifest.checksums if previous else ()
    kept = [name for name in listed if name.startswith(f"{names.SPACY}/")]
    if plan.request.spacy is None and previous and kept and all(map(previous.is_intact, kept)):
        shutil.copytree(previous.path(names.SPACY), destination, dirs_exist_ok=True)
    else:
        copy_recognizer(plan.request.spacy or default_pipeline(), destination)


def _say_what_is_used(plan: Plan, say: Say) -> None:
    if plan.weights and plan.pairs:
        say(f"Training on from {plan.weights}.")
    elif plan.weights == shipped.ADAPTER:
        say("Using the adapter that ships with halluc. To train your own, pass --train.")
    elif plan.weights:
        say("Using this bundle's own trained weights. To train new ones, pass --train.")
    if not plan.claims.weights and not plan.claims.examples:
        say("No adapter ships for this claim model. To tune it, pass --model claims --train.")
    if not plan.base.has_mask_row:
        say(f"{plan.base.name} has no <mask> embedding. One is added, but its priors mean little.")


def _weights(plan: Plan, pipeline: Path, work: Path, accelerator: Accelerator, say: Say) -> Path:
    """Trains them, if the plan has pairs."""
    if plan.weights and not plan.pairs:
        return plan.weights
    if plan.recipe.batch_size < accelerator.num_processes:
        raise InputError(
            f"Give --batch-size at least {accelerator.num_processes}, one per process."
        )
    say(f"Finding entities in {len(plan.pairs):,} summaries.")
    examples = list(find_examples(plan.pairs, Recognizer(pipeline), plan.recipe))
    if len(examples) < 2:
        raise InputError("Fewer than two pairs have a document and an entity. Give --train more.")
    masker = Masker(plan.base.tokenizer, plan.profile, plan.recipe)
    weights = work / f"{run_id(plan.base, masker, examples, plan.weights)}.safetensors"
    if weights.exists():
        say("This training run has already finished. Using its weights.")
    else:
        training = Training(plan.base, masker, examples, accelerator, say, plan.weights)
        training.run(weights.with_suffix(".checkpoint"), weights, plan.request.checkpoint_seconds)
    accelerator.end_training()
    return weights


def _claim_weights(plan: Plan, work: Path, say: Say) -> Path | None:
    claims, seconds = plan.claims, plan.request.checkpoint_seconds
    if not claims.examples:
        return claims.weights
    return tuned_weights(
        claims.base, claims.weights, claims.examples, claims.recipe, work, seconds, say
    )


def _private_inputs(plan: Plan) -> list[Path]:
    """The files whose texts the bundle keeps."""
    earlier = plan.previous.folder.glob("*.jsonl") if plan.previous else ()
    return [*plan.request.labels, *earlier]


def _assemble(
    plan: Plan, weights: Path, claim_weights: Path | None, files: Path, say: Say
) -> Manifest:
    base = plan.base
    mlm_files, cmlm_files = graph_files(plan.recipe)
    manifest = Manifest(
        profile=plan.profile,
        precision=plan.precision,
        base=BaseRecord(name=base.name, revision=base.revision, sha256=base.sha256),
        trained_sha256=file_sha256(weights),
        training=training_record(weights),
        is_custom=plan.knn != shipped.KNN,
        models=Models(mlm=mlm_files, cmlm=cmlm_files),
    )
    mlm, cmlm = Network(base.load()), Network(base.load())
    load_trained(cmlm, plan.recipe, weights)
    write_graphs(plan, manifest, (mlm, cmlm), files, say)
    shutil.copyfile(base.folder / names.TOKENIZER, files / names.TOKENIZER)
    engine = Engine(files, manifest.precision, Device.CPU)
    scorer = Scorer(files, manifest, engine)
    difference = check_parity(scorer, mlm, cmlm, plan.precision)
    say(f"The graphs agree with PyTorch, within {difference:.3f} in log-probability.")

    records = _claim_models(plan, claim_weights, files, say)
    manifest = manifest.model_copy(update={"models": manifest.models.model_copy(update=records)})
    write_classifiers(plan, manifest, scorer, engine, files, say)
    shutil.copyfile(weights, files / names.TRAINED_WEIGHTS)
    for name, pairs in plan.kept_labels.items():
        write_labelled(pairs, files / name)
    _write_licences(plan, manifest, files / "licences")
    return manifest.model_copy(update={"known_scores": known_scores(scorer)})


def _claim_models(
    plan: Plan, weights: Path | None, files: Path, say: Say
) -> dict[str, ClaimRecord]:
    claims, previous, records = plan.claims, plan.previous, {}
    is_asked = plan.request.model in (ModelChoice.ALL, ModelChoice.CLAIMS)
    may_keep = previous and previous.manifest.precision == plan.precision and not is_asked
    for role, name, base, adapter, is_custom in (
        ("claims", "model", claims.base, weights, claims.is_custom),
        ("second_opinion", "large", claims.second_opinion, shipped.LARGE_CLAIM_ADAPTER, False),
    ):
        if base:
            record = describe_claim_model(base, adapter, is_custom, name)
            kept = keep_claim_model(record, previous, files) if previous and may_keep else None
            records[role] = kept or write_claim_model(
                record, base, adapter, plan.precision, files, say
            )
    if weights and claims.is_custom:
        shutil.copyfile(weights, files / names.CLAIM_WEIGHTS)
    return records


def _write_licences(plan: Plan, manifest: Manifest, folder: Path) -> None:
    folder.mkdir()
    for path in (*plan.base.folder.glob("LICENSE*"), *plan.base.folder.glob("README.md")):
        shutil.copyfile(path, folder / f"base-{path.name}")
    for base in filter(None, (plan.claims.base, plan.claims.second_opinion)):
        for path in (*base.folder.glob("LICENSE*"), *base.folder.glob("README.md")):
            shutil.copyfile(path, folder / f"claims-{base.record.sha256[:8]}-{path.name}")
    if plan.base.sha256 == training_record(shipped.ADAPTER)["base_sha256"]:
        shutil.copyfile(shipped.APACHE_LICENCE, folder / f"base-{shipped.APACHE_LICENCE.name}")
    if manifest.trained_sha256 == file_sha256(shipped.ADAPTER) or plan.claims.is_usual:
        shutil.copyfile(shipped.MODEL_CARD, folder / shipped.MODEL_CARD.name)
