"""What halluc can say of an entity."""

from enum import StrEnum


class Label(StrEnum):
    NON_HALLUCINATED = "non_hallucinated"
    FACTUAL = "factual"
    NON_FACTUAL = "non_factual"
    INTRINSIC = "intrinsic"

    def is_flagged(self, strict: bool = False) -> bool:
        return self in (Label.NON_FACTUAL, Label.INTRINSIC) or (strict and self is Label.FACTUAL)
