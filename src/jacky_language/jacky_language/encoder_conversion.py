"""Writes the published weights of a BERT sentence encoder as an 8-bit ONNX graph."""

import json
import shutil
from pathlib import Path

import numpy as np
import onnx
from safetensors.numpy import load_file

from jacky_common.inference.onnx_graph import OnnxGraph
from jacky_language.encoder import PIECES


def convert(sources: Path, output: Path) -> None:
    config = json.loads((sources / "config.json").read_bytes())
    graph = _Bert(load_file(sources / "model.safetensors"), config["layer_norm_eps"])
    state = graph.embed("tokens")
    for layer in (f"encoder.layer.{number}" for number in range(config["num_hidden_layers"])):
        projected = (graph.linear(state, f"{layer}.attention.self.{part}") for part in ("query", "key", "value"))
        mixed = graph.attention(*projected, width=config["hidden_size"], heads=config["num_attention_heads"])
        state = graph.close(state, mixed, f"{layer}.attention.output")
        state = graph.close(state, graph.gelu(graph.linear(state, f"{layer}.intermediate.dense")), f"{layer}.output")
    tokens = onnx.helper.make_tensor_value_info("tokens", onnx.TensorProto.INT64, [None])
    onnx.save(graph.model("encoder", [tokens], state), output / "model.onnx")
    shutil.copy(sources / PIECES, output)


class _Bert(OnnxGraph):
    def __init__(self, weights: dict[str, np.ndarray], epsilon: float) -> None:
        super().__init__(weights)
        self._epsilon = epsilon

    def embed(self, tokens: str) -> str:
        table, scales = _quantised(self.weights["embeddings.word_embeddings.weight"], 127)
        rows = self.add("Cast", self.add("Gather", self.constant(table), tokens), to=onnx.TensorProto.FLOAT)
        rows = self.add("Mul", rows, self.add("Gather", self.constant(scales), tokens))
        places = self.weights["embeddings.position_embeddings.weight"]
        placed = self.constant(places + self.weights["embeddings.token_type_embeddings.weight"][0])
        first = self.add("Slice", placed, self.constant(np.zeros(1, np.int64)), self.add("Shape", tokens))
        return self._normed(self.add("Add", rows, first), "embeddings")

    def linear(self, x: str, name: str) -> str:
        # Seven bits, since AVX2 adds two 8-bit products in 16 bits, which would overflow.
        weight, scales = _quantised(self.weights[f"{name}.weight"], 63)
        levels, scale, zero = self.add_several(3, "DynamicQuantizeLinear", x)
        sums = self.add("MatMulInteger", levels, self.constant(weight.T.copy()), zero)
        sums = self.add("Cast", sums, to=onnx.TensorProto.FLOAT)
        y = self.add("Mul", sums, self.add("Mul", scale, self.constant(scales[:, 0])))
        return self.add("Add", y, self.constant(self.weights[f"{name}.bias"]))

    def gelu(self, x: str) -> str:
        root, one, half = (self.constant(np.array(value, np.float32)) for value in (2**0.5, 1, 0.5))
        gate = self.add("Add", self.add("Erf", self.add("Div", x, root)), one)
        return self.add("Mul", self.add("Mul", x, gate), half)

    def close(self, skipped: str, x: str, name: str) -> str:
        return self._normed(self.add("Add", skipped, self.linear(x, f"{name}.dense")), name)

    def _normed(self, x: str, name: str) -> str:
        return self.add("LayerNormalization", x, *self.pair(f"{name}.LayerNorm"), epsilon=self._epsilon)


def _quantised(rows: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """Whole numbers up to `most`, and the scale of each row."""
    scales = (np.abs(rows).max(axis=1, keepdims=True) / most).clip(1e-12)
    return np.round(rows / scales).astype(np.int8), scales.astype(np.float32)
