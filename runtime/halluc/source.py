"""A source document, indexed once for any number of summaries."""

from functools import cached_property

from halluc.context import ContextIndex
from halluc.passages import Passages
from halluc.profiles import Profile
from halluc.prose import to_prose
from halluc.support.matcher import SourceIndex
from halluc.tokens import Tokenizer


class Source:
    def __init__(self, document: str, tokenizer: Tokenizer, profile: Profile) -> None:
        self.prose = to_prose(document)
        self._tokenizer, self._profile = tokenizer, profile

    @cached_property
    def index(self) -> SourceIndex:
        return SourceIndex(self.prose.text)

    @cached_property
    def contexts(self) -> ContextIndex:
        return ContextIndex(self.index.words)

    @cached_property
    def passages(self) -> Passages:
        return Passages(self.prose.text, self._tokenizer, self._profile)
