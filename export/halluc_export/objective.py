"""The log-probability of packed queries' targets, in PyTorch."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from halluc.packing import DecoderPack, Row, fill_rows
from halluc.tokens import Ids
from halluc_export.network import Network


class TargetLogProbabilities(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, packs: Sequence[DecoderPack]) -> Tensor:
        network = self.network
        encoded = self._encode([sequence for pack in packs for sequence in pack.memory])
        memories = [torch.cat([encoded[sequence] for sequence in pack.memory]) for pack in packs]
        states = network.decoder(
            network.embedder(self._stack([pack.ids for pack in packs])),
            self._stack([pack.positions for pack in packs]),
            self._stack([pack.self_mask for pack in packs]),
            nn.utils.rnn.pad_sequence(memories, batch_first=True),
            self._stack([pack.memory_mask for pack in packs]),
            self._stack([pack.is_source for pack in packs]),
        )
        log_p = network.head.log_probabilities(states[self._stack([p.scored for p in packs])])
        targets = self._stack([np.concatenate([pack.targets for pack in packs])])
        return log_p.gather(-1, targets.T).squeeze(-1)

    def _encode(self, sequences: list[Ids]) -> dict[Ids, Tensor]:
        groups = fill_rows(sequences)
        rows = [Row.of(group) for group in groups]
        states = self.network.encoder(
            self.network.embedder(self._stack([row.ids for row in rows])),
            self._stack([row.positions for row in rows]),
            self._stack([row.mask for row in rows]),
        )
        encoded: dict[Ids, Tensor] = {}
        for group, row, row_states in zip(groups, rows, states, strict=True):
            pieces = row_states[: len(row.ids)].split([len(sequence) for sequence in group])
            encoded.update(zip(group, pieces, strict=True))
        return encoded

    def _stack(self, arrays: Sequence[NDArray[Any]]) -> Tensor:
        """Pad with zeros, which the masks read as hidden."""
        shape = np.max([array.shape for array in arrays], axis=0)
        padded = [np.pad(array, [(0, gap) for gap in shape - array.shape]) for array in arrays]
        return torch.from_numpy(np.stack(padded)).to(self.network.head.bias.device)
