"""Convert a claim network to ONNX graphs, and compare those with PyTorch."""

import copy
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from halluc.models.bundle.manifest import Precision
from halluc.models.entailment.inputs import ClaimTokenizer
from halluc.models.entailment.known_claims import KNOWN_CLAIMS
from halluc_export.claims.network import ClaimNetwork, Layer
from halluc_export.claims.objective import read
from halluc_export.graphs.conversion import LAYER_LINEARS, OPSET, move_weights_out
from halluc_export.graphs.parity import ParityError
from halluc_export.graphs.quantization import BlockEmbedding, BlockLinear

# The largest difference allowed in a claim's log-odds.
_TOLERANCES = {Precision.FP32: 0.01, Precision.INT8: 1.0, Precision.GPU: 1.0}


class _Stage(nn.Module):
    def __init__(self, network: ClaimNetwork, number: int) -> None:
        super().__init__()
        self.network, self.number = network, number

    def forward(self, given: Tensor, kept: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        return self.network.stage(self.number, given, kept)


def convert_claims(network: ClaimNetwork, precision: Precision, paths: Sequence[Path]) -> None:
    """One graph for each stage."""
    module = network if precision is Precision.FP32 else _quantized(network, precision)
    ids, states = torch.ones(1, 9, dtype=torch.int64), torch.ones(1, 9, network.blame.in_features)
    axes = {"given": {1: "tokens"}, "kept": {0: "kept"}, "states": {1: "left"}, "blame": {0: "own"}}
    for number, path in enumerate(paths):
        with warnings.catch_warnings(action="ignore"), torch.no_grad():
            torch.onnx.export(
                _Stage(module, number).eval(),
                (states if number else ids, torch.tensor([0, 6, 7])),
                path,
                input_names=["given", "kept"],
                output_names=["states", "doubt", "blame"],
                dynamic_axes=axes,
                opset_version=OPSET,
                do_constant_folding=False,
                dynamo=False,
            )
        move_weights_out(path)


@torch.no_grad()
def check_claim_parity(
    doubts: tuple[float, ...],
    network: ClaimNetwork,
    tokenizer: ClaimTokenizer,
    precision: Precision,
) -> float:
    """`doubts` are the graphs', on the known claims. Returns the largest difference."""
    expected = torch.cat([read(network, tokenizer.encode(*c))[0] for c in KNOWN_CLAIMS]).numpy()
    largest = float(np.abs(np.subtract(doubts, expected)).max())
    if not largest <= _TOLERANCES[precision]:
        raise ParityError(
            f"The claim graph disagrees with PyTorch, by up to {largest:.3f} in log-odds. "
            "Nothing was changed. Try --precision fp32, or another version of onnxruntime."
        )
    return largest


def _quantized(original: ClaimNetwork, precision: Precision) -> ClaimNetwork:
    network = copy.deepcopy(original)
    rows = nn.Linear(
        network.table.embedding_dim, network.table.num_embeddings, bias=False, device="meta"
    )
    rows.weight = network.table.weight
    network.table = BlockEmbedding(BlockLinear(rows), 1.0)
    for layer in network.layers:
        assert isinstance(layer, Layer)
        layer.position_queries = nn.Buffer(layer.position_queries.half())
        layer.position_keys = nn.Buffer(layer.position_keys.half())
        for name, child in list(layer.named_children()):
            if isinstance(child, nn.Linear):
                layer.set_submodule(name, LAYER_LINEARS[precision](child))
    return network
