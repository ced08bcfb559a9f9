"""Invented claims. Export checks the graph on them, and `halluc doctor` scores them again."""

from halluc.models.bart.known_pair import SOURCE
from halluc.models.entailment.model import ClaimModel

# The longer premise reaches distances that share a position.
KNOWN_CLAIMS = (
    (SOURCE[:155], "An engine fault stopped the ferry on Friday."),
    (SOURCE[:155], "The operator refused to refund its passengers."),
    (SOURCE[:73], "Repairs in Glasgow should end by March."),
    (SOURCE[:900], "Refunds for 340 passengers will cost £12,000."),
)


def known_doubts(model: ClaimModel) -> tuple[float, ...]:
    """Those of every stage."""
    readings = (found for claim in KNOWN_CLAIMS for found in model.by_stage(*claim))
    return tuple(round(found.doubt, 4) for found in readings)
