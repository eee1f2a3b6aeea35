"""ONNX Runtime as a peer, with the protocol of peer.py.

The graph is built from the runtime's own fused operators, which is what its optimiser aims for.
"""

import argparse
import json
import logging
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from huggingface_hub import hf_hub_download
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.numpy import load_file
from tokenizers import Tokenizer

BATCH = 32
INTENTS = 7
TAGS = 79


def graph_of(model: str) -> Any:
    """A BERT with a joint model's two heads."""
    config = json.loads(Path(hf_hub_download(model, "config.json")).read_text(encoding="utf-8"))
    stored = {
        name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): tensor
        for name, tensor in load_file(hf_hub_download(model, "model.safetensors")).items()
    }
    nodes: list[Any] = []
    constants: list[Any] = []

    def named(value: Any) -> str:
        if isinstance(value, str):
            return value
        constants.append(numpy_helper.from_array(np.ascontiguousarray(value), f"c{len(constants)}"))
        return str(constants[-1].name)

    def node(kind: str, *inputs: Any, fused: bool = True, **attributes: Any) -> str:
        outputs = [f"n{len(nodes)}"] + ["lengths"] * (kind == "EmbedLayerNormalization")
        domain = "com.microsoft" if fused else ""
        names = [named(each) for each in inputs]
        nodes.append(
            helper.make_node(kind, names, outputs, outputs[0], domain=domain, **attributes)
        )
        return outputs[0]

    def affine(name: str) -> list[Any]:
        return [stored[f"{name}.weight"], stored[f"{name}.bias"]]

    def close_block(branch: str, residual: str, name: str) -> str:
        weight, bias = affine(f"{name}.dense")
        product = node("MatMul", branch, weight.T, fused=False)
        return node("SkipLayerNormalization", product, residual, *affine(f"{name}.LayerNorm"), bias)

    tables = [
        stored[f"embeddings.{k}_embeddings.weight"] for k in ("word", "position", "token_type")
    ]
    norm = affine("embeddings.LayerNorm")
    rows = node("EmbedLayerNormalization", "ids", "types", *tables, *norm, "mask")
    for layer in (f"encoder.layer.{at}" for at in range(config["num_hidden_layers"])):
        parts = [affine(f"{layer}.attention.self.{part}") for part in ("query", "key", "value")]
        weight, bias = (np.concatenate(each) for each in zip(*parts, strict=True))
        heads = config["num_attention_heads"]
        attended = node("Attention", rows, weight.T, bias, "lengths", num_heads=heads)
        rows = close_block(attended, rows, f"{layer}.attention.output")
        weight, bias = affine(f"{layer}.intermediate.dense")
        inner = node("BiasGelu", node("MatMul", rows, weight.T, fused=False), bias)
        rows = close_block(inner, rows, f"{layer}.output")
    head = np.random.default_rng(1).standard_normal((config["hidden_size"], INTENTS + TAGS))
    logits = node("MatMul", rows, head.astype(np.float32), fused=False)

    inputs = [
        helper.make_tensor_value_info(name, TensorProto.INT32, ["texts", "pieces"])
        for name in ("ids", "types", "mask")
    ]
    output = helper.make_tensor_value_info(
        logits, TensorProto.FLOAT, ["texts", "pieces", INTENTS + TAGS]
    )
    graph = helper.make_graph(nodes, "joint", inputs, [output], constants)
    operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=operators, ir_version=9)


def reader_of(model: str, precision: str, threads: int) -> Callable[[list[str]], None]:
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = threads
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "model.onnx"
        onnx.save(graph_of(model), path)
        if precision == "int8":
            extra = {"DefaultTensorType": TensorProto.FLOAT}
            products = ["MatMul", "Attention"]
            quantize_dynamic(
                path,
                path,
                products,
                per_channel=True,
                weight_type=QuantType.QInt8,
                extra_options=extra,
            )
        session = onnxruntime.InferenceSession(path, settings, providers=["CPUExecutionProvider"])
    tokenizer = Tokenizer.from_pretrained(model)
    tokenizer.no_padding()

    def read(texts: list[str]) -> None:
        pieces = sorted((tokenizer.encode(text).ids for text in texts), key=len)
        for at in range(0, len(pieces), BATCH):
            batch = pieces[at : at + BATCH]
            ids = np.array([each + [0] * (len(batch[-1]) - len(each)) for each in batch], np.int32)
            mask = (ids != 0).astype(np.int32)
            logits = session.run(None, {"ids": ids, "types": 0 * ids, "mask": mask})[0]
            logits[:, 0, :INTENTS].argsort()
            logits[:, :, INTENTS:].argmax(2)

    return read


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("work", "model", "kind", "precision", "threads", "rows"):
        parser.add_argument(name)
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    read = reader_of(options.model, options.kind.removeprefix("onnx-"), int(options.threads))
    texts = [row["text"] for row in json.loads(Path(options.rows).read_text(encoding="utf-8"))]
    read(texts[:64])

    def rate_on(some: list[str]) -> float:
        start = time.perf_counter()
        read(some)
        return len(some) / (time.perf_counter() - start)

    for _ in sys.stdin:
        is_latency = options.work == "latency"
        rate = (
            statistics.median(rate_on([text]) for text in texts) if is_latency else rate_on(texts)
        )
        time.sleep(0.5)  # Its threads spin for a while, which would disturb the next side.
        print(rate, 0, flush=True)


if __name__ == "__main__":
    main()
