"""Token probabilities of clozes under the two models."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from halluc.models.bart.clozes import Cloze, Query, posterior_query, prior_query
from halluc.models.bart.graphs import BATCHING, Model, QueryScores
from halluc.models.bart.recent_scores import PackScores, RecentScores
from halluc.models.bart.tokenizer import Ids, Tokenizer
from halluc.models.bundle.manifest import TOKENIZER, Manifest
from halluc.models.engine import Engine

Floats = NDArray[np.float32]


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
    def join(cls, pieces: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*(vars(p).values() for p in pieces), strict=True)))


@dataclass(frozen=True)
class PosteriorScores(TokenScores):
    # After reading each token: the verifier's log-odds for it, and the next token's probability.
    fit: Floats
    next_log_p: Floats


def graph_paths(folder: Path, manifest: Manifest) -> list[Path]:
    """For `Engine.open_ahead`, with those that take longest first."""
    models = manifest.cmlm, manifest.mlm
    parts = ("decoder", "encoder", "head", "embedder")
    return [folder / getattr(files, part) for part in parts for files in models]


class Scorer:
    def __init__(self, folder: Path, manifest: Manifest, engine: Engine) -> None:
        engine.open_ahead(graph_paths(folder, manifest))
        self.tasks, sessions = engine.tasks, engine.sessions
        self.tokenizer = Tokenizer((folder / TOKENIZER).read_text(encoding="utf-8"))
        self.profile = manifest.profile
        self._mlm = Model(folder, manifest.mlm, sessions, self.tasks)
        self._cmlm = Model(folder, manifest.cmlm, sessions, self.tasks)
        self._shares_contexts = (
            manifest.mlm.encoder == manifest.cmlm.encoder and not self.profile.joint_encoding
        )
        self.batching = BATCHING[sessions.device]
        self._recent = RecentScores()

    def score(self, clozes: Sequence[Cloze]) -> Iterator[tuple[TokenScores, PosteriorScores]]:
        """Each cloze's prior and posterior. The work starts now, and any thread may read it."""
        packs = [self._start(pack, with_priors=True) for pack in self._packs(clozes)]
        return (
            (TokenScores(*prior[:-1]), _posterior_scores(posterior))
            for wait in packs
            for prior, posterior in zip(*wait(), strict=True)
        )

    def posteriors(self, clozes: Sequence[Cloze]) -> Iterator[PosteriorScores]:
        packs = [self._start(pack, with_priors=False) for pack in self._packs(clozes)]
        return (_posterior_scores(columns) for wait in packs for columns in wait()[-1])

    def forget(self) -> None:
        """Drop the recent scores and encoded sources, so that the next call does all its work."""
        self._recent.clear()
        self._cmlm.forget()

    def _start(self, pack: Sequence[Cloze], with_priors: bool) -> Callable[[], PackScores]:
        priors = tuple(prior_query(cloze, self.tokenizer) for cloze in pack if with_priors)
        posteriors = tuple(map(self._posterior_query, pack))
        return self._recent.start((priors, posteriors), partial(self._run, priors, posteriors))

    def _run(
        self, priors: Sequence[Query], posteriors: Sequence[Query]
    ) -> list[Future[list[QueryScores]]]:
        sources = self._cmlm.encode_sources(s for query in posteriors for s in query.sources)
        contexts = self._mlm.encode_contexts(priors)
        tasks = [self._mlm.score(priors, contexts)] if priors else []
        if not (priors and self._shares_contexts):
            contexts = self._cmlm.encode_contexts(posteriors)
        return [*tasks, self._cmlm.score(posteriors, contexts | sources)]

    def _posterior_query(self, cloze: Cloze) -> Query:
        return posterior_query(cloze, self.tokenizer, self.profile)

    def _packs(self, clozes: Sequence[Cloze]) -> Iterator[list[Cloze]]:
        pack: list[Cloze] = []
        memory: set[Ids] = set()
        tokens = 0
        may_mix = self.batching.mixes_premises or not self.profile.premise_words
        for cloze in clozes:
            query = self._posterior_query(cloze)
            needs = {query.context, *query.sources}
            length = len(query.target) + (0 if needs <= memory else len(query.prefix))
            is_full = (
                sum(map(len, memory | needs)) > self.batching.memory_tokens
                or tokens + length > self.batching.decoder_tokens
            )
            if pack and (is_full or not (may_mix or cloze.passages == pack[0].passages)):
                yield pack
                pack, memory, tokens = [], set(), 0
            pack.append(cloze)
            memory |= needs
            tokens += length
        if pack:
            yield pack


def _posterior_scores(columns: QueryScores) -> PosteriorScores:
    """The last row is that of the token after the answer."""
    log_p, entropy, top_log_p, top_ids, fit = columns
    answer = log_p[:-1], entropy[:-1], top_log_p[:-1], top_ids[:-1]
    return PosteriorScores(*answer, fit[1:], log_p[1:])
