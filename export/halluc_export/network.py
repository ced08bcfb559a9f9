"""BART in four parts that take packed rows. Training runs them, and each becomes one graph."""

import torch
from torch import Tensor, nn
from transformers import BartForConditionalGeneration
from transformers.models.bart.modeling_bart import BartDecoder, BartEncoder

# BART's table of positions starts with two unused rows.
_POSITION_OFFSET = 2
_TOP_CHOICES = 16


def _bias(mask: Tensor, like: Tensor) -> Tensor:
    """An additive attention mask, finite so that it also holds in half precision."""
    return ((mask.to(like.dtype) - 1) * 10_000).unsqueeze(1)


def _place(stack: BartEncoder | BartDecoder, embeddings: Tensor, positions: Tensor) -> Tensor:
    placed = nn.functional.embedding(positions + _POSITION_OFFSET, stack.embed_positions.weight)
    states = stack.layernorm_embedding(embeddings + placed)
    return nn.functional.dropout(states, stack.dropout, stack.training)


class Embedder(nn.Module):
    def __init__(self, table: nn.Parameter, scale: float) -> None:
        super().__init__()
        self.table = table
        self.scale = scale

    def forward(self, ids: Tensor) -> Tensor:
        return nn.functional.embedding(ids, self.table).float() * self.scale


class Encoder(nn.Module):
    def __init__(self, stack: BartEncoder) -> None:
        super().__init__()
        self.stack = stack

    def forward(self, embeddings: Tensor, positions: Tensor, self_mask: Tensor) -> Tensor:
        states = _place(self.stack, embeddings, positions)
        bias = _bias(self_mask, states)
        for layer in self.stack.layers:
            states = layer(states, bias, layer_head_mask=None)[0]
        return states


class Decoder(nn.Module):
    def __init__(self, stack: BartDecoder) -> None:
        super().__init__()
        self.stack = stack
        # Tells the source's states from the masked summary's, which were encoded apart.
        self.source_marker = nn.Parameter(torch.zeros(stack.config.d_model))

    def forward(
        self,
        embeddings: Tensor,
        positions: Tensor,
        self_mask: Tensor,
        memory: Tensor,
        memory_mask: Tensor,
        is_source: Tensor,
    ) -> Tensor:
        states = _place(self.stack, embeddings, positions)
        memory = memory + is_source.unsqueeze(-1).float() * self.source_marker
        self_bias, memory_bias = _bias(self_mask, states), _bias(memory_mask, states)
        for layer in self.stack.layers:
            states = layer(states, self_bias, memory, memory_bias, use_cache=False)[0]
        return states


class Head(nn.Module):
    """Runs on scored positions only, since the vocabulary is the widest product in the model."""

    def __init__(self, table: nn.Parameter, bias: Tensor) -> None:
        super().__init__()
        self.table = table
        self.bias: Tensor
        self.register_buffer("bias", bias.flatten())

    def log_probabilities(self, states: Tensor) -> Tensor:
        return ((states @ self.table.T).float() + self.bias).log_softmax(dim=-1)

    def forward(self, states: Tensor, targets: Tensor) -> tuple[Tensor, ...]:
        """Each target's log-probability, the entropy, and the top choices with theirs."""
        log_p = self.log_probabilities(states)
        chosen = log_p.gather(-1, targets.unsqueeze(-1)).squeeze(-1)
        top_log_p, top_ids = log_p.topk(_TOP_CHOICES)
        return chosen, -(log_p.exp() * log_p).sum(dim=-1), top_log_p, top_ids


class Network(nn.Module):
    def __init__(self, bart: BartForConditionalGeneration) -> None:
        super().__init__()
        self.config = bart.config
        shared = bart.model.shared
        assert isinstance(shared.weight, nn.Parameter)
        assert isinstance(bart.final_logits_bias, Tensor)
        self.embedder = Embedder(shared.weight, shared.embed_scale or 1.0)
        self.encoder = Encoder(bart.model.encoder)
        self.decoder = Decoder(bart.model.decoder)
        self.head = Head(shared.weight, bart.final_logits_bias)
        self.eval()
