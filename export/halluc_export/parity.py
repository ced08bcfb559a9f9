"""Compare the graphs with PyTorch on sample text."""

import numpy as np
import torch

from halluc.clozes import ClozeMaker, Query, posterior_query, prior_query
from halluc.errors import HallucError
from halluc.manifest import Precision
from halluc.packing import pack_queries
from halluc.passages import Passages
from halluc.scoring import Floats, Scorer
from halluc.spans import Span
from halluc_export.network import Network
from halluc_export.objective import TargetLogProbabilities

_SOURCE = (
    "The ferry between Oban and Mull was cancelled on Friday after an engine fault. The operator "
    "said that 340 passengers would be refunded, at a cost of £12,000. "
) + " ".join(f"Sailing number {number} is expected to run as planned." for number in range(40))
_SUMMARY = (
    "An engine fault stopped the ferry from Oban to Mull on Friday. About 340 passengers in "
    "Scotland will share £12,000. Repairs in Glasgow should end by March 2031."
)
_ENTITIES = ("Oban", "Mull", "Friday", "340", "Scotland", "£12,000", "Glasgow", "March 2031")

# The mean and the largest difference allowed in a token's log-probability.
_TOLERANCES = {Precision.FP32: (0.002, 0.01), Precision.INT8: (0.2, 1.0)}


class ParityError(HallucError):
    """The graphs do not compute what PyTorch does."""


def check_parity(scorer: Scorer, mlm: Network, cmlm: Network, precision: Precision) -> float:
    """Returns the largest difference in a token's log-probability."""
    tokenizer, profile = scorer.tokenizer, scorer.profile
    maker = ClozeMaker(Passages(_SOURCE, tokenizer, profile), _SUMMARY, tokenizer, profile)
    spans = [Span(_SUMMARY.index(e), _SUMMARY.index(e) + len(e)) for e in _ENTITIES]
    clozes = [cloze for span in spans for cloze in maker.clozes(span)]
    priors, posteriors = zip(*scorer.score(clozes), strict=True)
    mean_allowed, most_allowed = _TOLERANCES[precision]
    largest = 0.0
    for name, network, queries, scores in (
        ("mlm", mlm, [prior_query(c, tokenizer) for c in clozes], priors),
        ("cmlm", cmlm, [posterior_query(c, tokenizer, profile) for c in clozes], posteriors),
    ):
        errors = np.abs(np.concatenate([s.log_p for s in scores]) - _reference(network, queries))
        if not (errors.mean() <= mean_allowed and errors.max() <= most_allowed):
            raise ParityError(
                f"The {name} graphs disagree with PyTorch, by {errors.mean():.3f} on average and "
                f"up to {errors.max():.3f} in log-probability. Nothing was changed. "
                "Try --precision fp32, or another version of onnxruntime."
            )
        largest = max(largest, float(errors.max()))
    return largest


@torch.no_grad()
def _reference(network: Network, queries: list[Query]) -> Floats:
    model = TargetLogProbabilities(network)
    return np.concatenate([model([pack_queries([query])]).numpy() for query in queries])
