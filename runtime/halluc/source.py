"""A source document, indexed once for any number of summaries."""

from collections.abc import Iterable
from functools import cached_property

from halluc.context import ContextIndex
from halluc.focus import relevant_parts
from halluc.passages import Passages
from halluc.profiles import Profile
from halluc.prose import Prose
from halluc.support.matcher import SourceIndex
from halluc.tokens import Tokenizer


class Source:
    def __init__(self, prose: Prose, tokenizer: Tokenizer, profile: Profile) -> None:
        self.prose = prose
        self._tokenizer, self._profile = tokenizer, profile

    def focused_on(self, summary: str, rare_names: Iterable[str]) -> "Source":
        parts = relevant_parts(self.prose.text, self.passages, summary, rare_names)
        return Source(self.prose.excerpt(parts), self._tokenizer, self._profile) if parts else self

    @cached_property
    def index(self) -> SourceIndex:
        return SourceIndex(self.prose.text)

    @cached_property
    def contexts(self) -> ContextIndex:
        return ContextIndex(self.index.words)

    @cached_property
    def passages(self) -> Passages:
        return Passages(self.prose.text, self._tokenizer, self._profile)
