"""Fit a KNN's metric and calibration, and cross-validate it by document."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from halluc.designs import Design
from halluc.knn import Array, Judgement, Knn, Region, error_share, log_odds
from halluc.labels import Label
from halluc.points import UNKNOWN, Points

FOLDS = 5
_UNCALIBRATED = np.array([1.0, 0.0])
_FEWEST_OF_A_KIND = 5
_REGULARIZATION = 0.1


def fit_knn(points: Points, design: Design, weights_id: str = "") -> Knn:
    knn = _fit_metric(points, design, weights_id)
    return knn


def held_out_judgements(points: Points, design: Design) -> list[Judgement]:
    """Each point, as judged by a KNN that saw nothing of its document."""
    judged: dict[int, Judgement] = {}
    for held_out in folds(points):
        knn = fit_knn(points[~held_out], design)
        found = knn.judge(points.features[held_out], design.threshold)
        judged.update(zip(np.flatnonzero(held_out).tolist(), found, strict=True))
    return [judged[row] for row in range(len(points))]


def folds(points: Points) -> Iterator[NDArray[np.bool_]]:
    _, rank = np.unique(points.documents, return_inverse=True)
    return (rank % FOLDS == fold for fold in range(min(FOLDS, rank.max() + 1)))


def _fit_metric(points: Points, design: Design, weights_id: str) -> Knn:
    usable = points.labels != UNKNOWN
    if not design.is_learned:
        usable &= ~points.are(Label.INTRINSIC)
    overlaps = points.features[:, design.features.index("overlap")] > 0
    sides = [usable & ~overlaps, usable & overlaps]
    if not design.is_learned or min(side.sum() for side in sides) < _FEWEST_OF_A_KIND:
        sides = [usable]
    regions = tuple(_fit_region(points, np.flatnonzero(side), design) for side in sides)
    return Knn(design, weights_id, points, regions, _UNCALIBRATED)


def _fit_region(points: Points, members: NDArray[np.int64], design: Design) -> Region:
    features = points.features[members].astype(np.float64)
    centre, spread = features.mean(axis=0), features.std(axis=0)
    scaling = np.diag(1 / np.where(spread > 0, spread, 1))
    is_error = points.is_error[members]
    if design.is_learned and min(is_error.sum(), (~is_error).sum()) >= _FEWEST_OF_A_KIND:
        model = LogisticRegression(C=_REGULARIZATION, max_iter=1000)
        scaling = scaling @ model.fit((features - centre) @ scaling, is_error).coef_.T
    return Region(members, centre, scaling, _UNCALIBRATED)
