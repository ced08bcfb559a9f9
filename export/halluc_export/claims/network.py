"""DeBERTa over Hugging Face's weights, for one row at a time, with no work that is not needed.

The stock model projects all its relative positions in every layer of every call. Here they are
projected once, and each call multiplies against only the distances within its reach.
"""

import math
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, scaled_dot_product_attention
from transformers import DebertaV2ForSequenceClassification
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

from halluc_export.claims.exits import Exit, stage_ends
from halluc_export.graphs.attention import fused_attention


def _by_pair(by_distance: Tensor, tokens: Any) -> Tensor:
    """From 2n columns of distances to n of tokens: row i is read from column n - 1 - i on."""
    heads = int(by_distance.shape[0])
    flat = by_distance.reshape(heads, -1)[:, tokens - 1 : -1]
    return flat.reshape(heads, tokens, -1)[:, :, :tokens]


class Layer(nn.Module):
    def __init__(self, layer: Any, positions: Tensor) -> None:
        super().__init__()
        attention = layer.attention.self
        self.heads: int = attention.num_attention_heads
        # The scores are a sum of three terms.
        self.scale = 1 / math.sqrt(3 * attention.attention_head_size)
        self.query, self.key = attention.query_proj, attention.key_proj
        self.value = attention.value_proj
        self.attended = layer.attention.output.dense
        self.attended_norm = layer.attention.output.LayerNorm
        self.widen, self.narrow = layer.intermediate.dense, layer.output.dense
        self.final_norm = layer.output.LayerNorm
        with torch.no_grad():
            tables = [self._by_head(own(positions)) * self.scale for own in (self.query, self.key)]
        self.position_queries, self.position_keys = (nn.Buffer(t.contiguous()) for t in tables)

    def _by_head(self, states: Tensor) -> Tensor:
        return states.reshape(-1, self.heads, int(states.shape[-1]) // self.heads).transpose(0, 1)

    def forward(self, states: Tensor, near: Tensor, far: Tensor, kept: Tensor | None) -> Tensor:
        """`near` and `far` give the bucket of each distance, falling and rising."""
        query, key, value = self.query(states), self.key(states), self.value(states)
        tokens = states.shape[1]
        keys = self.position_keys.index_select(1, near).float()
        queries = self.position_queries.index_select(1, far).float()
        to_position = _by_pair(self._by_head(query) @ keys.transpose(1, 2), tokens)
        from_position = _by_pair(self._by_head(key) @ queries.transpose(1, 2), tokens)
        bias = (to_position + from_position.transpose(1, 2))[None]
        if torch.onnx.is_in_onnx_export():
            attended = fused_attention(query, key, value, bias, self.heads, self.scale)
        else:
            query, key, value = (self._by_head(each)[None] for each in (query, key, value))
            attended = scaled_dot_product_attention(query, key, value, bias, scale=self.scale)
            attended = attended.transpose(1, 2).flatten(2)
        if kept is not None:
            states, attended = states.index_select(1, kept), attended.index_select(1, kept)
        states = self.attended_norm(states + self.attended(attended))
        output: Tensor = self.final_norm(states + self.narrow(gelu(self.widen(states))))
        return output


class ClaimNetwork(nn.Module):
    def __init__(self, model: DebertaV2ForSequenceClassification, entailed: int) -> None:
        """`entailed` is the number of the model's label for a claim that follows."""
        super().__init__()
        body: Any = model.deberta
        config = model.config
        self.table, self.table_norm = body.embeddings.word_embeddings, body.embeddings.LayerNorm
        positions = body.encoder.get_rel_embedding()
        self.layers = nn.ModuleList(Layer(layer, positions) for layer in body.encoder.layer)
        self.reach: int = body.encoder.max_relative_positions
        span = config.position_buckets
        distances = torch.arange(-self.reach, self.reach + 1)
        buckets = make_log_bucket_position(distances, span, self.reach).long() + span
        self.buckets = nn.Buffer(buckets.clamp(0, 2 * span - 1))
        self.pooler, self.classifier = model.pooler.dense, model.classifier
        labels = range(config.num_labels)
        self.entailed = entailed
        self.others = nn.Buffer(torch.tensor([label for label in labels if label != entailed]))
        # Says of each token of the claim whether it is at fault. Untuned, it says nothing.
        self.blame = nn.Linear(config.hidden_size, 1)
        nn.init.zeros_(self.blame.weight)
        nn.init.constant_(self.blame.bias, -3.0)
        self.ends = stage_ends(len(self.layers))
        self.exits = nn.ModuleList(Exit(config.hidden_size) for _ in self.ends[1:])
        self.eval()

    def forward(self, ids: Tensor, kept: Tensor) -> tuple[Tensor, Tensor]:
        """Log-odds that the claim does not follow, and that each token is at fault.

        Each has a row for each stage. `kept` holds 0, and then the places of the claim's tokens.
        """
        states, doubts, blames = ids, [], []
        for number in range(len(self.ends)):
            states, doubt, blame = self.stage(number, states, kept)
            doubts.append(doubt)
            blames.append(blame)
        return torch.cat(doubts), torch.stack(blames)

    def stage(self, number: int, states: Tensor, kept: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """A few layers' states, doubt and blame. The first stage takes ids for states."""
        tokens = states.shape[1]
        if number == 0:
            states = self.table_norm(self.table(states).float())
        rising = torch.arange(1 - tokens, tokens + 1, device=states.device)
        rising = rising.clamp(-self.reach, self.reach)
        near, far = self.buckets[self.reach - rising], self.buckets[self.reach + rising]
        for layer in list(self.layers)[[0, *self.ends][number] : self.ends[number]]:
            states = layer(states, near, far, kept if layer is self.layers[-1] else None)
        if number < len(self.exits):
            doubt, blame = self.exits[number](states[0].index_select(0, kept))
            return states, doubt, blame
        logits = self.classifier(gelu(self.pooler(states[0, :1]))).float()
        doubt = logits.index_select(1, self.others).logsumexp(1) - logits[:, self.entailed]
        return states, doubt, self.blame(states[0, 1:]).float()[:, 0]
