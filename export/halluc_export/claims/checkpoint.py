"""Find and load a pretrained cross-encoder."""

import json
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError
from transformers import DebertaV2ForSequenceClassification

from halluc.errors import InputError, first_line
from halluc.files.checksums import file_sha256
from halluc.models.bundle.manifest import TOKENIZER, BaseRecord
from halluc.models.entailment.inputs import ClaimTokenizer
from halluc_export.claims.adapter import make_tunable
from halluc_export.claims.network import ClaimNetwork
from halluc_export.graphs.quantization import BLOCK
from halluc_export.hub import find_model, weights_path
from halluc_export.train.weights import fold_in

BASE = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0"
LARGE = "MoritzLaurer/deberta-v3-large-zeroshot-v2.0"
_PINNED_REVISIONS = {
    BASE: "8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8",
    LARGE: "cf44676c28ba7312e5c5f8f8d2c22b3e0c9cdae2",
}
# What `ClaimNetwork` takes for granted.
_VERSION_3 = {
    "model_type": "deberta-v2",
    "share_att_key": True,
    "position_biased_input": False,
    "relative_attention": True,
}


@dataclass(frozen=True)
class ClaimBase:
    record: BaseRecord
    folder: Path
    entailed: int
    layers: int

    def tokenizer(self) -> ClaimTokenizer:
        return ClaimTokenizer((self.folder / TOKENIZER).read_text(encoding="utf-8"))

    def load(self, weights: Path | None = None) -> ClaimNetwork:
        """With the adapter in `weights` folded in."""
        try:
            model = DebertaV2ForSequenceClassification.from_pretrained(
                self.folder, weights_only=True, dtype=torch.float32
            )
        except (OSError, RuntimeError, SafetensorError) as error:
            raise InputError(
                f"The weights of {self.record.name} cannot be loaded: {first_line(error)}. "
                "Download them again."
            ) from None
        network = ClaimNetwork(model, self.entailed)
        if weights:
            make_tunable(network)
            fold_in(network, weights)
        return network


def find_claim_base(name: str) -> ClaimBase:
    name, revision, folder = find_model(
        name, ("config.json", TOKENIZER), _PINNED_REVISIONS, "--claims"
    )
    try:
        config = json.loads((folder / "config.json").read_bytes())
    except ValueError as error:
        raise InputError(f"{name} is damaged: {first_line(error)}. Download it again.") from None
    labels = {label.lower(): int(n) for n, label in config.get("id2label", {}).items()}
    is_v3 = config | _VERSION_3 == config and not config.get("conv_kernel_size")
    if not is_v3 or "entailment" not in labels or config["hidden_size"] % BLOCK:
        raise InputError(
            f"{name} is not a DeBERTa-v3 with the label entailment. Give --claims one that is."
        )
    record = BaseRecord(name=name, revision=revision, sha256=file_sha256(weights_path(folder)))
    return ClaimBase(record, folder, labels["entailment"], config["num_hidden_layers"])
