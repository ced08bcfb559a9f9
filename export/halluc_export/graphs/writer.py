"""Write the graphs of both models, reusing those that the previous bundle has whole."""

import shutil
from collections.abc import Callable
from pathlib import Path

from halluc.files.checksums import file_sha256
from halluc.models.bundle.manifest import JOINER, PROBE, GraphFiles, Manifest, weights_file
from halluc.models.bundle.reader import Bundle
from halluc_export.bart.network import Network
from halluc_export.graphs.conversion import convert, write_probe
from halluc_export.plan import Plan
from halluc_export.request import ModelChoice
from halluc_export.train.recipes import Recipe

_PARTS = tuple(GraphFiles.model_fields)


def graph_files(recipe: Recipe) -> tuple[GraphFiles, GraphFiles]:
    """An adapter changes only the decoder, so the other parts are stored once."""
    mlm = {part: f"mlm-{part}.onnx" for part in _PARTS}
    changed = _PARTS if recipe.lora_rank is None else ("decoder",)
    return GraphFiles(**mlm), GraphFiles(**mlm | {part: f"cmlm-{part}.onnx" for part in changed})


def write_graphs(
    plan: Plan,
    manifest: Manifest,
    networks: tuple[Network, Network],
    folder: Path,
    say: Callable[[str], None],
) -> None:
    convert(networks[0], "joiner", plan.precision, folder / JOINER)
    write_probe(folder / PROBE)
    probe_sha256 = file_sha256(folder / PROBE)
    models = zip(
        (ModelChoice.MLM, ModelChoice.CMLM), (manifest.mlm, manifest.cmlm), networks, strict=True
    )
    for model, files, network in models:
        for part, name in files:
            if (folder / name).exists():
                continue
            names = name, weights_file(name)
            if previous := _reusable(plan, manifest, model, names, probe_sha256):
                say(f"Keeping {name}.")
                for kept in names:
                    shutil.copyfile(previous.path(kept), folder / kept)
            else:
                say(f"Converting {name} ({plan.precision}).")
                convert(network, part, plan.precision, folder / name)


def _reusable(
    plan: Plan, manifest: Manifest, model: ModelChoice, names: tuple[str, str], probe_sha256: str
) -> Bundle | None:
    previous = plan.previous
    if previous is None or plan.request.model in (ModelChoice.ALL, model):
        return None
    before = previous.manifest
    same_weights = before.base.sha256 == manifest.base.sha256 and (
        model is ModelChoice.MLM or before.trained_sha256 == manifest.trained_sha256
    )
    # Another probe stands for weights that were rounded to other limits.
    same_limits = before.checksums.get(PROBE) == probe_sha256
    is_current = same_weights and same_limits and before.precision == manifest.precision
    return previous if is_current and all(map(previous.is_intact, names)) else None
