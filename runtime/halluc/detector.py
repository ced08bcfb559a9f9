"""Check a summary against its source."""

import math
import os
from collections.abc import Iterator, Sequence
from itertools import pairwise

from halluc.bundle import Bundle, locate_bundle, read_bundle
from halluc.errors import InputError
from halluc.evidence import find_evidence
from halluc.features import feature_matrix
from halluc.knn import Judgement, Knn
from halluc.manifest import KNN, SPACY
from halluc.observing import NotCheckable, Observation, Observer
from halluc.recognizer import Recognizer
from halluc.result import Entity, Result, Status, Token
from halluc.scoring import Scorer
from halluc.spans import Span
from halluc.suggestions import suggest


class Detector:
    """Load one with `Detector.load()`, and call `check` as often as you like."""

    def __init__(self, bundle: Bundle, device: str, strict: bool, threshold: float | None) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"The threshold is {threshold}. Give a risk between 0 and 1.")
        bundle.verify()
        manifest = bundle.manifest
        self.bundle = bundle
        self.knn = Knn.load(bundle.path(KNN), manifest.weights_id)
        scorer = Scorer(bundle.folder, manifest, device)
        self.observer = Observer(scorer, Recognizer(bundle.path(SPACY)))
        self.device: str = scorer.device.value
        self.strict = strict
        self.threshold = self.knn.design.threshold if threshold is None else threshold

    @classmethod
    def load(
        cls,
        bundle: str | os.PathLike[str] | None = None,
        device: str = "auto",
        *,
        strict: bool = False,
        threshold: float | None = None,
    ) -> "Detector":
        """Open `bundle`, or else $HALLUC_BUNDLE, or else the one in the user's data folder.

        An entity is flagged from a risk of `threshold` up. `strict` also flags plausible
        additions. The attribute `device` tells what "auto" chose.
        """
        return cls(read_bundle(locate_bundle(bundle)), device, strict, threshold)

    def check(self, document: str, summary: str, spans: Sequence[Span] | None = None) -> Result:
        """Judge the summary's names, numbers and dates, or else exactly `spans`."""
        try:
            observations = self.observer.observe(document, summary, spans)
        except NotCheckable as reason:
            return Result(
                status=Status.NOT_CHECKED, reason=str(reason), document=document, summary=summary
            )
        tokenizer = self.observer.scorer.tokenizer
        features = feature_matrix(observations, self.knn.design.features, tokenizer)
        judgements = self.knn.judge(
            features, self.threshold, [seen.overlap for seen in observations]
        )
        judged = zip(observations, judgements, strict=True)
        entities = tuple(self._entity(seen, judgement, summary) for seen, judgement in judged)
        return Result(
            status=Status.CHECKED,
            risk=self.knn.summary_risk(features, [entity.risk for entity in entities]),
            document=document,
            summary=summary,
            entities=entities,
        )

    def _entity(self, seen: Observation, judgement: Judgement, summary: str) -> Entity:
        is_flagged = judgement.label.is_flagged(self.strict)
        return Entity(
            text=seen.given.of(summary),
            start=seen.given.start,
            end=seen.given.end,
            type=seen.span.type,
            label=judgement.label,
            flagged=is_flagged,
            risk=judgement.risk,
            prior=math.exp(seen.prior.total),
            posterior=math.exp(seen.posterior.total),
            log_prior=seen.prior.total,
            log_posterior=seen.posterior.total,
            overlap=seen.overlap,
            tokens=tuple(_tokens(seen)),
            evidence=find_evidence(seen, is_flagged),
            suggestions=suggest(seen, self.observer) if is_flagged else (),
        )


def _tokens(seen: Observation) -> Iterator[Token]:
    """BART's tokens, except that those which split a character are reported as one."""
    spans = [span for cloze in seen.clozes for span in cloze.answer_spans]
    opens = [i == 0 or span.start >= spans[i - 1].end for i, span in enumerate(spans)]
    starts = [index for index, is_first in enumerate(opens) if is_first]
    for start, stop in pairwise([*starts, len(spans)]):
        yield Token(
            text=seen.reading.summary.text[spans[start].start : spans[stop - 1].end],
            prior=math.exp(seen.prior.log_p[start:stop].sum()),
            posterior=math.exp(seen.posterior.log_p[start:stop].sum()),
        )
