"""The data behind the shipped claim adapter: how much of each set, and what is held out."""

import random
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from halluc.files.checksums import text_sha256
from halluc.files.rows.pairs import Pair
from halluc.files.rows.reader import read_rows
from halluc.jobs.evaluation.gold_labels import faults_in
from halluc.text.documents import Document
from halluc.text.premises.terms import keys_of
from halluc.text.sentences import split_sentences
from halluc_export.claims.examples import ClaimExample, as_example, labelled_claims
from halluc_export.claims.made_errors import as_answer, spoil
from halluc_export.claims.made_tables import made_table
from halluc_export.claims.withheld_evidence import without_evidence
from halluc_export.shipping.written import written_pairs

# The most wrong and right claims from each set, in one round.
QUOTAS = {
    "llm-summaries-dev.jsonl": (140, 1000),
    "claims/rag_answers_dev.jsonl.gz": (100, 250),
    "claims/ragtruth_train_qa.jsonl.gz": (800, 900),
    "claims/rag_records_dev.jsonl.gz": (280, 500),
    "claims/summedits_dev.jsonl.gz": (650, 700),
    "claims/bump.jsonl.gz": (250, 200),
    "claims/defacto.jsonl.gz": (450, 450),
    "claims/diasumfact.jsonl.gz": (170, 280),
    "claims/factcg.jsonl.gz": (300, 300),
    "claims/wice.jsonl.gz": (50, 100),
    "claims/wice_tokens.jsonl.gz": (100, 0),
    "claims/lfqa.jsonl.gz": (100, 130),
    "claims/aggrefact_cliff.jsonl.gz": (40, 50),
    "claims/begin_wow.jsonl.gz": (70, 70),
}
# The claims' risk is fitted on the held-out documents of these.
CALIBRATED_ON = (
    "llm-summaries-dev.jsonl",
    "claims/summedits_dev.jsonl.gz",
    "claims/rag_answers_dev.jsonl.gz",
    "claims/rag_records_dev.jsonl.gz",
)
_WITHHELD = {"llm-summaries-dev.jsonl": 330, "claims/summedits_dev.jsonl.gz": 80}
_MADE_ERRORS, _MADE_ANSWERS, _MADE_TABLES = 600, 130, 200
# SummEdits marks every edited word. More edits than this of the vaguest kind are mostly rewording.
_MOST_VAGUE_EDITS = 2
_HELD_OUT_TENTHS = 3
# A right claim with this share of its three-word runs in the premise teaches little.
_COPIED_SHARE, _COPIES_KEPT = 0.7, 0.3


def read_set(data: Path, name: str) -> list[Pair]:
    """Some sets keep the question at the head of the document, where it would be evidence."""
    pairs = []
    for row in read_rows(data / name, labelled=True):
        if isinstance(row, Pair):
            if asked := re.match(r"Question: (.*)\n+", row.document):
                source = Document(row.document[asked.end() :])
                row = replace(row, question=asked[1], sources=(source,))
            pairs.append(row)
    return pairs


def is_held_out(pair: Pair) -> bool:
    """By the document's first words, so that sets which share a document agree."""
    opening = re.sub(r"[^a-z]", "", pair.document[:2000].lower()).removeprefix("cnn")[:80]
    return int(text_sha256(opening), 16) % 10 < _HELD_OUT_TENTHS


def held_out_rows(data: Path, name: str) -> list[Pair]:
    return list(filter(is_held_out, read_set(data, name)))


def shipped_examples(data: Path, seed: int, seen: Collection[str] = ()) -> list[ClaimExample]:
    """One round's draw. Claims that an earlier round has `seen` come last."""
    rng, examples = random.Random(seed), list[ClaimExample]()
    for name, (most_wrong, most_right) in QUOTAS.items():
        pairs = (p for p in read_set(data, name) if not is_held_out(p) and _is_plain(p))
        claims = labelled_claims(pairs)
        claims = sorted(rng.sample(claims, len(claims)), key=lambda claim: claim.text in seen)
        wrong, right = ([c for c in claims if c.is_wrong == kind] for kind in (True, False))
        examples += (as_example(claim, rng) for claim in wrong[:most_wrong])
        drawn = (as_example(claim, rng) for claim in right)
        examples += islice((e for e in drawn if _is_worth_a_step(e, rng)), most_right)
        withheld = filter(None, (without_evidence(claim, rng) for claim in right))
        examples += islice(withheld, _WITHHELD.get(name, 0))
    made = made_examples([e for e in examples if not e.is_wrong], rng)
    return examples + made + written_examples(rng)


def written_examples(rng: random.Random) -> list[ClaimExample]:
    claims = labelled_claims(pair for pair in written_pairs() if not is_held_out(pair))
    return [as_example(claim, rng) for claim in claims]


def _is_plain(pair: Pair) -> bool:
    """False for a row of SummEdits whose edits do not show which sentence is wrong."""
    if not pair.errors or not str(pair.columns.get("set")).startswith("summedits"):
        return True
    kind, edits = pair.columns.get("kind"), pair.errors
    edited = [s for s in split_sentences(pair.summary) if faults_in(s, pair.summary, edits)]
    is_vague = kind == "entity_modification" and len(edits) > _MOST_VAGUE_EDITS
    return bool(kind) and len(edited) == 1 and not is_vague


def made_examples(right: Sequence[ClaimExample], rng: random.Random) -> list[ClaimExample]:
    short = [example for example in right if len(example.text) < 160]

    def answer(example: ClaimExample, rng: random.Random) -> ClaimExample | None:
        return as_answer(example if rng.random() < 0.3 else spoil(example, rng) or example, rng)

    return [
        *islice(_made(spoil, right, rng), _MADE_ERRORS),
        *islice(_made(answer, short, rng), _MADE_ANSWERS),
        *(made_table(rng) for _ in range(_MADE_TABLES)),
    ]


def _made(
    make: Callable[[ClaimExample, random.Random], ClaimExample | None],
    right: Sequence[ClaimExample],
    rng: random.Random,
) -> Iterator[ClaimExample]:
    return (made for example in rng.sample(right, len(right)) if (made := make(example, rng)))


def _is_worth_a_step(example: ClaimExample, rng: random.Random) -> bool:
    claim, premise = (
        set(zip(keys, keys[1:], keys[2:], strict=False))
        for keys in map(keys_of, (example.text, example.premise))
    )
    return len(claim & premise) < _COPIED_SHARE * len(claim) or rng.random() < _COPIES_KEPT
