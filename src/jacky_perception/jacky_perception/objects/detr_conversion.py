"""Writes DETR's published weights as an ONNX graph, so that neither converting nor running it needs torch."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper
from safetensors.numpy import load_file

from jacky_perception.frames import Array

WIDTH = 256
HEADS = 8
LAYERS = 6
RESNET_BLOCKS = (3, 4, 6, 3)


def convert(sources: Path, out: Path) -> None:
    graph = _Graph(load_file(sources / "model.safetensors"))
    features = graph.add("Conv", graph.resnet("picture"), *graph.pair("model.input_projection"))
    memory = graph.add("Transpose", graph.reshape(features, WIDTH, -1))
    for layer in (f"model.encoder.layers.{number}" for number in range(LAYERS)):
        placed = graph.add("Add", memory, "positions")
        memory = graph.feed_forward(graph.attend(memory, placed, placed, memory, f"{layer}.self_attn"), layer)
    keys = graph.add("Add", memory, "positions")
    queries = graph.weights["model.query_position_embeddings.weight"]
    slots, state = graph.constant(queries), graph.constant(np.zeros_like(queries))
    for layer in (f"model.decoder.layers.{number}" for number in range(LAYERS)):
        placed = graph.add("Add", state, slots)
        state = graph.attend(state, placed, placed, state, f"{layer}.self_attn")
        state = graph.attend(state, graph.add("Add", state, slots), keys, memory, f"{layer}.encoder_attn")
        state = graph.feed_forward(state, layer)
    box = state = graph.add("LayerNormalization", state, *graph.pair("model.decoder.layernorm"))
    for number, activation in enumerate(("Relu", "Relu", "Sigmoid")):
        box = graph.add(activation, graph.linear(box, f"bbox_predictor.layers.{number}"))
    graph.save(out / "detr.onnx", graph.add("Softmax", graph.linear(state, "class_labels_classifier")), box)
    (out / "labels.json").write_text(json.dumps(json.loads((sources / "config.json").read_bytes())["id2label"]))


class _Graph:
    """Each method adds nodes, and gives the name of their result."""

    def __init__(self, weights: dict[str, Array]) -> None:
        self.weights = weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def add(self, operator: str, *inputs: str, **attributes: Any) -> str:
        self._nodes.append(helper.make_node(operator, inputs, [name := f"n{len(self._nodes)}"], **attributes))
        return name

    def constant(self, values: Array) -> str:
        self._constants.append(numpy_helper.from_array(values, name := f"c{len(self._constants)}"))
        return name

    def pair(self, name: str) -> tuple[str, str]:
        return self.constant(self.weights[f"{name}.weight"]), self.constant(self.weights[f"{name}.bias"])

    def reshape(self, x: str, *shape: int) -> str:
        return self.add("Reshape", x, self.constant(np.array(shape, np.int64)))

    def linear(self, x: str, name: str) -> str:
        return self.add("Gemm", x, *self.pair(name), transB=1)

    def resnet(self, x: str) -> str:
        root = "model.backbone.conv_encoder.model"
        x = self.add("Relu", self._convolve(x, f"{root}.conv1", f"{root}.bn1", 2))
        x = self.add("MaxPool", x, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
        for stage, blocks in enumerate(RESNET_BLOCKS, 1):
            for number in range(blocks):
                block, stride = f"{root}.layer{stage}.{number}", 2 if stage > 1 and number == 0 else 1
                y = self.add("Relu", self._convolve(x, f"{block}.conv1", f"{block}.bn1", 1))
                y = self.add("Relu", self._convolve(y, f"{block}.conv2", f"{block}.bn2", stride))
                y = self._convolve(y, f"{block}.conv3", f"{block}.bn3", 1)
                if number == 0:
                    x = self._convolve(x, f"{block}.downsample.0", f"{block}.downsample.1", stride)
                x = self.add("Relu", self.add("Add", x, y))
        return x

    def attend(self, x: str, query: str, key: str, value: str, name: str) -> str:
        def heads(tokens: str, part: str, order: list[int]) -> str:
            split = self.reshape(self.linear(tokens, f"{name}.{part}_proj"), -1, HEADS, WIDTH // HEADS)
            return self.add("Transpose", split, perm=order)

        scores = self.add("MatMul", heads(query, "q", [1, 0, 2]), heads(key, "k", [1, 2, 0]))
        scores = self.add("Mul", scores, self.constant(np.array((WIDTH // HEADS) ** -0.5, np.float32)))
        mixed = self.add("MatMul", self.add("Softmax", scores), heads(value, "v", [1, 0, 2]))
        joined = self.reshape(self.add("Transpose", mixed, perm=[1, 0, 2]), -1, WIDTH)
        return self._add_and_norm(x, self.linear(joined, f"{name}.out_proj"), f"{name}_layer_norm")

    def feed_forward(self, x: str, layer: str) -> str:
        y = self.linear(self.add("Relu", self.linear(x, f"{layer}.fc1")), f"{layer}.fc2")
        return self._add_and_norm(x, y, f"{layer}.final_layer_norm")

    def save(self, file: Path, *outputs: str) -> None:
        def tensor(name: str, *shape: int | None) -> onnx.ValueInfoProto:
            return helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)

        inputs = [tensor("picture", 1, 3, None, None), tensor("positions", None, WIDTH)]
        results = [tensor(name, None, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "detr", inputs, results, self._constants)
        onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8), file)

    def _add_and_norm(self, x: str, y: str, name: str) -> str:
        return self.add("LayerNormalization", self.add("Add", x, y), *self.pair(name))

    def _convolve(self, x: str, name: str, norm: str, stride: int) -> str:
        """With its frozen batch norm folded in."""
        kernel = self.weights[f"{name}.weight"]
        scale = self.weights[f"{norm}.weight"] / np.sqrt(self.weights[f"{norm}.running_var"] + np.float32(1e-5))
        bias = self.weights[f"{norm}.bias"] - scale * self.weights[f"{norm}.running_mean"]
        folded = self.constant(kernel * scale[:, None, None, None]), self.constant(bias)
        return self.add("Conv", x, *folded, strides=[stride] * 2, pads=[kernel.shape[-1] // 2] * 4)
