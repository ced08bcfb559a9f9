"""The claim check beside other checkers' procedures: `python benchmarks/one_pass.py DATA`.

The peers are timed only, so they have untrained weights of the right shape. They run on a quiet
machine, on the same summaries and threads as halluc, which is timed before and after them.
"""

import sys
import warnings
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from time import perf_counter

import halluc  # isort: skip  It turns ONNX Runtime's telemetry off.
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoTokenizer, RobertaConfig, RobertaModel

from halluc.text.sentences import split_sentences
from halluc_export.bart.checkpoint import find_base
from workloads import sample

PAIRS = 8
_CHUNK_WORDS = 400
_LARGE = {
    "hidden_size": 1024,
    "num_hidden_layers": 24,
    "num_attention_heads": 16,
    "intermediate_size": 4096,
}


def encoder(**shape):
    return RobertaModel(RobertaConfig(max_position_embeddings=8192, **shape)).eval()


def on_pytorch(model):
    return torch.inference_mode()(lambda ids: model(torch.tensor([ids])))


def on_int8_onnx(model, threads):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.force_spinning_stop", "1")
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        whole, small = Path(folder, "fp32.onnx"), Path(folder, "int8.onnx")
        ids, axes = (torch.full((1, 9), 5),), {"ids": {1: "tokens"}}
        torch.onnx.export(model, ids, whole, input_names=["ids"], dynamic_axes=axes, dynamo=False)
        quantize_dynamic(whole, small, weight_type=QuantType.QInt8)
        session = onnxruntime.InferenceSession(small, options)
    return lambda ids: session.run(None, {"ids": [ids]})


def whole(document, summary):
    return [f"{document} {summary}"]


def by_sentence_and_chunk(document, summary):
    words = document.split()
    chunks = [" ".join(words[n : n + _CHUNK_WORDS]) for n in range(0, len(words), _CHUNK_WORDS)]
    return [f"{chunk} {span.of(summary)}" for span in split_sentences(summary) for chunk in chunks]


def peer_seconds(run, texts_of, pairs):
    tokenizer = AutoTokenizer.from_pretrained(find_base("facebook/bart-base").folder)
    run([5] * 50)
    started = perf_counter()
    for text in (text for pair in pairs for text in texts_of(*pair)):
        run(tokenizer(text, verbose=False).input_ids)
    return (perf_counter() - started) / len(pairs)


def own_seconds(checks, warm_up, pairs):
    detector = halluc.Detector.load(checks=checks)
    detector.check(*warm_up)
    started = perf_counter()
    list(detector.check_many(pairs))
    return (perf_counter() - started) / len(pairs)


def main(data):
    warm_up, *pairs = sample(data / "llm-summaries-dev.jsonl", PAIRS + 1, seed=1)
    own = {checks: [own_seconds(checks, warm_up, pairs)] for checks in ("claims", "all")}
    # Without the instructions, bf16 is emulated, and would flatter halluc.
    dtype = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
    peers = {
        f"One pass, PyTorch {dtype}": peer_seconds(on_pytorch(encoder().to(dtype)), whole, pairs),
        "One pass, int8 ONNX": peer_seconds(
            on_int8_onnx(encoder(), torch.get_num_threads()), whole, pairs
        ),
    }
    # Timed on one pair, and scaled by its share of the text, since all would take many minutes.
    lengths = [sum(map(len, by_sentence_and_chunk(*pair))) for pair in pairs]
    large = peer_seconds(on_pytorch(encoder(**_LARGE).to(dtype)), by_sentence_and_chunk, pairs[:1])
    peers[f"A large model for each sentence and chunk, {dtype}"] = (
        large * mean(lengths) / lengths[0]
    )
    for checks, times in own.items():
        times.append(own_seconds(checks, warm_up, pairs))
        print(f"halluc, {checks}: {min(times):.2f} to {max(times):.2f} s a summary")
    for name, seconds in peers.items():
        ratios = (f"{seconds / mean(times):.2f}x" for times in own.values())
        print(f"| {name} | {seconds:.2f} s |", " | ".join(ratios), "|")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
