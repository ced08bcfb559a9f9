"""Which features each profile's KNN sees, and how it is fitted."""

from dataclasses import dataclass

from halluc.profiles import ProfileName


@dataclass(frozen=True)
class Design:
    features: tuple[str, ...]
    neighbours: int
    threshold: float
    # False is the paper's KNN: scaled features, plain votes, and no `intrinsic`.
    is_learned: bool


DESIGNS = {
    ProfileName.DEFAULT: Design(
        features=("overlap", "prior_total", "posterior_total"),
        neighbours=40,
        threshold=0.5,
        is_learned=True,
    ),
    ProfileName.PAPER: Design(
        features=("prior", "posterior", "overlap"), neighbours=15, threshold=0.5, is_learned=False
    ),
}
