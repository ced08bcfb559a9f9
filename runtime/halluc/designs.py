"""Which features each profile's KNN sees, and how it is fitted."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from halluc.profiles import ProfileName


@dataclass(frozen=True)
class Design:
    features: tuple[str, ...]
    neighbours: int
    threshold: float
    # False is the paper's KNN: scaled features, plain votes, and no `intrinsic`.
    is_learned: bool
    # How much a swap counts in the calibration, where a labelled span counts 1.
    swap_weight: float = 1.0

    def column(self, features: NDArray[np.floating], name: str) -> NDArray[np.bool_]:
        """A yes-or-no feature of each row. False if the design lacks it."""
        return np.asarray(features[:, [own == name for own in self.features]].any(axis=1))


# Tells a one-sentence summary from a longer one, whose additions are less often wrong. It shifts
# the calibration, and takes no part in the metric.
STYLE = "has_many_sentences"

FEATURE_GROUPS = {
    "probabilities": ("overlap", "prior_surprise", "posterior_surprise", STYLE),
    "uncertainty": ("later_surprise", "source_gain", "first_entropy", "highest_entropy"),
    "choices": ("own_choice", "rival_choice", "source_rival_lead"),
    "context": (
        *("is_partial", "mentions", "best_likeness", "own_likeness", "words_copied", "near_share"),
        *("own_run", "rival_run", "is_repeated"),
    ),
    "kind": (
        *("rarity", "is_numeric", "is_ordinal", "is_duration", "is_small_count"),
        *("is_person", "in_list"),
    ),
}

DESIGNS = {
    ProfileName.DEFAULT: Design(
        features=tuple(name for group in FEATURE_GROUPS.values() for name in group),
        neighbours=100,
        threshold=0.35,
        is_learned=True,
        swap_weight=0.12,
    ),
    ProfileName.PAPER: Design(
        features=("prior", "posterior", "overlap"), neighbours=15, threshold=0.5, is_learned=False
    ),
}
