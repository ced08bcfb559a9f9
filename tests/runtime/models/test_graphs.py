"""The quantized graphs, the GPU's way of batching, and CUDA itself where there is one."""

import onnx
import pytest
import torch

import tiny
import tiny_models
from halluc import Detector
from halluc.models.bart import graphs
from halluc.models.bundle.reader import read_bundle
from halluc.models.devices import Device

PAIRS = [(row["document"] * (1 + n % 40), row["summary"]) for n, row in enumerate(tiny.pair_rows())]
# Each is listed for CUDAExecutionProvider in ONNX Runtime's docs/OperatorKernels.md.
CUDA_OPERATORS = {
    *("Add", "Cast", "Concat", "Div", "Erf", "Exp", "Flatten", "Gather", "GatherElements", "Gelu"),
    *("Gemm", "Identity", "LayerNormalization", "LogSoftmax", "MatMulNBits", "Mul", "Neg"),
    *("MultiHeadAttention", "ReduceSum", "Reshape", "Shape", "Slice", "Squeeze", "Sub", "TopK"),
    *(
        "Unsqueeze",
        "Clip",
        "MatMul",
        "Range",
        "ReduceLogSumExp",
        "Transpose",
        "ReduceMax",
        "ReduceMean",
    ),
}


@pytest.fixture(scope="module")
def on_cuda(gpu_bundle):
    """Skips unless a GPU really starts. The wheel alone installs on any machine."""
    detector = Detector.load(gpu_bundle, "auto")
    if reason := detector.engine.sessions.why_not_cuda:
        pytest.skip(reason)
    return detector


def log_probabilities(detector):
    entities = (e for result in detector.check_many(PAIRS) for e in result.entities)
    return [log_p for e in entities for log_p in (e.log_prior, e.log_posterior)]


@pytest.fixture(scope="module")
def exact(fp32_bundle):
    return log_probabilities(Detector.load(fp32_bundle, "cpu"))


@pytest.mark.parametrize("name", ["bundle", "gpu_bundle"])
def test_quantized_graphs_follow_fp32_on_a_cpu(request, name, exact):
    found = log_probabilities(Detector.load(request.getfixturevalue(name), "cpu"))
    assert found == pytest.approx(exact, abs=0.4)


def test_no_pair_of_weights_can_overflow_a_cpu_without_vnni(bundle):
    paths = read_bundle(bundle).folder.glob("*.onnx")
    tensors = (tensor for path in paths for tensor in onnx.load(path).graph.initializer)
    matrices = [onnx.numpy_helper.to_array(t) for t in tensors if t.data_type == t.INT8]
    assert max(abs(matrix).max() for matrix in matrices) == 127
    assert max(abs(matrix[::2].astype(int) + matrix[1::2]).max() for matrix in matrices) == 128


def test_a_gpu_bundle_has_only_operators_that_cuda_runs(gpu_bundle):
    paths = (p for p in read_bundle(gpu_bundle).folder.glob("*.onnx") if p.name != "probe.onnx")
    nodes = [n for path in paths for n in onnx.load(path, load_external_data=False).graph.node]
    assert {node.op_type for node in nodes} - CUDA_OPERATORS == {"Constant"}


def test_a_gpus_larger_packs_change_no_probability(fp32_bundle, exact, monkeypatch):
    monkeypatch.setitem(graphs.BATCHING, Device.CPU, graphs.BATCHING[Device.CUDA])
    assert log_probabilities(Detector.load(fp32_bundle, "cpu")) == pytest.approx(exact, abs=1e-3)


def test_cuda_follows_fp32(on_cuda, exact):
    assert log_probabilities(on_cuda) == pytest.approx(exact, abs=0.4)


def test_on_cuda_batch_mates_have_no_effect(on_cuda):
    for pair, together in zip(PAIRS, on_cuda.check_many(PAIRS), strict=True):
        for one, other in zip(on_cuda.check(*pair).entities, together.entities, strict=True):
            assert one.label == other.label
            assert one.log_posterior == pytest.approx(other.log_posterior, abs=0.01)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_training_runs_on_the_gpu(kit, tmp_path):
    done = tiny_models.export(*kit.arguments(tmp_path / "b"))
    assert (done.exit_code, "x cuda" in done.stderr) == (0, True)
