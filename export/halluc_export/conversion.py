"""Convert one part of a network to an ONNX graph, and quantize it."""

import logging
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from optimum.exporters.onnx import OnnxConfig, export
from optimum.utils import NormalizedTextConfig
from torch import Tensor, nn

from halluc.manifest import Precision
from halluc_export.network import Embedder, Network

_OPSET = 20
_BLOCK_SIZE = 32
# Activations are quantized too, block by block within a token, so batch-mates have no effect.
_INT8_ACTIVATIONS = 4

_STATES = ("batch", "tokens", "width")
_SIZES = {"batch": 1, "tokens": 5, "memory": 7, "scored": 3}


@dataclass(frozen=True)
class _Port:
    dtype: torch.dtype
    axes: tuple[str, ...]


_EMBEDDED = {
    "embeddings": _Port(torch.float32, _STATES),
    "positions": _Port(torch.int64, ("batch", "tokens")),
    "self_mask": _Port(torch.bool, ("batch", "tokens", "tokens")),
}
_INPUTS = {
    "embedder": {"ids": _Port(torch.int64, ("batch", "tokens"))},
    "encoder": _EMBEDDED,
    "decoder": _EMBEDDED
    | {
        "memory": _Port(torch.float32, ("batch", "memory", "width")),
        "memory_mask": _Port(torch.bool, ("batch", "tokens", "memory")),
        "is_source": _Port(torch.bool, ("batch", "memory")),
    },
    "head": {
        "states": _Port(torch.float32, ("scored", "width")),
        "targets": _Port(torch.int64, ("scored",)),
    },
}
_OUTPUTS: dict[str, Mapping[str, tuple[str, ...]]] = {
    "embedder": {"embeddings": _STATES},
    "encoder": {"states": _STATES},
    "decoder": {"states": _STATES},
    "head": dict.fromkeys(("log_p", "entropy", "top_log_p", "top_ids"), ("scored",)),
}


def _dynamic(axes: tuple[str, ...]) -> dict[int, str]:
    return {index: axis for index, axis in enumerate(axes) if axis != "width"}


class _PartConfig(OnnxConfig):  # type: ignore[misc]
    NORMALIZED_CONFIG_CLASS = NormalizedTextConfig

    def __init__(self, network: Network, part: str) -> None:
        super().__init__(network.config)
        self._part = part
        self._sizes = _SIZES | {"width": network.config.d_model}

    @property
    def inputs(self) -> dict[str, dict[int, str]]:
        return {name: _dynamic(port.axes) for name, port in _INPUTS[self._part].items()}

    @property
    def outputs(self) -> dict[str, dict[int, str]]:
        return {name: _dynamic(axes) for name, axes in _OUTPUTS[self._part].items()}

    def generate_dummy_inputs(self, **_: Any) -> dict[str, Tensor]:
        return {
            name: torch.ones([self._sizes[axis] for axis in port.axes], dtype=port.dtype)
            for name, port in _INPUTS[self._part].items()
        }


def convert(network: Network, part: str, precision: Precision, path: Path) -> None:
    module = network.get_submodule(part)
    if isinstance(module, Embedder) and precision is Precision.INT8:
        module = Embedder(nn.Parameter(module.table.half()), module.scale)
    module.config = network.config  # type: ignore[assignment]  # optimum expects one.
    with warnings.catch_warnings(action="ignore"):
        export(module, _PartConfig(network, part), path, _OPSET, disable_dynamic_axes_fix=True)
    if precision is Precision.INT8:
        _quantize(path)


def _quantize(path: Path) -> None:
    logging.getLogger(MatMulNBitsQuantizer.__module__).setLevel(logging.ERROR)
    quantizer = MatMulNBitsQuantizer(
        onnx.load(path),
        bits=8,
        block_size=_BLOCK_SIZE,
        is_symmetric=True,
        accuracy_level=_INT8_ACTIVATIONS,
    )
    quantizer.process()
    onnx.save(quantizer.model.model, path)
