"""The files that ship with the package. MODEL_CARD.md says how they were made."""

from pathlib import Path

_FOLDER = Path(__file__).parent

ADAPTER = _FOLDER / "adapter.safetensors"
KNN = _FOLDER / "knn.safetensors"
CLAIM_ADAPTER = _FOLDER / "claim-adapter.safetensors"
CLAIM_KNN = _FOLDER / "claim-knn.safetensors"
CLAIM_RISK = _FOLDER / "claim-risk.safetensors"
LARGE_CLAIM_ADAPTER = _FOLDER / "claim-adapter-large.safetensors"
LARGE_CLAIM_RISK = _FOLDER / "claim-risk-large.safetensors"
MODEL_CARD = _FOLDER / "MODEL_CARD.md"
APACHE_LICENCE = _FOLDER / "Apache-2.0.txt"
