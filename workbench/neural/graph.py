"""Builds the graph that onnxruntime runs: the encoder with our updates merged in, and the heads."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from workbench.neural.bert import NORMS, Bert

_FUSED = "com.microsoft"
# Seven bits: with eight, sums of products overflow on x86 processors that lack VNNI.
_LARGEST_WEIGHT = 63


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, bert: Bert, trained: Mapping[str, np.ndarray]) -> None:
        self.bert, self._trained = bert, trained
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def trained(self, name: str) -> np.ndarray:
        return self._trained[name].astype(np.float32)

    def node(self, kind: str, *inputs: str | np.ndarray, name: str = "", **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        name = name or f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [name], **attributes))
        return name

    def _constant(self, values: np.ndarray) -> str:
        self.constants.append(numpy_helper.from_array(values, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def quantised(self, x: str, weight: np.ndarray, bias: np.ndarray) -> str:
        """A linear layer in integers, with a scale for each output."""
        scales = np.abs(weight).max(axis=1).clip(1e-8) / _LARGEST_WEIGHT
        integers = (weight.T / scales).round().astype(np.int8)
        return self.node("DynamicQuantizeMatMul", x, integers, scales, "", bias, domain=_FUSED)

    def head(self, x: str, name: str) -> str:
        return self.quantised(x, self.trained(f"{name}.weight"), self.trained(f"{name}.bias"))

    def gelu(self, x: str) -> str:
        return self.node("Gelu", x, domain=_FUSED)

    def standardised(self, x: str, size: int) -> str:
        return self.node("LayerNormalization", x, np.ones(size, np.float32))

    def added(self, x: str, y: str, norm: tuple[np.ndarray, np.ndarray]) -> str:
        return self.node(
            "LayerNormalization", self.node("Add", x, y), *norm, epsilon=self.bert.epsilon
        )

    def embeddings(self) -> str:
        words = self.node("Gather", self.bert.words().astype(np.float16), "ids")
        x = self.node(
            "Add",
            self.node("Cast", words, to=TensorProto.FLOAT),
            self.node("Gather", self.trained("encoder.shapes"), "shapes"),
        )
        positions = self.node(
            "Slice", self.bert.positions(), np.array([0]), self.node("Shape", "ids")
        )
        return self.node(
            "Unsqueeze", self.added(x, positions, self.bert.first_norm()), np.array([0])
        )

    def layer(self, x: str, number: int) -> str:
        def merged(name: str) -> tuple[np.ndarray, np.ndarray]:
            weight, bias = self.bert.linear(number, name)
            up, down = (self.trained(f"encoder.layers.{number}.{name}.{p}") for p in ("up", "down"))
            return weight + up @ down, bias

        thirds = zip(*(np.split(part, 3) for part in merged("project")), strict=True)
        projected = [self.quantised(x, weight, bias) for weight, bias in thirds]
        attended = self.node(
            "MultiHeadAttention", *projected, num_heads=self.bert.heads, domain=_FUSED
        )
        first, second = (self.bert.norm(number, name) for name in NORMS)
        x = self.added(x, self.quantised(attended, *merged("mix")), first)
        wide = self.gelu(self.quantised(x, *merged("widen")))
        return self.added(x, self.quantised(wide, *merged("narrow")), second)


def build_graph(bert: Bert, trained: Mapping[str, np.ndarray], layers: tuple[int, ...]) -> bytes:
    """From one passage's `ids`, `shapes` and `pooling` to a row for each token in each output."""
    graph = _Graph(bert, trained)
    states = [graph.embeddings()]
    for number in range(max(layers)):
        states.append(graph.layer(states[-1], number))
    chosen = [graph.node("Squeeze", states[layer], np.array([0])) for layer in layers]
    pooled = graph.node("MatMul", "pooling", graph.node("Concat", *chosen, axis=1))
    tokens = graph.standardised(pooled, bert.size * len(layers))
    topic = graph.standardised(graph.node("ReduceMean", chosen[-1], axes=[0]), bert.size)

    of_token, of_topic = np.split(graph.trained("word.direct.weight"), [-bert.size], axis=1)
    shared = graph.node("Gemm", topic, of_topic, graph.trained("word.direct.bias"), transB=1)
    own = graph.quantised(tokens, of_token, np.zeros(len(of_token), np.float32))
    direct = graph.node("Add", own, shared)
    residue = graph.head(graph.gelu(graph.head(direct, "word.widen")), "word.narrow")
    vectors = graph.gelu(graph.head(tokens, "syntax"))
    outputs = {
        "words": graph.node("Add", direct, residue),
        "vectors": vectors,
        "upos": graph.node("LogSoftmax", graph.head(vectors, "upos")),
        "arcs": graph.head(vectors, "arcs"),
        "spans": graph.head(tokens, "spans"),
    }
    for name, result in outputs.items():
        graph.node("Identity", result, name=name)

    described = helper.make_tensor_value_info
    inputs = [described(name, TensorProto.INT64, ["pieces"]) for name in ("ids", "shapes")]
    inputs.append(described("pooling", TensorProto.FLOAT, ["tokens", "pieces"]))
    results = [described(name, TensorProto.FLOAT, None) for name in outputs]
    return helper.make_model(
        helper.make_graph(graph.nodes, "model", inputs, results, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    ).SerializeToString()
