"""The paper's procedure on other engines: `python peers.py ENGINE SIZE JOB.json CACHE THREADS`.

For each entity, one pass gives the prior, and one over the masked summary and the source gives the
posterior. The peers get every help: a pair's entities come ready found and go in one batch, the
source is cut at 1,024 tokens, and decoding stops at the entity's end.
"""

import json
import sys
from pathlib import Path
from time import perf_counter

import torch
from transformers import AutoTokenizer, BartForConditionalGeneration

from halluc_export.bart.checkpoint import find_base

SIZES = {"base": "facebook/bart-base", "large": "facebook/bart-large-cnn"}
_WINDOW = 1024


def on_model(model, tokenizer):
    def score(inputs, targets):
        encoded = tokenizer.pad({"input_ids": inputs}, return_tensors="pt")
        wanted = tokenizer.pad({"input_ids": targets}, return_tensors="pt").input_ids
        shifted = torch.cat(
            [torch.full_like(wanted[:, :1], tokenizer.eos_token_id), wanted[:, :-1]], 1
        )
        with torch.inference_mode():
            logits = model(**encoded, decoder_input_ids=shifted, use_cache=False).logits
            return logits.float().log_softmax(-1).gather(-1, wanted[..., None])

    return score


def pytorch(dtype):
    def load(folder, tokenizer, cache, threads):
        return on_model(
            BartForConditionalGeneration.from_pretrained(folder, dtype=dtype), tokenizer
        )

    return load


def optimum_int8(folder, tokenizer, cache, threads):
    import onnxruntime
    from optimum.onnxruntime import AutoQuantizationConfig, ORTModelForSeq2SeqLM, ORTQuantizer

    graphs = ("encoder_model", "decoder_model")
    if not (cache / f"{graphs[-1]}_quantized.onnx").exists():
        ORTModelForSeq2SeqLM.from_pretrained(folder, export=True, use_cache=False).save_pretrained(
            cache
        )
        config = AutoQuantizationConfig.avx512_vnni(is_static=False, per_channel=True)
        for graph in graphs:
            ORTQuantizer.from_pretrained(cache, f"{graph}.onnx").quantize(config, cache)
            (cache / f"{graph}.onnx").unlink()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # PyTorch only pads and takes the softmax here, and its idle threads would slow the engine.
    torch.set_num_threads(1)
    encoder, decoder = (f"{graph}_quantized.onnx" for graph in graphs)
    model = ORTModelForSeq2SeqLM.from_pretrained(
        cache,
        use_cache=False,
        session_options=options,
        encoder_file_name=encoder,
        decoder_file_name=decoder,
    )
    return on_model(model, tokenizer)


def ctranslate2_int8(folder, tokenizer, cache, threads):
    import ctranslate2

    if not (cache / "model.bin").exists():
        ctranslate2.converters.TransformersConverter(str(folder)).convert(
            str(cache), quantization="int8", force=True
        )
    translator = ctranslate2.Translator(str(cache), compute_type="int8", intra_threads=threads)

    def score(inputs, targets):
        tokens = (
            [tokenizer.convert_ids_to_tokens(ids) for ids in side] for side in (inputs, targets)
        )
        return translator.score_batch(*tokens, max_input_length=0)

    return score


ENGINES = {
    "PyTorch fp32": pytorch(torch.float32),
    "PyTorch bf16": pytorch(torch.bfloat16),
    "optimum's int8 ONNX": optimum_int8,
    "CTranslate2 int8": ctranslate2_int8,
}


def check(score, tokenizer, document, summary, spans):
    def ids(text):
        return tokenizer(text, add_special_tokens=False, verbose=False).input_ids

    bos, eos, source = tokenizer.bos_token_id, tokenizer.eos_token_id, ids(document)
    # bart-large-cnn has no <mask> row, and any token takes as long.
    gap = tokenizer.unk_token_id
    masked = [
        [bos, *ids(summary[:start].rstrip()), gap, *ids(summary[end:]), eos] for start, end in spans
    ]
    targets = [[bos, *ids(summary[:end])] for _, end in spans]
    if spans:
        score(masked, targets)
        score([[*[*context, *source][: _WINDOW - 1], eos] for context in masked], targets)


def main(engine, size, job, cache, threads):
    torch.set_num_threads(int(threads))
    folder = find_base(SIZES[size]).folder
    tokenizer = AutoTokenizer.from_pretrained(folder)
    score = ENGINES[engine](
        folder, tokenizer, Path(cache, f"{ENGINES[engine].__name__}-{size}"), int(threads)
    )
    warm_up, *pairs = json.loads(Path(job).read_text())
    check(score, tokenizer, *warm_up)
    started = perf_counter()
    for pair in pairs:
        check(score, tokenizer, *pair)
    print(json.dumps({"seconds": (perf_counter() - started) / len(pairs)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
