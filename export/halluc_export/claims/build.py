"""Tune the claim model if asked, and write it into a bundle's files."""

import json
import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from safetensors.torch import load_file

from halluc.files.checksums import file_sha256, text_sha256
from halluc.models.bundle.manifest import CLAIM_PREFIX, TOKENIZER, ClaimRecord, Precision
from halluc.models.bundle.reader import Bundle
from halluc.models.engine import Engine
from halluc.models.entailment.known_claims import known_doubts
from halluc.models.entailment.model import ClaimModel
from halluc_export.claims.adapter import make_tunable
from halluc_export.claims.checkpoint import ClaimBase
from halluc_export.claims.conversion import check_claim_parity, convert_claims
from halluc_export.claims.examples import ClaimExample
from halluc_export.claims.exits import stage_ends
from halluc_export.claims.tuning import ClaimRecipe, tune
from halluc_export.train.weights import assign, save_trained, training_record

Say = Callable[[str], None]


def tuned_weights(
    base: ClaimBase,
    start: Path | None,
    examples: Sequence[ClaimExample],
    recipe: ClaimRecipe,
    work: Path,
    checkpoint_seconds: float,
    say: Say,
) -> Path:
    """In `work`, under a name that only the same run would resume."""
    record = {
        "base_sha256": base.record.sha256,
        "recipe": asdict(recipe),
        "claims": len(examples),
        "steps": recipe.steps(len(examples)),
        "started_from": training_record(start) if start else None,
    }
    run = text_sha256(json.dumps([record, start and file_sha256(start), repr(examples)]))[:16]
    weights = work / f"{run}.safetensors"
    if weights.exists():
        say("This tuning run has already finished. Using its weights.")
        return weights
    network = base.load()
    torch.manual_seed(recipe.seed)
    make_tunable(network)
    if start:
        assign(network, load_file(start))
    network.to("cuda" if torch.cuda.is_available() else "cpu")
    checkpoint = weights.with_suffix(".checkpoint")
    tune(network, base.tokenizer(), examples, recipe, checkpoint, checkpoint_seconds, say)
    save_trained(network, weights, record)
    checkpoint.unlink(missing_ok=True)
    return weights


def describe_claim_model(
    base: ClaimBase, weights: Path | None, is_custom: bool, role: str
) -> ClaimRecord:
    return ClaimRecord(
        base=base.record,
        trained_sha256=file_sha256(weights) if weights else None,
        training=training_record(weights) if weights else None,
        is_custom=is_custom,
        stages=tuple(f"{CLAIM_PREFIX}-{role}-{end}.onnx" for end in stage_ends(base.layers)),
        tokenizer=f"{CLAIM_PREFIX}-{role}-{TOKENIZER}",
    )


def keep_claim_model(record: ClaimRecord, previous: Bundle, files: Path) -> ClaimRecord | None:
    """Copies it from the previous bundle, if that has the same model whole."""
    models = previous.manifest.models
    for before in filter(None, (models.claims, models.second_opinion)):
        is_same = before.model_copy(update={"known_scores": ()}) == record
        if is_same and all(map(previous.is_intact, before.files)):
            for name in before.files:
                shutil.copyfile(previous.path(name), files / name)
            return before
    return None


def write_claim_model(
    record: ClaimRecord,
    base: ClaimBase,
    weights: Path | None,
    precision: Precision,
    files: Path,
    say: Say,
) -> ClaimRecord:
    say(f"Converting {record.base.name} ({precision}).")
    network = base.load(weights)
    convert_claims(network, precision, [files / stage for stage in record.stages])
    # Without its white space, it is half the size.
    tokenizer = json.loads((base.folder / TOKENIZER).read_bytes())
    (files / record.tokenizer).write_text(json.dumps(tokenizer, separators=(",", ":")), "ascii")
    doubts = known_doubts(ClaimModel(files, record, Engine(files, precision, "cpu")))
    difference = check_claim_parity(doubts, network, base.tokenizer(), precision)
    say(f"It agrees with PyTorch, within {difference:.3f} in log-odds.")
    return record.model_copy(update={"known_scores": doubts})
