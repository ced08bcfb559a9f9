"""The one place that makes ONNX Runtime sessions, and checks which device they really got."""

import os
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from halluc.errors import BundleError, InputError, SetupError, first_line
from halluc.options import Device

_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
_LOG_FATAL_ONLY = 4


class Graph:
    def __init__(self, session: Any) -> None:
        self._session = session

    def __call__(self, **inputs: NDArray[Any]) -> list[NDArray[Any]]:
        return list(self._session.run(None, inputs))


class Sessions:
    """Opens each graph once. The first one settles `auto` as `cpu` or `cuda`."""

    def __init__(self, device: str) -> None:
        if device not in list(Device):
            raise InputError(f"There is no device {device!r}. Choose one of: {', '.join(Device)}.")
        self.device = Device(device)
        self.device.require_runtime()
        import onnxruntime

        self._ort = onnxruntime
        self._graphs: dict[Path, Graph] = {}
        if _CUDA not in onnxruntime.get_available_providers():
            self._settle(
                Device.CPU, "this onnxruntime has no CUDA. Install [gpu] in place of [cpu]"
            )

    def open(self, path: Path) -> Graph:
        if path not in self._graphs:
            session = self._start(path)
            # ONNX Runtime only warns when it cannot start CUDA.
            got = Device.CUDA if _CUDA in session.get_providers() else Device.CPU
            self._settle(got, "no GPU could be started. Check the driver, CUDA and cuDNN")
            self._graphs[path] = Graph(session)
        return self._graphs[path]

    def _settle(self, got: Device, why_not_cuda: str) -> None:
        if self.device is Device.CUDA and got is not Device.CUDA:
            raise SetupError(f"CUDA was asked for, but {why_not_cuda}, or use --device cpu.")
        self.device = got

    def _start(self, path: Path) -> Any:
        self._ort.set_default_logger_severity(_LOG_FATAL_ONLY)
        options = self._ort.SessionOptions()
        options.intra_op_num_threads = _usable_cores()
        # The graphs take turns, and one's idle threads must not spin through another's turn.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        providers = [_CPU] if self.device is Device.CPU else [_CUDA, _CPU]
        try:
            return self._ort.InferenceSession(path, options, providers, enable_fallback=False)
        except Exception as error:  # ONNX Runtime's errors share no base class.
            if self.device is not Device.CPU:
                self._settle(Device.CPU, f"it failed: {first_line(error)}. Check the driver")
                return self._start(path)
            raise BundleError(
                f"ONNX Runtime cannot load {path}: {first_line(error)}. "
                "Upgrade onnxruntime, or run halluc-export again."
            ) from None


def _usable_cores() -> int:
    """0 leaves the choice to ONNX Runtime, which counts physical cores but ignores affinity."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 0
    return 0 if allowed == os.cpu_count() else allowed
