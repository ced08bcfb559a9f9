"""A small head that says, from a lower layer's states, what the whole network would say."""

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

_WIDTH = 128


def stage_ends(layers: int) -> list[int]:
    """After a third of the layers, and then after each further sixth."""
    return sorted({layers * sixths // 6 for sixths in range(2, 7)} - {0})


class Exit(nn.Module):
    """Untuned, it gives every claim even odds, and so lets none leave."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.narrow = nn.Linear(width, _WIDTH)
        self.doubt, self.blame = nn.Linear(3 * _WIDTH, 1), nn.Linear(_WIDTH, 1)
        # Seeded, so that an export of an untuned model is the same every time.
        nn.init.normal_(self.narrow.weight, std=0.02, generator=torch.Generator().manual_seed(0))
        for weight in (self.narrow.bias, self.doubt.weight, self.doubt.bias, self.blame.weight):
            nn.init.zeros_(weight)
        nn.init.constant_(self.blame.bias, -3.0)

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """`states` are those of the first token, and then of the claim's."""
        hidden = gelu(self.narrow(states))
        pooled = torch.cat([hidden[0], hidden.amax(0), hidden.mean(0)])
        return self.doubt(pooled[None])[0], self.blame(hidden[1:])[:, 0]
