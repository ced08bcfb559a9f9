"""What each check tells the other."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from halluc.claims.readings import LEAST_BLAME, Reading
from halluc.claims.risk import log_odds
from halluc.entities.features.feature_sets import CLAIM_FEATURES
from halluc.text.spans import Span
from halluc.verdicts.observed import Observed

# The risk of a claim's riskiest entity counts from here up, as it does where there is none.
_LEAST_ENTITY_RISK = 0.05
# One claim among many is less often wrong. The count is held within these bounds, so that a short
# summary is not suspected for being short, and no length hides an error.
_FEWEST_CLAIMS, _MOST_CLAIMS = 6, 8


def claim_columns(observed: Observed) -> NDArray[np.float32]:
    """For the KNN, a row for each entity. Zeros for one that no claim holds."""
    rows = np.zeros((len(observed.entities), len(CLAIM_FEATURES)), np.float32)
    is_long = len(observed.pair.statements) > 1
    for row, seen, number in zip(rows, observed.entities, observed.reading_numbers, strict=True):
        if number is not None:
            row[:] = _of_entity(observed.readings[number], seen.span, is_long)
    return rows


def _of_entity(reading: Reading, entity: Span, is_long: bool) -> tuple[float, ...]:
    blames = reading.blames
    own = max((blame for span, blame in blames if span.touches(entity)), default=LEAST_BLAME)
    highest = max((blame for _, blame in blames), default=own)
    return reading.first.doubt, own, own - highest, is_long * (own - LEAST_BLAME)


def claim_features(
    reading: Reading, claims: int, entity_risks: Sequence[float] | None
) -> dict[str, float]:
    """`entity_risks` are from the entity check alone, and None where that did not run."""
    counted = min(max(claims, _FEWEST_CLAIMS), _MOST_CLAIMS)
    features = reading.features() | {"claims": math.log(counted)}
    if entity_risks is not None:
        features["entity_risk"] = log_odds([max([_LEAST_ENTITY_RISK, *entity_risks])]).item()
    return features


def members(observed: Observed) -> Iterator[list[int]]:
    """For each claim, the numbers of its entities."""
    found: list[list[int]] = [[] for _ in observed.readings]
    for entity, claim in enumerate(observed.reading_numbers):
        if claim is not None:
            found[claim].append(entity)
    return iter(found)
