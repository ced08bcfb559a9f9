"""The classifier: an entity's nearest labelled points vote on its risk and its label."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import save
from sklearn.neighbors import NearestNeighbors

from halluc.designs import Design
from halluc.errors import BundleError
from halluc.features import FEATURE_VERSION
from halluc.labels import Label
from halluc.points import LABELS, Points

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Judgement:
    label: Label
    risk: float


@dataclass(frozen=True)
class Region:
    """Points that are compared with one another, and the metric that compares them."""

    members: NDArray[np.int64]
    centre: Array
    projection: Array
    # Slope and intercept from the log-odds of the vote to those of the risk.
    calibration: Array

    def place(self, features: NDArray[np.floating]) -> Array:
        return (features - self.centre) @ self.projection


@dataclass(frozen=True)
class Knn:
    design: Design
    weights_id: str
    points: Points
    # One for all points, or two: without overlap, and with.
    regions: tuple[Region, ...]
    summary_calibration: Array

    def judge(self, features: NDArray[np.floating], threshold: float) -> list[Judgement]:
        votes, risks = self.votes_and_risks(features)
        return [
            Judgement(_label(vote, risk >= threshold, overlap, self.design), float(risk))
            for vote, risk, overlap in zip(votes, risks, self.overlaps(features), strict=True)
        ]

    def summary_risk(self, risks: Sequence[float]) -> float:
        return float(calibrated(np.array(max(risks)), self.summary_calibration))

    def overlaps(self, features: NDArray[np.floating]) -> NDArray[np.bool_]:
        return features[:, self.design.features.index("overlap")] > 0

    def region_of(self, features: NDArray[np.floating]) -> NDArray[np.int64]:
        return self.overlaps(features).astype(np.int64) * (len(self.regions) - 1)

    def votes_and_risks(self, features: NDArray[np.floating]) -> tuple[Array, Array]:
        """Each row's count of neighbours under each label, and its risk."""
        votes, risks = np.zeros((len(features), len(LABELS))), np.zeros(len(features))
        for number, (region, index) in enumerate(zip(self.regions, self._indexes, strict=True)):
            rows = self.region_of(features) == number
            if rows.any():
                nearest = index.kneighbors(region.place(features[rows]), return_distance=False)
                labels = self.points.labels[region.members[nearest]]
                votes[rows] = (labels[..., None] == np.arange(len(LABELS))).sum(axis=1)
                risks[rows] = calibrated(error_share(votes[rows]), region.calibration)
        return votes, risks

    @cached_property
    def _indexes(self) -> list[NearestNeighbors]:
        # The algorithm and the order of the points are fixed, since they settle ties.
        return [
            NearestNeighbors(
                n_neighbors=min(self.design.neighbours, len(region.members)), algorithm="kd_tree"
            ).fit(region.place(self.points.features[region.members]))
            for region in self.regions
        ]

    def save(self, path: Path) -> None:
        arrays = {f"points.{name}": array for name, array in vars(self.points).items()}
        for number, region in enumerate(self.regions):
            arrays |= {f"region{number}.{name}": array for name, array in vars(region).items()}
        arrays["summary_calibration"] = self.summary_calibration
        record = {
            "design": asdict(self.design),
            "weights_id": self.weights_id,
            "feature_version": FEATURE_VERSION,
            "regions": len(self.regions),
        }
        contiguous = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
        path.write_bytes(save(contiguous, {"knn": json.dumps(record)}))

    @classmethod
    def load(cls, path: Path, weights_id: str) -> "Knn":
        with safe_open(path, "numpy") as file:
            record = json.loads(file.metadata()["knn"])
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        if (record["weights_id"], record["feature_version"]) != (weights_id, FEATURE_VERSION):
            raise BundleError(
                f"{path} was fitted on other weights or features. "
                "Fit it again with halluc-export --labels."
            )

        def under(prefix: str) -> dict[str, NDArray[np.generic]]:
            return {n.removeprefix(prefix): a for n, a in arrays.items() if n.startswith(prefix)}

        return cls(
            design=Design(**record["design"] | {"features": tuple(record["design"]["features"])}),
            weights_id=weights_id,
            points=Points(**under("points.")),
            regions=tuple(Region(**under(f"region{n}.")) for n in range(record["regions"])),
            summary_calibration=arrays["summary_calibration"],
        )


def error_share(votes: Array) -> Array:
    """With half a vote for each side, so that a unanimous vote is not a certainty."""
    errors = votes[:, [label.is_flagged() for label in LABELS]].sum(axis=1)
    return (errors + 0.5) / (votes.sum(axis=1) + 1)


def log_odds(probabilities: Array) -> Array:
    bounded = probabilities.clip(1e-9, 1 - 1e-9)
    return np.log(bounded / (1 - bounded))


def calibrated(probabilities: Array, calibration: Array) -> Array:
    slope, intercept = calibration
    return 1 / (1 + np.exp(-slope * log_odds(probabilities) - intercept))


def _label(votes: Array, is_flagged: bool, overlap: bool, design: Design) -> Label:
    if is_flagged:
        return Label.INTRINSIC if overlap and design.is_learned else Label.NON_FACTUAL
    if design.is_learned:
        return Label.NON_HALLUCINATED if overlap else Label.FACTUAL
    supported, factual = (votes[LABELS.index(x)] for x in (Label.NON_HALLUCINATED, Label.FACTUAL))
    return Label.NON_HALLUCINATED if supported > factual else Label.FACTUAL
