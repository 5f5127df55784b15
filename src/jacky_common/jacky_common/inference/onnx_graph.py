"""Writes published weights as an ONNX graph, so that neither converting nor running a model needs torch."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper


class OnnxGraph:
    """Each method adds nodes, and gives the name of their result."""

    def __init__(self, weights: Mapping[str, NDArray[Any]]) -> None:
        self.weights = weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def add(self, operator: str, *inputs: str, **attributes: Any) -> str:
        return self.add_several(1, operator, *inputs, **attributes)[0]

    def add_several(self, results: int, operator: str, /, *inputs: str, **attributes: Any) -> list[str]:
        names = [f"n{len(self._nodes)}_{number}" for number in range(results)]
        self._nodes.append(helper.make_node(operator, inputs, names, **attributes))
        return names

    def constant(self, values: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(values, name := f"c{len(self._constants)}"))
        return name

    def pair(self, name: str) -> tuple[str, str]:
        return self.constant(self.weights[f"{name}.weight"]), self.constant(self.weights[f"{name}.bias"])

    def reshape(self, x: str, *shape: int) -> str:
        return self.add("Reshape", x, self.constant(np.array(shape, np.int64)))

    def attention(self, query: str, key: str, value: str, *, width: int, heads: int) -> str:
        """Of rows of tokens that are already projected."""

        def split(tokens: str, order: list[int]) -> str:
            return self.add("Transpose", self.reshape(tokens, -1, heads, width // heads), perm=order)

        scores = self.add("MatMul", split(query, [1, 0, 2]), split(key, [1, 2, 0]))
        scores = self.add("Mul", scores, self.constant(np.array((width // heads) ** -0.5, np.float32)))
        mixed = self.add("MatMul", self.add("Softmax", scores), split(value, [1, 0, 2]))
        return self.reshape(self.add("Transpose", mixed, perm=[1, 0, 2]), -1, width)

    def model(self, name: str, inputs: Sequence[onnx.ValueInfoProto], *outputs: str) -> onnx.ModelProto:
        """Each output is a matrix of floats."""
        results = [helper.make_tensor_value_info(output, onnx.TensorProto.FLOAT, (None, None)) for output in outputs]
        graph = helper.make_graph(self._nodes, name, inputs, results, self._constants)
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
