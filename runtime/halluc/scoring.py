"""Token probabilities of clozes under the two models."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from halluc.clozes import Cloze, Query, posterior_query, prior_query
from halluc.manifest import TOKENIZER, GraphFiles, Manifest
from halluc.packing import Row, fill_rows, pack_queries
from halluc.sessions import Sessions
from halluc.tokens import Ids, Tokenizer

Floats = NDArray[np.float32]

# Bounds on one decoder call, which keep time and memory linear in the summary's length.
_PACK_TOKENS = 256
_PACK_MEMORY_TOKENS = 1536
_CACHED_PASSAGES = 96


@dataclass(frozen=True)
class TokenScores:
    """One row per token, in natural logarithms."""

    log_p: Floats
    entropy: Floats
    # The model's own choices, best first.
    top_log_p: Floats
    top_ids: NDArray[np.int64]

    @property
    def total(self) -> float:
        return float(self.log_p.sum(dtype=np.float64))

    @classmethod
    def join(cls, pieces: Sequence["TokenScores"]) -> "TokenScores":
        return cls(*map(np.concatenate, zip(*(vars(p).values() for p in pieces), strict=True)))


class Model:
    def __init__(self, folder: Path, files: GraphFiles, sessions: Sessions) -> None:
        self._embedder = sessions.open(folder / files.embedder)
        self._encoder = sessions.open(folder / files.encoder)
        self._decoder = sessions.open(folder / files.decoder)
        self._head = sessions.open(folder / files.head)
        # A passage is encoded alone, so that its states never depend on what came before.
        self._encode_source: Callable[[Ids], Floats] = lru_cache(_CACHED_PASSAGES)(
            lambda source: self._encode_row([source])[0]
        )

    def encode_contexts(self, queries: Sequence[Query]) -> dict[Ids, Floats]:
        encoded: dict[Ids, Floats] = {}
        for sequences in fill_rows(query.context for query in queries):
            encoded.update(zip(sequences, self._encode_row(sequences), strict=True))
        return encoded

    def score(self, queries: Sequence[Query], contexts: dict[Ids, Floats]) -> list[TokenScores]:
        pack = pack_queries(queries)
        memory = [contexts[s] if s in contexts else self._encode_source(s) for s in pack.memory]
        [states] = self._decoder(
            embeddings=self._embedder(ids=pack.ids[None])[0],
            positions=pack.positions[None],
            self_mask=pack.self_mask[None],
            memory=np.concatenate(memory)[None],
            memory_mask=pack.memory_mask[None],
            is_source=pack.is_source[None],
        )
        columns = self._head(states=states[0, pack.scored], targets=pack.targets)
        cuts = np.cumsum([len(query.target) for query in queries])[:-1]
        parts = [np.split(column, cuts) for column in columns]
        return [TokenScores(*part) for part in zip(*parts, strict=True)]

    def _encode_row(self, sequences: Sequence[Ids]) -> list[Floats]:
        row = Row.of(sequences)
        [states] = self._encoder(
            embeddings=self._embedder(ids=row.ids[None])[0],
            positions=row.positions[None],
            self_mask=row.mask[None],
        )
        return np.split(states[0], np.cumsum([len(sequence) for sequence in sequences])[:-1])


class Scorer:
    def __init__(self, folder: Path, manifest: Manifest, device: str) -> None:
        sessions = Sessions(device)
        self.tokenizer = Tokenizer((folder / TOKENIZER).read_text(encoding="utf-8"))
        self.profile = manifest.profile
        self._mlm = Model(folder, manifest.mlm, sessions)
        self._cmlm = Model(folder, manifest.cmlm, sessions)
        self._shares_contexts = (
            manifest.mlm.encoder == manifest.cmlm.encoder and not self.profile.joint_encoding
        )
        self.device = sessions.device

    def score(self, clozes: Sequence[Cloze]) -> Iterator[tuple[TokenScores, TokenScores]]:
        """The prior and the posterior of each cloze."""
        for pack in self._packs(clozes):
            priors = [prior_query(cloze, self.tokenizer) for cloze in pack]
            posteriors = [self._posterior_query(cloze) for cloze in pack]
            contexts = self._mlm.encode_contexts(priors)
            prior_scores = self._mlm.score(priors, contexts)
            if not self._shares_contexts:
                contexts = self._cmlm.encode_contexts(posteriors)
            yield from zip(prior_scores, self._cmlm.score(posteriors, contexts), strict=True)

    def posteriors(self, clozes: Sequence[Cloze]) -> Iterator[TokenScores]:
        for pack in self._packs(clozes):
            queries = [self._posterior_query(cloze) for cloze in pack]
            yield from self._cmlm.score(queries, self._cmlm.encode_contexts(queries))

    def _posterior_query(self, cloze: Cloze) -> Query:
        return posterior_query(cloze, self.tokenizer, self.profile)

    def _packs(self, clozes: Sequence[Cloze]) -> Iterator[list[Cloze]]:
        pack: list[Cloze] = []
        memory: set[Ids] = set()
        tokens = 0
        for cloze in clozes:
            query = self._posterior_query(cloze)
            needs, length = {query.context, *query.sources}, len(query.prefix) + len(query.target)
            is_full = sum(map(len, memory | needs)) > _PACK_MEMORY_TOKENS
            if pack and (is_full or tokens + length > _PACK_TOKENS):
                yield pack
                pack, memory, tokens = [], set(), 0
            pack.append(cloze)
            memory |= needs
            tokens += length
        if pack:
            yield pack
