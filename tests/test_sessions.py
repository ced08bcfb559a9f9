import onnxruntime
import pytest

from halluc import Detector
from halluc.errors import InputError, SetupError


@pytest.fixture
def gpu_wheel_without_a_gpu(monkeypatch):
    """CUDA is on offer, yet each session starts on the CPU."""
    start = onnxruntime.InferenceSession
    monkeypatch.setattr(
        onnxruntime,
        "get_available_providers",
        lambda: ["CUDAExecutionProvider", "CPUExecutionProvider"],
    )
    monkeypatch.setattr(
        onnxruntime,
        "InferenceSession",
        lambda path, options, _, **__: start(path, options, ["CPUExecutionProvider"]),
    )


def test_a_silent_fall_to_the_cpu_is_an_error_only_if_cuda_was_asked_for(
    bundle, gpu_wheel_without_a_gpu
):
    assert Detector.load(bundle, "auto").device == "cpu"
    with pytest.raises(SetupError, match="no GPU could be started"):
        Detector.load(bundle, "cuda")


def test_an_unknown_device(bundle):
    with pytest.raises(InputError, match="auto, cpu, cuda"):
        Detector.load(bundle, "tpu")
