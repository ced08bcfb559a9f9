"""The weights of the claim model that learn: an adapter on its upper layers, and its heads."""

from peft import LoraConfig, inject_adapter_in_model

from halluc_export.claims.network import ClaimNetwork

_RANK = 16
_MOST_LAYERS = 12
_LINEARS = "query|key|value|attended|widen|narrow"


def make_tunable(network: ClaimNetwork) -> None:
    """At least the lowest third of the layers stays as it is, and needs no backward pass."""
    network.requires_grad_(False)
    count = len(network.layers)
    upper = "|".join(map(str, range(count // 3, count)[-_MOST_LAYERS:]))
    targets = rf"layers\.({upper})\.({_LINEARS})"
    inject_adapter_in_model(
        LoraConfig(r=_RANK, lora_alpha=2 * _RANK, target_modules=targets), network
    )
    for head in (network.classifier, network.blame, network.exits):
        head.requires_grad_(True)
