"""What the claim model is asked to get right: the claim, and the tokens at fault."""

import random

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from halluc.models.entailment.inputs import ClaimInput, ClaimTokenizer
from halluc_export.claims.examples import ClaimExample

_BLAME_WEIGHT = 1.0
# An early exit learns half from the label, and half from the last layer.
_EXIT_WEIGHT = 0.2
# Labellers miss errors and mark harmless words, so no label is taken as certain.
_SMOOTHING = 0.01
# From this error in probability down, a backward pass is taken only by chance.
_EASY_ERROR, _LEAST_CHANCE = 0.25, 0.2


def read(network: nn.Module, row: ClaimInput) -> tuple[Tensor, Tensor]:
    device = next(network.parameters()).device
    kept = torch.tensor(row.kept, device=device)
    doubt, blame = network(torch.tensor([row.ids], device=device), kept)
    return doubt, blame


def claim_loss(
    network: nn.Module, tokenizer: ClaimTokenizer, example: ClaimExample
) -> tuple[Tensor, float]:
    """The loss, and how far the claim's probability is from its label."""
    row = tokenizer.encode(example.premise, example.text)
    doubts, blames = read(network, row)
    label, chance = 1 - _SMOOTHING if example.is_wrong else _SMOOTHING, doubts[-1].sigmoid().item()
    targets = [(label + chance) / 2] * (len(doubts) - 1) + [label]
    losses = cross_entropy(doubts, doubts.new_tensor(targets), reduction="none")
    if example.faults is not None and row.claim_spans:
        at_fault = [any(map(span.touches, example.faults)) for span in row.claim_spans]
        wanted = blames.new_tensor(at_fault).expand_as(blames)
        losses = losses + _BLAME_WEIGHT * cross_entropy(blames, wanted, reduction="none").mean(1)
    return losses[-1] + _EXIT_WEIGHT * losses[:-1].sum(), abs(chance - example.is_wrong)


def backward_weight(error: float, rng: random.Random) -> float:
    """0 to skip an easy example's backward pass. The others weigh more, so the mean is kept."""
    chance = min(1.0, max(_LEAST_CHANCE, error / _EASY_ERROR))
    return 1 / chance if rng.random() < chance else 0.0
