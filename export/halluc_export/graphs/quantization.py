"""Eight-bit stand-ins for a network's matrices. They run only while being traced to ONNX.

No scale spans two tokens, so a token's result does not depend on what is scored beside it.
"""

import math
from typing import Any

import torch
from torch import Tensor, nn

BLOCK = 32
_LEVELS = 127
_ZERO = 128
# MatMulNBits on a CPU then rounds the activations too, block by block. CUDA leaves them whole.
_INT8_ACTIVATIONS = 4


def _rounded(values: Tensor) -> tuple[Tensor, Tensor]:
    """Whole numbers within ±127, and one scale for each run along the last axis."""
    scales = values.abs().amax(-1, keepdim=True).clamp(min=1e-12) / _LEVELS
    return (values / scales).round(), scales


def _rounded_by_pairs(values: Tensor) -> tuple[Tensor, Tensor]:
    """Likewise, and each pair sums to within ±128.

    A CPU without VNNI adds a pair's two products in 16 bits, which larger weights would overflow.
    """
    sums = values.unflatten(-1, (-1, 2)).sum(-1)
    whole, scales = _rounded(torch.cat([values, sums], -1))
    return whole[..., : values.shape[-1]], scales


def _hadamard() -> Tensor:
    """Orthogonal. Its rows' signs are mixed, so that a block's mean is spread out too."""
    matrix = torch.ones(1, 1)
    while len(matrix) < BLOCK:
        matrix = torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]), matrix)
    signs = torch.tensor([(-1.0) ** (row & row >> 1).bit_count() for row in range(BLOCK)])
    return signs[:, None] * matrix / math.sqrt(BLOCK)


def _biased(product: Tensor, bias: Tensor | None) -> Tensor:
    return product if bias is None else product + bias


def _typed_like(output: Any, source: Any, width: int) -> Any:
    leading = [None] * (source.type().dim() - 1)
    return output.setType(source.type().with_sizes([*leading, width]))


class _IntegerProduct(torch.autograd.Function):
    """`values` lie within ±1."""

    @staticmethod
    def forward(_: Any, values: Tensor, weight: Tensor, scales: Tensor) -> Tensor:
        return values.new_zeros(*values.shape[:-1], len(scales))

    @staticmethod
    def symbolic(graph: Any, values: Any, weight: Any, scales: Any) -> Any:
        step = graph.op("Constant", value_t=torch.tensor(1 / _LEVELS))
        zero = graph.op("Constant", value_t=torch.tensor(_ZERO, dtype=torch.uint8))
        rounded = graph.op("QuantizeLinear", values, step, zero)
        inputs = rounded, weight, step, scales, zero
        product = graph.op("com.microsoft::MatMulIntegerToFloat", *inputs)
        return _typed_like(product, values, scales.type().sizes()[0])


class RotatedLinear(nn.Module):
    """One scale for each token and each output, which is what a CPU multiplies fastest.

    BART has a few huge activations, and one scale would leave the rest no precision. So each block
    of inputs is first rotated, which spreads them out, and the weights are rotated to match.
    """

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.rotation = nn.Buffer(_hadamard())
        weight, scales = _rounded_by_pairs(self._rotated(linear.weight.detach()[None])[0])
        self.weight = nn.Buffer(weight.T.to(torch.int8).contiguous())
        self.scales = nn.Buffer(scales.flatten())
        self.bias = linear.bias

    def _rotated(self, values: Tensor) -> Tensor:
        width = int(values.shape[-1])
        return (values.reshape(-1, BLOCK) @ self.rotation).reshape(1, -1, width)

    def forward(self, states: Tensor) -> Tensor:
        rotated = self._rotated(states)
        peaks = rotated.abs().amax(-1, keepdim=True) + 1e-12
        product: Tensor = _IntegerProduct.apply(rotated / peaks, self.weight, self.scales)  # type: ignore[no-untyped-call]
        return _biased(product * peaks, self.bias)


class _BlockProduct(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, values: Tensor, weight: Tensor, scales: Tensor) -> Tensor:
        return values.new_zeros(*values.shape[:-1], len(weight))

    @staticmethod
    def symbolic(graph: Any, values: Any, weight: Any, scales: Any) -> Any:
        outputs, blocks, size = weight.type().sizes()
        product = graph.op(
            "com.microsoft::MatMulNBits",
            *(values, weight, scales),
            K_i=blocks * size,
            N_i=outputs,
            bits_i=8,
            block_size_i=size,
            accuracy_level_i=_INT8_ACTIVATIONS,
        )
        return _typed_like(product, values, outputs)


class BlockLinear(nn.Module):
    """One scale for each block of weights. CUDA runs it, and its rows can be looked up."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        size = 4 * BLOCK if linear.in_features % (4 * BLOCK) == 0 else BLOCK
        weight, scales = _rounded(linear.weight.detach().unflatten(-1, (-1, size)))
        self.weight = nn.Buffer((weight + _ZERO).to(torch.uint8))
        self.scales = nn.Buffer(scales.squeeze(-1))
        self.bias = linear.bias

    def forward(self, states: Tensor) -> Tensor:
        product: Tensor = _BlockProduct.apply(states, self.weight, self.scales)  # type: ignore[no-untyped-call]
        return _biased(product, self.bias)


class BlockEmbedding(nn.Module):
    """Reads the very arrays of the head's `BlockLinear`, so that they are stored once."""

    def __init__(self, head: BlockLinear, gain: float) -> None:
        super().__init__()
        self.weight, self.scales = nn.Buffer(head.weight), nn.Buffer(head.scales)
        self.gain = gain

    def forward(self, ids: Tensor) -> Tensor:
        blocks = (self.weight[ids].float() - _ZERO) * self.scales[ids].unsqueeze(-1)
        return blocks.flatten(2) * self.gain
