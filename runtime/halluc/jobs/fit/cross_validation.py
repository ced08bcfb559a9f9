"""Judge points and rows by classifiers that saw nothing of their document."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np

from halluc.claims.risk import ClaimPoints, ClaimRisk
from halluc.detector import Detector
from halluc.entities.classifier.fit import fit_knn
from halluc.entities.classifier.folds import fold_of, held_out_folds
from halluc.entities.classifier.knn import Knn
from halluc.entities.classifier.points import LABELS, Points
from halluc.entities.features.feature_sets import KnnSettings
from halluc.errors import InputError
from halluc.files.rows.pairs import Pair
from halluc.jobs.evaluation.measures import (
    Measures,
    SpanOutcome,
    TextOutcome,
    claim_figures,
    span_figures,
)
from halluc.jobs.fit.claim_risk import fit_claim_risk
from halluc.jobs.fit.observed_rows import document_hash
from halluc.text.sources import Sources

_TOO_FEW = "Cross-validation needs labels from more documents."


def cross_validate(fitted: Points, judged: Points, design: KnnSettings) -> Measures:
    outcomes = []
    for held_out, others in held_out_folds(judged.documents, fitted.documents):
        points = judged[held_out]
        judgements = fit_knn(fitted[others], design).judge(points.features, design.threshold)
        outcomes += [
            SpanOutcome(document, LABELS[gold], found.label, found.label.is_flagged(), found.risk)
            for document, gold, found in zip(
                points.documents, points.labels, judgements, strict=True
            )
        ]
    if not outcomes:
        raise InputError(_TOO_FEW)
    return span_figures(outcomes)


def cross_validate_claims(
    fitted: ClaimPoints | None, judged: ClaimPoints, like: ClaimRisk
) -> Measures:
    """`like` serves wherever there are too few points to fit on."""
    judged, outcomes = judged[judged.is_known], []
    for fold in np.unique(fold_of(judged.documents)):
        points = judged[fold_of(judged.documents) == fold]
        risks = _blind_risks(replace(like, points=fitted), fold).of_rows(points.features)
        outcomes += [
            TextOutcome(document, is_wrong, risk >= like.threshold, risk)
            for document, is_wrong, risk in zip(
                points.documents, points.is_wrong, risks, strict=True
            )
        ]
    return claim_figures(outcomes)


def blind_detectors(detector: Detector) -> Callable[[Pair], Detector]:
    """Gives each row a detector that was fitted without its document.

    The neural models are shared, and are not trained again.
    """
    entities, claims = detector.judge.entity_check, detector.judge.claim_check

    @cache
    def blind_to(fold: int) -> Detector:
        def blind(knn: Knn) -> Knn:
            return fit_knn(knn.points[fold_of(knn.points.documents) != fold], knn.design)

        return detector.with_checks(
            entities
            and replace(
                entities,
                knn=blind(entities.knn),
                claim_knn=entities.claim_knn and blind(entities.claim_knn),
            ),
            claims and replace(claims, risks=_blind_risks(claims.risks, fold)),
        )

    return lambda pair: blind_to(fold_of(document_hash(Sources(pair.sources))))


def _blind_risks(risks: ClaimRisk, fold: int) -> ClaimRisk:
    if (points := risks.points) is None:
        return risks
    return fit_claim_risk(points[fold_of(points.documents) != fold], risks)
