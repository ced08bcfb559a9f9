"""Convert one part of a network to an ONNX graph and a file of weights."""

import copy
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from onnx.external_data_helper import set_external_data
from optimum.exporters.onnx import OnnxConfig, export
from optimum.utils import NormalizedTextConfig
from torch import Tensor, nn
from transformers.models.bart.modeling_bart import BartAttention

from halluc.models.bundle.manifest import PROBE_WIDTH, Precision, weights_file
from halluc_export.bart.layers import drop_needless_biases
from halluc_export.bart.network import Embedder, Head, Network
from halluc_export.graphs.quantization import BlockEmbedding, BlockLinear, RotatedLinear

OPSET = 20
_SMALLEST_EXTERNAL_BYTES = 4096
LAYER_LINEARS = {Precision.INT8: RotatedLinear, Precision.GPU: BlockLinear}
# The sizes that the graphs are traced at. Every call is one packed row.
_SIZES = {"row": 1, "tokens": 5, "encoded": 9, "memory": 7, "scored": 3}
_FIXED_AXES = ("row", "width")


@dataclass(frozen=True)
class _Port:
    axes: tuple[str, ...]
    dtype: torch.dtype = torch.float32


_STATES = _Port(("row", "tokens", "width"))
_ENCODED = _Port(("row", "encoded", "width"))
_EMBEDDED = {
    "embeddings": _STATES,
    "positions": _Port(("row", "tokens"), torch.int64),
    "self_mask": _Port(("row", "tokens", "tokens"), torch.bool),
}
_INPUTS = {
    "embedder": {"ids": _Port(("row", "tokens"), torch.int64)},
    "encoder": _EMBEDDED,
    "joiner": {"first": _ENCODED, "second": _STATES},
    "decoder": _EMBEDDED
    | {
        "encoded": _ENCODED,
        "memory": _Port(("row", "memory"), torch.int64),
        "memory_mask": _Port(("row", "tokens", "memory"), torch.bool),
        "is_source": _Port(("row", "memory"), torch.bool),
        "scored": _Port(("scored",), torch.int64),
    },
    "head": {"states": _Port(("scored", "width")), "targets": _Port(("scored",), torch.int64)},
}
_OUTPUTS = {
    "embedder": {"embeddings": _STATES},
    "encoder": {"states": _STATES},
    "joiner": {"joined": _Port(("row", "joined", "width"))},
    "decoder": dict.fromkeys(("states", "fit"), _Port(("scored",))),
    "head": dict.fromkeys(("log_p", "entropy", "top_log_p", "top_ids"), _Port(("scored",))),
}


def _dynamic_axes(ports: dict[str, _Port]) -> dict[str, dict[int, str]]:
    return {
        name: {index: axis for index, axis in enumerate(port.axes) if axis not in _FIXED_AXES}
        for name, port in ports.items()
    }


class _PartConfig(OnnxConfig):  # type: ignore[misc]
    NORMALIZED_CONFIG_CLASS = NormalizedTextConfig

    def __init__(self, network: Network, part: str) -> None:
        super().__init__(network.config)
        self._part = part
        self._sizes = _SIZES | {"width": network.config.d_model}

    @property
    def inputs(self) -> dict[str, dict[int, str]]:
        return _dynamic_axes(_INPUTS[self._part])

    @property
    def outputs(self) -> dict[str, dict[int, str]]:
        return _dynamic_axes(_OUTPUTS[self._part])

    def generate_dummy_inputs(self, **_: Any) -> dict[str, Tensor]:
        return {
            name: torch.ones([self._sizes[axis] for axis in port.axes], dtype=port.dtype)
            for name, port in _INPUTS[self._part].items()
        }


def convert(network: Network, part: str, precision: Precision, path: Path) -> None:
    module = _quantized(network, part, precision)
    module.config = network.config  # type: ignore[assignment]  # optimum expects one.
    with warnings.catch_warnings(action="ignore"):
        config = _PartConfig(network, part)
        # Folding would transpose the head's table, which the embedder then could not share.
        export(
            module, config, path, OPSET, disable_dynamic_axes_fix=True, do_constant_folding=False
        )
    move_weights_out(path)


def write_probe(path: Path) -> None:
    """The largest weights that a graph may hold, to find a CPU on which they overflow."""
    firsts = np.random.default_rng(0).choice([1, 127], (PROBE_WIDTH // 2, PROBE_WIDTH))
    pairs = np.stack([firsts, 128 - firsts], axis=1).reshape(PROBE_WIDTH, PROBE_WIDTH)
    weight = numpy_helper.from_array(pairs.astype(np.int8), "weight")
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["values", "weight"], ["product"])],
        "probe",
        [helper.make_tensor_value_info("values", onnx.TensorProto.UINT8, None)],
        [helper.make_tensor_value_info("product", onnx.TensorProto.INT32, None)],
        [weight],
    )
    onnx.save(
        helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", OPSET)]), path
    )


def _quantized(network: Network, part: str, precision: Precision) -> nn.Module:
    module = network.get_submodule(part)
    if precision is Precision.FP32:
        return module
    if isinstance(module, Embedder):
        gain = network.config.d_model**0.5 if network.config.scale_embedding else 1.0
        return Embedder(BlockEmbedding(BlockLinear(network.head.projection), gain))
    module = copy.deepcopy(module)
    for attention in module.modules():
        if isinstance(attention, BartAttention):
            drop_needless_biases(attention)
    stand_in = BlockLinear if isinstance(module, Head) else LAYER_LINEARS[precision]
    for name, child in list(module.named_modules()):
        if isinstance(child, nn.Linear) and not name.startswith("verifier"):
            module.set_submodule(name, stand_in(child))
    return module


def move_weights_out(path: Path) -> None:
    """ONNX Runtime maps such a file, where it would copy weights that are inside the graph."""
    model = onnx.load(path)
    weights = path.with_name(weights_file(path.name))
    stored = bytearray(weights.read_bytes() if weights.exists() else b"")
    shared = bytes(stored)
    for tensor in sorted(model.graph.initializer, key=lambda tensor: -len(tensor.raw_data)):
        data = tensor.raw_data
        if len(data) >= _SMALLEST_EXTERNAL_BYTES:
            if (offset := shared.find(data)) < 0:
                stored += bytes(-len(stored) % _SMALLEST_EXTERNAL_BYTES)
                offset = len(stored)
                stored += data
            set_external_data(tensor, weights.name, offset, len(data))
            tensor.ClearField("raw_data")
    if stored:
        weights.write_bytes(stored)
    onnx.save(model, path)
