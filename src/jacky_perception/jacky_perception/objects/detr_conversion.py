"""Writes DETR's published weights as an ONNX graph."""

import json
from pathlib import Path

import numpy as np
import onnx
from onnx import helper
from safetensors.numpy import load_file

from jacky_common.inference.onnx_graph import OnnxGraph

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


class _Graph(OnnxGraph):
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
        projected = (
            self.linear(rows, f"{name}.{part}_proj") for rows, part in zip((query, key, value), "qkv", strict=True)
        )
        joined = self.attention(*projected, width=WIDTH, heads=HEADS)
        return self._add_and_norm(x, self.linear(joined, f"{name}.out_proj"), f"{name}_layer_norm")

    def feed_forward(self, x: str, layer: str) -> str:
        y = self.linear(self.add("Relu", self.linear(x, f"{layer}.fc1")), f"{layer}.fc2")
        return self._add_and_norm(x, y, f"{layer}.final_layer_norm")

    def save(self, file: Path, *outputs: str) -> None:
        def tensor(name: str, *shape: int | None) -> onnx.ValueInfoProto:
            return helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)

        inputs = [tensor("picture", 1, 3, None, None), tensor("positions", None, WIDTH)]
        onnx.save(self.model("detr", inputs, *outputs), file)

    def _add_and_norm(self, x: str, y: str, name: str) -> str:
        return self.add("LayerNormalization", self.add("Add", x, y), *self.pair(name))

    def _convolve(self, x: str, name: str, norm: str, stride: int) -> str:
        """With its frozen batch norm folded in."""
        kernel = self.weights[f"{name}.weight"]
        scale = self.weights[f"{norm}.weight"] / np.sqrt(self.weights[f"{norm}.running_var"] + np.float32(1e-5))
        bias = self.weights[f"{norm}.bias"] - scale * self.weights[f"{norm}.running_mean"]
        folded = self.constant(kernel * scale[:, None, None, None]), self.constant(bias)
        return self.add("Conv", x, *folded, strides=[stride] * 2, pads=[kernel.shape[-1] // 2] * 4)
