"""Builds the quantised ONNX graph: the encoder with its LoRA updates merged in, and the heads."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from workbench.neural.encoder import AttentionConfig, Encoder, Weights
from workbench.neural.output import IMPOSSIBLE
from workbench.neural.subwords import WINDOW
from workbench.neural.weights import PEAKS, SCALES

_FUSED = "com.microsoft"
# Seven bits: with eight, sums of products overflow on x86 processors that lack VNNI.
_LARGEST_WEIGHT = 63
# How many times the usual peak a layer's largest input must be for each remedy to pay for its time.
_SHRINK_INPUTS = 6
_SCALE_PIECES = 40
_SMOOTHING = 0.55


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, encoder: Encoder, trained: Mapping[str, np.ndarray]) -> None:
        self.encoder, self._trained = encoder, trained
        self.attention_bias, self.rotary = cache(self._attention_bias), cache(self._rotary_tables)
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def trained(self, name: str) -> np.ndarray:
        return self._trained[name].astype(np.float32) * self._trained.get(name + SCALES, 1)

    def excess(self, layer: str) -> np.ndarray:
        """Each input's peak over the median one, where training recorded them."""
        peaks = self._trained.get(layer + PEAKS, np.ones(1)).astype(np.float32) + 1e-3
        return peaks / np.median(peaks)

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

    def normalised(self, x: str, norm: Weights) -> str:
        return self.node("LayerNormalization", x, *norm, epsilon=self.encoder.epsilon)

    def embeddings(self) -> str:
        words = self.node("Gather", self.encoder.words().astype(np.float16), "ids")
        x = self.node(
            "Add",
            self.node("Cast", words, to=TensorProto.FLOAT),
            self.node("Gather", self.trained("encoder.shapes"), "shapes"),
        )
        if (positions := self.encoder.positions()) is not None:
            x = self.node("Add", x, self.node("Gather", positions[:WINDOW], "positions"))
        return self.node("Unsqueeze", self.normalised(x, self.encoder.first_norm()), np.array([0]))

    def output(self, x: str, layer: int) -> str:
        if norm := self.encoder.output_norm(layer):
            x = self.standardised(self.normalised(x, norm), self.encoder.size)
        return self.node("Squeeze", x, np.array([0]))

    def _attention_bias(self, reach: int | None) -> str:
        """A piece sees only its own passage, and of that only what is in the layer's reach."""
        seen = "together"
        if reach:
            column = self.node("Unsqueeze", "positions", np.array([1]))
            distances = self.node("Abs", self.node("Sub", "positions", column))
            seen = self.node("And", seen, self.node("LessOrEqual", distances, np.array(reach)))
        bias = self.node("Where", seen, np.zeros(1, np.float32), np.full(1, IMPOSSIBLE, np.float32))
        # onnxruntime 1.19, the last for macOS 12, wants a bias for each head.
        return self.node("Expand", bias, np.array([1, self.encoder.heads, 1, 1]))

    def _rotary_tables(self, attention: AttentionConfig) -> list[str]:
        angles = attention.angles(WINDOW, self.encoder.size // self.encoder.heads)
        return [self._constant(turn(angles).astype(np.float32)) for turn in (np.cos, np.sin)]


class _Layer:
    """The `Operations` of one of the encoder's layers, with our update merged in."""

    def __init__(self, graph: _Graph, number: int) -> None:
        self._graph, self._number = graph, number
        self._linears, self._norms = graph.encoder.linears(number), graph.encoder.norms(number)

    def linear(self, x: str, name: str, parts: int = 1) -> list[str]:
        weight, bias = self._linears[name]
        graph, prefix = self._graph, f"encoder.layers.{self._number}.{name}"
        weight = weight + graph.trained(f"{prefix}.up") @ graph.trained(f"{prefix}.down")
        # All of a passage's inputs share one scale, which a few large ones would use up.
        excess = graph.excess(prefix)
        if excess.max() > _SHRINK_INPUTS:
            # Part of their size goes into the weights (SmoothQuant: Xiao and others, 2023).
            factors = excess.clip(1) ** _SMOOTHING
            x, weight = graph.node("Mul", x, 1 / factors), weight * factors
        pairs = zip(np.split(weight, parts), np.split(bias, parts), strict=True)
        if excess.max() <= _SCALE_PIECES:
            return [graph.quantised(x, *pair) for pair in pairs]
        largest = graph.node("ReduceMax", graph.node("Abs", x), axes=[2])
        scales = graph.node("Add", largest, np.array([1e-3], np.float32))
        x = graph.node("Div", x, scales)
        products = ((graph.quantised(x, w, np.zeros_like(b)), b) for w, b in pairs)
        return [graph.node("Add", graph.node("Mul", y, scales), b) for y, b in products]

    def normalised(self, x: str, name: str) -> str:
        return self._graph.normalised(x, self._norms[name]) if name in self._norms else x

    def attended(self, queries: str, keys: str, values: str) -> str:
        graph = self._graph
        attention = graph.encoder.attention(self._number)
        if attention.rotary_base:
            queries, keys = (
                graph.node(
                    "RotaryEmbedding", x, np.array([0]), *graph.rotary(attention), domain=_FUSED
                )
                for x in (queries, keys)
            )
        inputs = queries, keys, values, "", "", graph.attention_bias(attention.reach)
        heads = graph.encoder.heads
        return graph.node("MultiHeadAttention", *inputs, num_heads=heads, domain=_FUSED)

    def gelu(self, x: str) -> str:
        return self._graph.gelu(x)

    def sum(self, x: str, y: str) -> str:
        return self._graph.node("Add", x, y)

    def product(self, x: str, y: str) -> str:
        return self._graph.node("Mul", x, y)


def build_graph(
    encoder: Encoder, trained: Mapping[str, np.ndarray], layers: tuple[int, ...]
) -> bytes:
    """From the joined `Subwords` of some passages to a row for each token in each output.

    `together` says which pairs of pieces are in one passage.
    """
    graph = _Graph(encoder, trained)
    states = [graph.embeddings()]
    for number in range(max(layers)):
        states.append(encoder.layer(_Layer(graph, number), states[-1]))
    chosen = [graph.output(states[layer], layer - 1) for layer in layers]
    pooled = graph.node("MatMul", "pooling", graph.node("Concat", *chosen, axis=1))
    tokens = graph.standardised(pooled, encoder.size * len(layers))
    passages = graph.node("MatMul", "pooling", graph.node("Cast", "together", to=TensorProto.FLOAT))
    topic = graph.standardised(graph.node("MatMul", passages, chosen[-1]), encoder.size)

    of_token, of_topic = np.split(graph.trained("word.direct.weight"), [-encoder.size], axis=1)
    shared = graph.quantised(topic, of_topic, graph.trained("word.direct.bias"))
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
    inputs = [
        described(name, TensorProto.INT64, ["pieces"]) for name in ("ids", "shapes", "positions")
    ]
    inputs.append(described("together", TensorProto.BOOL, ["pieces", "pieces"]))
    inputs.append(described("pooling", TensorProto.FLOAT, ["tokens", "pieces"]))
    results = [described(name, TensorProto.FLOAT, None) for name in outputs]
    return helper.make_model(
        helper.make_graph(graph.nodes, "model", inputs, results, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    ).SerializeToString()
