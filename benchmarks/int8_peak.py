"""The most 8-bit operations a second that ONNX Runtime reaches here, in one large product."""

from time import perf_counter

import numpy as np
from onnx import TensorProto, helper, numpy_helper

import halluc  # noqa: F401  # Turns ONNX Runtime's telemetry off.

_ROWS, _INNER, _COLUMNS = 1024, 768, 3072
_WIDTH, _LAYERS, _VOCABULARY = 768, 6, 50_265


def peak_operations(threads):
    import onnxruntime

    weight = numpy_helper.from_array(np.ones((_INNER, _COLUMNS), np.int8), "weight")
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["values", "weight"], ["product"])],
        "peak",
        [helper.make_tensor_value_info("values", TensorProto.UINT8, None)],
        [helper.make_tensor_value_info("product", TensorProto.INT32, None)],
        [weight],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=10)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(
        model.SerializeToString(), options, ["CPUExecutionProvider"]
    )
    values, times = np.ones((_ROWS, _INNER), np.uint8), []
    for _ in range(100):
        started = perf_counter()
        session.run(None, {"values": values})
        times.append(perf_counter() - started)
    return 2 * _ROWS * _INNER * _COLUMNS / min(times)


def operations(tokens):
    """In BART-base's matrices, for the tokens that `through_detector.py` counted."""
    squares = 12 * tokens["encoded"] + 14 * tokens["decoded"] + 2 * tokens["memory"]
    return 2 * (squares * _LAYERS * _WIDTH**2 + tokens["scored"] * _WIDTH * _VOCABULARY)
