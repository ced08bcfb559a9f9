"""The PyTorch side of halluc: training, ONNX conversion, quantization and bundle writing."""

import halluc  # noqa: F401  Turns ONNX Runtime's telemetry off before optimum imports it.
