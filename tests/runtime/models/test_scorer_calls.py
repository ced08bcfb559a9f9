"""What the scorer asks of the graphs: their shapes, what it spares them, and their failures."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from halluc.models.bart.clozes import Cloze
from halluc.models.bart.graphs import BATCHING
from halluc.models.bart.scorer import Scorer
from halluc.models.bundle.reader import read_bundle
from halluc.models.devices import Device
from halluc.models.engine import Engine
from halluc.models.sessions import Graph, ScoringError


@pytest.fixture
def load(bundle):
    found = read_bundle(bundle)
    folder, manifest = found.folder, found.manifest
    return lambda: Scorer(folder, manifest, Engine(folder, manifest.precision, "cpu", 2))


@pytest.fixture
def watch(monkeypatch):
    """Shows a function the inputs of each call of a graph, before the call."""
    run = Graph.__call__

    def install(see):
        monkeypatch.setattr(Graph, "__call__", lambda g, **inputs: see(inputs) or run(g, **inputs))

    return install


def cloze(answer, before=100, source=50):
    """By default it fills a CPU's pack alone."""
    passage = tuple(range(10, 10 + source))
    return Cloze(tuple(range(100, 100 + before)), (answer,), (answer + 200,), (passage,), ())


def totals(scores):
    return [(prior.total, posterior.total) for prior, posterior in scores]


def cuda_would_fail(queries, keys):
    """ONNX Runtime's multihead_attention.cc chooses the kernel, and kernel_forward.h checks."""
    return queries % 16 == 0 and max(queries, keys) >= 256 and keys % 4 != 0


def test_cuda_gets_only_shapes_that_its_attention_takes(load, watch, monkeypatch):
    shapes = []
    watch(lambda inputs: shapes.extend(v.shape[1:] for k, v in inputs.items() if "mask" in k))
    clozes = [cloze(20, before, source) for before in range(58, 66) for source in range(245, 249)]

    def score_each():
        scorer = load()
        shapes.clear()
        return [sum(both) for one in clozes for both in totals(scorer.score([one]))]

    unpadded = score_each()
    assert any(cuda_would_fail(*shape) for shape in shapes)
    monkeypatch.setitem(BATCHING, Device.CPU, BATCHING[Device.CUDA])
    assert score_each() == pytest.approx(unpadded, abs=0.05)
    assert not any(cuda_would_fail(*shape) for shape in shapes)
    assert any(queries == keys for queries, keys in shapes)


def test_an_edit_in_one_sentence_leaves_the_others_scored(load, watch):
    scorer, targets = load(), []
    others = [cloze(21, before=9, source=51), cloze(22, before=9, source=52)]
    totals(scorer.score([cloze(20, before=9), *others]))
    watch(lambda inputs: targets.extend(inputs.get("targets", ())))
    totals(scorer.score([cloze(20, before=10), *others]))
    assert {20, 21, 22} & set(targets) == {20}


def test_only_a_changed_pack_is_scored_again_and_to_the_same_result(load, watch):
    scorer, targets = load(), []
    first, edited = [cloze(20), cloze(21), cloze(22)], [cloze(20), cloze(30), cloze(22)]
    fresh = totals(load().score(edited))
    totals(scorer.score(first))
    watch(lambda inputs: targets.extend(inputs.get("targets", ())[:1]))
    assert totals(scorer.score(edited)) == fresh
    assert targets == [30, 30]
    scorer.forget()
    assert totals(scorer.score(edited)) == fresh
    assert sorted(targets[2:]) == [20, 20, 22, 22, 30, 30]


def test_scores_never_depend_on_what_was_scored_before(load):
    small = [cloze(answer, before=answer) for answer in range(20, 25)]
    scorer = load()
    totals(scorer.score(small))
    list(scorer.posteriors(small[1:]))
    assert totals(scorer.score(small[1:])) == totals(load().score(small[1:]))


def test_a_failed_call_costs_only_its_own_scores_and_is_not_remembered(load, watch):
    scorer, expected = load(), totals(load().score([cloze(20), cloze(21)]))

    def fail_on_the_first(inputs):
        if 20 in inputs.get("targets", ()):
            raise ScoringError("No memory.")

    watch(fail_on_the_first)
    failing, other = scorer.score([cloze(20)]), scorer.score([cloze(21)])
    with pytest.raises(ScoringError):
        next(failing)
    assert totals(other) == expected[1:]
    watch(lambda inputs: None)
    assert totals(scorer.score([cloze(20)])) == expected[:1]


def test_a_shared_source_that_fails_once_does_not_fail_all_who_wait_for_it(load, watch):
    scorer, expected = load(), totals(load().score([cloze(20), cloze(21)]))
    both_wait, failures = threading.Event(), [ScoringError("No memory.")]

    def fail_on_the_source(inputs):
        if 10 in inputs.get("ids", ()) and failures:
            both_wait.wait(30)
            raise failures.pop()

    watch(fail_on_the_source)
    waiting = [scorer.score([cloze(20)]), scorer.score([cloze(21)])]
    both_wait.set()
    assert ([totals(one)[0] for one in waiting], failures) == (expected, [])


def test_scores_may_be_started_and_read_on_any_thread(load):
    scorer, clozes = load(), [cloze(20 + n % 5, source=20 + n % 30) for n in range(90)]
    with ThreadPoolExecutor(8) as pool:
        started = list(pool.map(lambda one: scorer.score([one]), clozes))
        found = [both for read in pool.map(totals, started) for both in read]
    assert found == totals(load().score(clozes))
