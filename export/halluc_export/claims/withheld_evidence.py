"""Make a right claim wrong by taking its evidence away, so that the error reads naturally."""

import random
import re

from halluc.text.premises.index import SHORT_WORDS, PremiseIndex
from halluc.text.premises.terms import content_roots, keys_of
from halluc.text.spans import Span
from halluc_export.claims.examples import ClaimExample, LabelledClaim, index_of

# One lost word may have a synonym elsewhere. With most of them lost, the error is too plain.
_FEWEST_LOST, _MOST_LOST_SHARE = 2, 0.45
_TELLING_SNIPPETS = 3


def without_evidence(claim: LabelledClaim, rng: random.Random) -> ClaimExample | None:
    """None unless some sentence is the only source of a part of the claim."""
    index = index_of(claim.sources)
    roots, new = content_roots(keys_of(claim.text)), set(index.new_roots(claim.text))
    telling = index.premise(claim.text, claim.context, SHORT_WORDS).snippets[:_TELLING_SNIPPETS]
    for withheld in rng.sample(telling, len(telling)):
        rest = " ".join(s.lead + s.text for s in index.snippets if s is not withheld)
        lost = set(roots) - new - set(content_roots(keys_of(rest)))
        if _FEWEST_LOST <= len(lost) <= _MOST_LOST_SHARE * len(roots):
            words = re.finditer(r"\S+", claim.text)
            faults = [Span(*w.span()) for w in words if lost & {*content_roots(keys_of(w[0]))}]
            premise = PremiseIndex([rest]).premise(claim.text, claim.context, SHORT_WORDS)
            return ClaimExample(premise.text, claim.text, True, tuple(faults))
    return None
