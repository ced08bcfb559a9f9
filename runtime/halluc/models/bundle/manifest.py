"""What `manifest.json` says of a bundle."""

from enum import StrEnum
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, StringConstraints, model_validator

from halluc.files.checksums import text_sha256
from halluc.models.bundle.profiles import Profile

BUNDLE_FORMAT = 2
MANIFEST = "manifest.json"
FILES_PREFIX = "files-"

TOKENIZER = "tokenizer.json"
JOINER = "joiner.onnx"
PROBE = "probe.onnx"
# The probe multiplies by a square of this side, whose weights are as large as the bundle's may be.
PROBE_WIDTH = 64
SPACY = "spacy"
KNN = "knn.safetensors"
TRAINED_WEIGHTS = "trained.safetensors"
USER_LABELS = "labels.jsonl"
ADDED_LABELS = "added-labels.jsonl"
# The name of every file that only the claim check needs begins so.
CLAIM_PREFIX = "claim"
CLAIM_KNN = "claim-knn.safetensors"
CLAIM_RISK = "claim-risk.safetensors"
CLAIM_WEIGHTS = "claim-trained.safetensors"

# No step of a path starts with a dot or a slash, so none can leave the bundle.
RelativePath = Annotated[str, StringConstraints(pattern=r"^\w[\w.+ -]*(/\w[\w.+ -]*)*$")]


class Precision(StrEnum):
    INT8 = "int8"
    GPU = "gpu"
    FP32 = "fp32"


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class BaseRecord(_Record):
    name: str
    revision: str | None
    sha256: str


class GraphFiles(_Record):
    """The two models name the same file for a part that they share."""

    embedder: RelativePath
    encoder: RelativePath
    decoder: RelativePath
    head: RelativePath

    @property
    def files(self) -> list[str]:
        graphs = list(dict(self).values())
        return [*graphs, *map(weights_file, graphs), JOINER, TOKENIZER]


class ClaimRecord(_Record):
    base: BaseRecord
    # None for a model that is used as it came.
    trained_sha256: str | None
    training: dict[str, Any] | None
    # Whether a user tuned it, so that a rebuild must keep its weights.
    is_custom: bool
    # A few layers each. A claim that is clear after one needs none of the rest.
    stages: tuple[RelativePath, ...]
    tokenizer: RelativePath
    # What export measured on the known claims.
    known_scores: tuple[float, ...] = ()

    @property
    def files(self) -> list[str]:
        return [*self.stages, *map(weights_file, self.stages), self.tokenizer]


class Models(_Record):
    mlm: GraphFiles
    cmlm: GraphFiles
    claims: ClaimRecord | None = None
    # A larger model, which reads only the claims that the first one doubts.
    second_opinion: ClaimRecord | None = None

    @property
    def files(self) -> list[str]:
        return [name for _, record in self if record for name in record.files]


class Manifest(_Record):
    halluc_bundle_format: int = BUNDLE_FORMAT
    profile: Profile
    precision: Precision
    base: BaseRecord
    trained_sha256: str
    training: dict[str, Any]
    # Whether a user trained the weights or fitted the KNN, so that a rebuild must keep them.
    is_custom: bool
    models: Models
    # What export measured on the known pair.
    known_scores: tuple[float, ...] = ()
    # Holds every other file, so that replacing the manifest replaces the bundle in one step.
    folder: Annotated[str, StringConstraints(pattern=rf"^{FILES_PREFIX}[0-9a-f]+$")] = (
        f"{FILES_PREFIX}0"
    )
    checksums: dict[RelativePath, str] = {}

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """It had the two BARTs alone."""
        if fields.get("halluc_bundle_format") != 1:
            return fields
        models = {name: fields.get(name) for name in ("mlm", "cmlm")}
        return fields | {"halluc_bundle_format": BUNDLE_FORMAT, "models": models}

    @property
    def mlm(self) -> GraphFiles:
        return self.models.mlm

    @property
    def cmlm(self) -> GraphFiles:
        return self.models.cmlm

    @property
    def claims(self) -> ClaimRecord | None:
        return self.models.claims

    @property
    def fingerprint(self) -> str:
        """The same for every copy of the bundle, and for no other."""
        return text_sha256(repr((self.profile, sorted(self.checksums.items()))))[:16]

    @property
    def weights_id(self) -> str:
        """Names the weights before quantization. A KNN fits only the weights it was fitted on."""
        return f"{self.base.sha256[:16]}+{self.trained_sha256[:16]}"


def weights_file(graph_file: str) -> str:
    """The embedder and the head share the vocabulary's table."""
    return graph_file.replace("embedder", "head").removesuffix(".onnx") + ".weights"
