"""The one place that makes ONNX Runtime sessions, and settles the device that they run on."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from cachetools import cached
from numpy.typing import NDArray

from halluc.errors import BundleError, HallucError, InputError, SetupError, first_line
from halluc.models.bundle.manifest import PROBE_WIDTH, Precision
from halluc.models.cuda import CUDA, CUDA_PROVIDER, cause_of, why_cuda_fails
from halluc.models.devices import Device

_CPU = "CPUExecutionProvider"
_LOG_FATAL_ONLY = 4
# On a CPU this operator is ten times slower than the two that it replaces.
_SLOW_FUSIONS = ["SkipLayerNormFusion"]


class ScoringError(HallucError):
    """One call of a graph failed, as when memory runs out. Later calls may succeed."""


class OnDevice(Protocol):
    """A tensor in the memory of the device that computed it."""

    def shape(self) -> list[int]: ...

    def numpy(self) -> NDArray[Any]: ...


class Graph:
    def __init__(self, session: Any, device: Device) -> None:
        self._session, self._device = session, device.value
        self._outputs = [output.name for output in session.get_outputs()]

    def __call__(self, **inputs: NDArray[Any] | OnDevice) -> list[OnDevice]:
        try:
            return self._run(inputs)
        except Exception as error:  # ONNX Runtime's errors share no base class.
            raise ScoringError(
                f"A model failed on this text: {cause_of(error)}. "
                "Check the free memory, and try it again."
            ) from error

    def _run(self, inputs: dict[str, NDArray[Any] | OnDevice]) -> list[OnDevice]:
        binding = self._session.io_binding()
        for name, value in inputs.items():
            if isinstance(value, np.ndarray):
                binding.bind_cpu_input(name, value)
            else:
                binding.bind_ortvalue_input(name, value)
        for name in self._outputs:
            binding.bind_output(name, self._device)
        self._session.run_with_iobinding(binding)
        # The outputs keep the binding alive, and with it the inputs.
        binding.clear_binding_inputs()
        return list(binding.get_outputs())


class Sessions:
    """Settles `auto` as `cpu` or `cuda`, and opens each graph once, from any thread."""

    def __init__(self, device: str, precision: Precision, probe: Path) -> None:
        if device not in list(Device):
            raise InputError(f"There is no device {device!r}. Choose one of: {', '.join(Device)}.")
        Device(device).require_runtime()
        import onnxruntime

        onnxruntime.set_default_logger_severity(_LOG_FATAL_ONLY)
        _share_one_arena(onnxruntime)
        # None on a GPU, and where the CPU was asked for.
        self.why_not_cuda = None if device == Device.CPU else _why_not_cuda(precision, probe)
        if self.why_not_cuda and device == Device.CUDA:
            raise SetupError(
                f"CUDA was asked for, but {self.why_not_cuda}. Mend that, or set the device to cpu."
            )
        self.device = Device.CPU if self.why_not_cuda or device == Device.CPU else Device.CUDA
        self.overflows = precision is Precision.INT8 and _overflows(
            _open(self.device, False, probe)
        )
        # Different graphs open side by side. A second caller for the same one waits for it.
        self.open: Callable[[Path], Graph] = cached({}, condition=threading.Condition())(
            partial(_open, self.device, self.overflows)
        )


def _open(device: Device, overflows: bool, path: Path) -> Graph:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # The calls run side by side instead.
    options.intra_op_num_threads = 1
    options.add_session_config_entry("session.use_env_allocators", "1")
    # A pattern is kept for every shape seen, and nearly every call has a new shape.
    options.enable_mem_pattern = False
    # In the written order, or the keys and values of all layers are made first and held.
    options.execution_order = onnxruntime.ExecutionOrder.PRIORITY_BASED
    options.add_session_config_entry("session.x64quantprecision", str(int(overflows)))
    providers = [CUDA_PROVIDER, _CPU] if device is Device.CUDA else [_CPU]
    try:
        session = onnxruntime.InferenceSession(
            path, options, providers, enable_fallback=False, disabled_optimizers=_SLOW_FUSIONS
        )
    except Exception as error:  # ONNX Runtime's errors share no base class.
        if device is Device.CUDA:
            raise SetupError(
                f"The GPU cannot load {path}: {cause_of(error)}. "
                "Free its memory, or set the device to cpu."
            ) from None
        raise BundleError(
            f"ONNX Runtime cannot load {path}: {first_line(error)}. "
            "Upgrade onnxruntime, or run halluc-export again."
        ) from None
    return Graph(session, device)


def _why_not_cuda(precision: Precision, probe: Path) -> str | None:
    if not offers_cuda():
        return "this onnxruntime has no CUDA, which needs the [gpu] extra in place of [cpu]"
    if precision is Precision.INT8:
        # ONNX Runtime would run the products on the CPU, and not say so.
        return "this bundle is for CPUs, and halluc-export --precision gpu makes one for GPUs"
    return why_cuda_fails(probe)


def _overflows(probe: Graph) -> bool:
    """Without VNNI, products of large signed weights saturate. Unsigned ones are slower."""
    [product] = probe(values=np.repeat(np.array([[1], [255]], np.uint8), PROBE_WIDTH, axis=1))
    small, large = product.numpy()
    return bool((large != 255 * small).any())


@cache
def _share_one_arena(ort: Any) -> None:
    """Each graph would otherwise keep working memory of its own, and double it as it grows."""
    memory = ort.OrtMemoryInfo(
        "Cpu", ort.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, ort.OrtMemType.DEFAULT
    )
    # It fails if the host program has registered one, which then serves.
    with suppress(RuntimeError):
        ort.create_and_register_allocator(
            memory, ort.OrtArenaCfg({"max_power_of_two_extend_bytes": 2**22})
        )


def offers_cuda() -> bool:
    """Whether the installed wheel has CUDA. The machine may still have no GPU."""
    import onnxruntime

    return CUDA in onnxruntime.get_available_providers()
