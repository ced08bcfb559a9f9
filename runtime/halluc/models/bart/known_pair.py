"""An invented pair. Export checks the graphs on it, and `halluc doctor` scores it again."""

from halluc.models.bart.clozes import Cloze, ClozeMaker
from halluc.models.bart.passages import passages_of
from halluc.models.bart.scorer import Scorer
from halluc.text.spans import Span

SOURCE = (
    "The ferry between Oban and Mull was cancelled on Friday after an engine fault. The operator "
    "said that 340 passengers would be refunded, at a cost of £12,000. "
) + " ".join(f"Sailing number {number} is expected to run as planned." for number in range(40))
SUMMARY = (
    "An engine fault stopped the ferry from Oban to Mull on Friday. About 340 passengers in "
    "Scotland will share £12,000. Repairs in Glasgow should end by March 2031."
)
_ENTITIES = ("Oban", "Mull", "Friday", "340", "Scotland", "£12,000", "Glasgow", "March 2031")


def known_clozes(scorer: Scorer) -> list[Cloze]:
    tokenizer, profile = scorer.tokenizer, scorer.profile
    maker = ClozeMaker(passages_of(SOURCE, tokenizer, profile), SUMMARY, tokenizer, profile)
    spans = [Span(SUMMARY.index(e), SUMMARY.index(e) + len(e)) for e in _ENTITIES]
    return [cloze for span in spans for cloze in maker.clozes(span)]


def known_scores(scorer: Scorer) -> tuple[float, ...]:
    """Each entity's log-prior and log-posterior."""
    return tuple(round(s.total, 4) for both in scorer.score(known_clozes(scorer)) for s in both)
