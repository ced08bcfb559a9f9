"""A clear claim leaves the model early."""

import pytest

from halluc import Detector
from halluc.models.entailment import model
from halluc.models.entailment.known_claims import KNOWN_CLAIMS
from halluc.models.sessions import Graph


@pytest.mark.parametrize(("clear", "stages"), [(50.0, 1), (-50.0, 3)])
def test_no_stage_runs_after_one_that_clears_the_claim(bundle, monkeypatch, clear, stages):
    reader = Detector.load(bundle, checks="claims").claim_model
    every = list(reader.by_stage(*KNOWN_CLAIMS[0]))
    run, calls = Graph.__call__, []
    monkeypatch.setattr(Graph, "__call__", lambda g, **given: calls.append(g) or run(g, **given))
    monkeypatch.setattr(model, "_CLEAR", clear)
    assert reader.read(*KNOWN_CLAIMS[0]).result() == every[stages - 1]
    assert len(calls) == stages


def test_an_untuned_model_lets_no_claim_leave_early(bundle):
    reader = Detector.load(bundle, checks="claims").claim_model
    for claim in KNOWN_CLAIMS:
        assert reader.read(*claim).result() == list(reader.by_stage(*claim))[-1]
