"""What the models are shown. Training and scoring read the same profile."""

from dataclasses import dataclass, field
from enum import StrEnum


class ProfileName(StrEnum):
    DEFAULT = "default"
    PAPER = "paper"


@dataclass(frozen=True)
class Profile:
    name: ProfileName
    # Whether the encoder reads the masked summary and the source together, once per entity.
    joint_encoding: bool
    # An entity's sentence gains whole neighbouring sentences while it stays within this length.
    context_tokens: int
    # A longer sentence is narrowed to this length around the entity.
    max_context_tokens: int
    passage_tokens: int = 248
    passages_per_entity: int = 3
    # The source is read as a premise of this length, or else as whole passages. It is left out of
    # the repr, which the fingerprints in stored results were made from.
    premise_words: int | None = field(default=None, repr=False)


PROFILES = {
    ProfileName.DEFAULT: Profile(
        ProfileName.DEFAULT,
        joint_encoding=False,
        context_tokens=40,
        max_context_tokens=96,
        premise_words=110,
    ),
    ProfileName.PAPER: Profile(
        ProfileName.PAPER, joint_encoding=True, context_tokens=256, max_context_tokens=256
    ),
}
