"""Choose the weights that learn, and save, load and merge them."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from halluc_export.bart.network import Network
from halluc_export.train.recipes import Recipe

_DECODER_LINEARS = ["q_proj", "k_proj", "v_proj", "out_proj", "fc1", "fc2"]


def make_trainable(network: Network, recipe: Recipe) -> None:
    network.requires_grad_(recipe.lora_rank is None)
    if recipe.lora_rank is not None:
        config = LoraConfig(
            r=recipe.lora_rank, lora_alpha=2 * recipe.lora_rank, target_modules=_DECODER_LINEARS
        )
        inject_adapter_in_model(config, network.decoder.stack)
        network.decoder.source_marker.requires_grad_(True)
        network.decoder.verifier.requires_grad_(True)


def trainable(network: nn.Module) -> dict[str, Tensor]:
    return {name: weight for name, weight in network.named_parameters() if weight.requires_grad}


def save_trained(network: nn.Module, path: Path, record: dict[str, Any]) -> None:
    _save(trainable(network), path, record)


def save_mean(paths: Sequence[Path], path: Path) -> None:
    """With the record of the last."""
    each = [load_file(one) for one in paths]
    mean = {name: torch.stack([one[name] for one in each]).float().mean(0) for name in each[-1]}
    _save(mean, path, training_record(paths[-1]))


def _save(weights: dict[str, Tensor], path: Path, record: dict[str, Any]) -> None:
    halves = {name: weight.detach().half().cpu() for name, weight in weights.items()}
    partial = path.with_suffix(".partial")
    save_file(halves, partial, {"training": json.dumps(record)})
    partial.replace(path)


def training_record(path: Path) -> dict[str, Any]:
    with safe_open(path, "pt") as file:
        return dict(json.loads(file.metadata()["training"]))


@torch.no_grad()
def assign(network: nn.Module, weights: dict[str, Tensor]) -> None:
    for name, weight in trainable(network).items():
        weight.copy_(weights[name])


def load_trained(network: Network, recipe: Recipe, path: Path) -> None:
    """Give a pretrained network its trained weights, with any adapter folded in."""
    make_trainable(network, recipe)
    fold_in(network, path)


def fold_in(network: nn.Module, path: Path) -> None:
    """For a network that was made trainable as it was when `path` was saved."""
    assign(network, load_file(path))
    for name, module in list(network.named_modules()):
        if isinstance(module, LoraLayer):
            module.merge()
            network.set_submodule(name, module.get_base_layer())
    network.eval()
