"""What a rule settles about an entity, whatever the models say."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from halluc.claims.hypotheses import Hypothesis
from halluc.entities.figures.findings import examine
from halluc.text.premises.index import LONG_WORDS, index_of
from halluc.text.premises.snippets import Snippet
from halluc.text.prepared_pair import PreparedPair
from halluc.text.spans import Span

# Stretches of the summary that the glossary clears, each with the sources' name for it.
Vouched = Sequence[tuple[Span, str | None]]


@dataclass(frozen=True)
class Ruling:
    is_wrong: bool
    reason: str
    evidence: tuple[Snippet, ...] = ()
    correction: str | None = None
    # A sentence for the claim model's premise.
    hint: str | None = None


def rule_on_figures(
    pair: PreparedPair, hypothesis: Hypothesis, figures: Sequence[Span]
) -> dict[Span, Ruling]:
    whole = hypothesis.span
    own = [span for span in figures if whole.start <= span.start and span.end <= whole.end]
    if not own:
        return {}
    premise = index_of(pair.sources).premise(hypothesis.text, hypothesis.context, LONG_WORDS)
    findings = examine(
        whole.of(pair.summary.text),
        [replace(s, start=s.start - whole.start, end=s.end - whole.start) for s in own],
        [snippet.text for snippet in premise.snippets],
    )
    return {
        span: Ruling(
            found.is_wrong,
            found.reason,
            tuple(premise.snippets[number] for number in found.evidence),
            found.correction,
            found.statement,
        )
        for span, found in zip(own, findings, strict=True)
        if found
    }


def rule_by_glossary(vouched: Vouched, entities: Sequence[Span]) -> dict[Span, Ruling]:
    return {
        entity: Ruling(False, f"Your glossary has it{f' as {alias}' if alias else ''}.")
        for term, alias in vouched
        for entity in entities
        if term.start <= entity.start and entity.end <= term.end
    }


def informed(hypothesis: Hypothesis, rulings: dict[Span, Ruling], vouched: Vouched) -> Hypothesis:
    """With the sources' own names for things, and the working of any sum."""
    own = hypothesis.span
    hints = [ruling.hint for span, ruling in rulings.items() if ruling.hint and span.touches(own)]
    aliases = [(term, alias) for term, alias in vouched if alias and term.touches(own)]
    return replace(hypothesis.edited(aliases), hints="".join(f" {hint}" for hint in hints))
