"""Tune the claim model on one CPU or GPU, and resume after a kill."""

import math
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from transformers import get_linear_schedule_with_warmup

from halluc.models.entailment.inputs import ClaimTokenizer
from halluc_export.claims.examples import ClaimExample
from halluc_export.claims.network import ClaimNetwork
from halluc_export.claims.objective import backward_weight, claim_loss
from halluc_export.train.state import TrainingState
from halluc_export.train.weights import trainable

_WARMUP_SHARE = 0.04
_SECONDS_BETWEEN_REPORTS = 20
# The token head and the exits start from nothing, and the rest from weights that are nearly right.
_HEAD_RATE_FACTOR = 4


@dataclass(frozen=True)
class ClaimRecipe:
    learning_rate: float = 4e-4
    batch_size: int = 16
    epochs: float = 1
    max_steps: int | None = None
    seed: int = 0

    def steps(self, examples: int) -> int:
        full = math.ceil(examples * self.epochs / self.batch_size)
        return min(full, self.max_steps or full)


def tune(
    network: ClaimNetwork,
    tokenizer: ClaimTokenizer,
    examples: Sequence[ClaimExample],
    recipe: ClaimRecipe,
    checkpoint: Path,
    checkpoint_seconds: float,
    say: Callable[[str], None],
) -> None:
    """`network` must have been made tunable."""
    steps, size, weights = recipe.steps(len(examples)), recipe.batch_size, trainable(network)
    heads = [weights.pop(name) for name in list(weights) if name.startswith(("blame", "exits"))]
    body = list(weights.values())
    groups: list[dict[str, Any]] = [
        {"params": body},
        {"params": heads, "lr": _HEAD_RATE_FACTOR * recipe.learning_rate},
    ]
    optimizer = torch.optim.AdamW(groups, recipe.learning_rate, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, int(steps * _WARMUP_SHARE), steps)
    state = TrainingState(checkpoint, network, optimizer, schedule)
    first = state.resume(say)
    rng, order = random.Random(recipe.seed), list[ClaimExample]()
    while len(order) < steps * size:
        order += rng.sample(examples, len(examples))
    say(f"Tuning the claim model on {len(examples):,} claims for {steps:,} steps.")
    started = saved = reported = time.monotonic()
    recent = []
    for step in range(first + 1, steps + 1):
        rng.seed(f"{recipe.seed} {step}")
        for example in order[(step - 1) * size : step * size]:
            loss, error = claim_loss(network, tokenizer, example)
            # The heads' gradients cost next to nothing, so no example is skipped for them.
            torch.autograd.backward(loss / size, inputs=heads, retain_graph=True)
            if weight := backward_weight(error, rng):
                torch.autograd.backward(loss * weight / size, inputs=body)
            recent.append(loss.item())
        torch.nn.utils.clip_grad_norm_(trainable(network).values(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        now = time.monotonic()
        if now - reported > _SECONDS_BETWEEN_REPORTS:
            minutes = math.ceil((now - started) / (step - first) * (steps - step) / 60)
            loss_so_far = sum(recent) / len(recent)
            say(f"Step {step:,} of {steps:,}: loss {loss_so_far:.3f}, about {minutes} min left")
            reported, recent = now, []
        if now - saved >= checkpoint_seconds:
            state.save(step)
            saved = time.monotonic()
