"""The kinds of pretrained encoder that a model can be built on."""

import json
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from workbench.model.errors import WorkbenchError
from workbench.neural.encoder import AttentionConfig, Encoder, LayerOperations, T, Weights

_OLD_NAMES = {".gamma": ".weight", ".beta": ".bias"}


class Bert(Encoder):
    """BERT (Devlin and others, 2019): post-norm layers, and learned positions."""

    def words(self) -> np.ndarray:
        return self._weights["embeddings.word_embeddings.weight"]

    def positions(self) -> np.ndarray:
        # With the embedding of the first segment, the only one that we use.
        segment = self._weights["embeddings.token_type_embeddings.weight"][0]
        return self._weights["embeddings.position_embeddings.weight"] + segment

    def first_norm(self) -> Weights:
        return self._pair("embeddings.LayerNorm")

    def norms(self, layer: int) -> dict[str, Weights]:
        parts = {"attention": "attention.output.LayerNorm", "feed": "output.LayerNorm"}
        return {name: self._pair(f"encoder.layer.{layer}.{part}") for name, part in parts.items()}

    def linears(self, layer: int) -> dict[str, Weights]:
        def pair(part: str) -> Weights:
            return self._pair(f"encoder.layer.{layer}.{part}")

        thirds = [pair(f"attention.self.{part}") for part in ("query", "key", "value")]
        weight, bias = map(np.concatenate, zip(*thirds, strict=True))
        return {
            "project": (weight, bias),
            "mix": pair("attention.output.dense"),
            "widen": pair("intermediate.dense"),
            "narrow": pair("output.dense"),
        }

    @staticmethod
    def layer(operations: LayerOperations[T], x: T) -> T:
        do = operations
        (mixed,) = do.linear(do.attended(*do.linear(x, "project", 3)), "mix")
        x = do.normalised(do.sum(x, mixed), "attention")
        (fed,) = do.linear(do.gelu(*do.linear(x, "widen")), "narrow")
        return do.normalised(do.sum(x, fed), "feed")


class Roberta(Bert):
    """RoBERTa (Liu and others, 2019): BERT, with positions that start after the padding index."""

    def positions(self) -> np.ndarray:
        return super().positions()[self._config["pad_token_id"] + 1 :]


class ModernBert(Encoder):
    """ModernBERT (Warner and others, 2024): pre-norm, RoPE, GeGLU and sliding-window attention."""

    def words(self) -> np.ndarray:
        return self._weights["embeddings.tok_embeddings.weight"]

    def first_norm(self) -> Weights:
        return self._pair("embeddings.norm")

    def norms(self, layer: int) -> dict[str, Weights]:
        # The first layer's input has just been normalised.
        parts = {"feed": "mlp_norm"} | ({"attention": "attn_norm"} if layer else {})
        return {name: self._pair(f"layers.{layer}.{part}") for name, part in parts.items()}

    def linears(self, layer: int) -> dict[str, Weights]:
        parts = {"project": "attn.Wqkv", "mix": "attn.Wo", "widen": "mlp.Wi", "narrow": "mlp.Wo"}
        return {name: self._pair(f"layers.{layer}.{part}") for name, part in parts.items()}

    def attention(self, layer: int) -> AttentionConfig:
        config = self._config
        if layer % config["global_attn_every_n_layers"]:
            return AttentionConfig(config["local_rope_theta"], config["local_attention"] // 2)
        return AttentionConfig(config["global_rope_theta"])

    def output_norm(self, layer: int) -> Weights:
        is_last = layer + 1 == self._config["num_hidden_layers"]
        return self._pair("final_norm" if is_last else f"layers.{layer + 1}.attn_norm")

    @staticmethod
    def layer(operations: LayerOperations[T], x: T) -> T:
        do = operations
        attended = do.attended(*do.linear(do.normalised(x, "attention"), "project", 3))
        x = do.sum(x, *do.linear(attended, "mix"))
        wide, gate = do.linear(do.normalised(x, "feed"), "widen", 2)
        return do.sum(x, *do.linear(do.product(do.gelu(wide), gate), "narrow"))


_KINDS: dict[str, type[Encoder]] = {"bert": Bert, "roberta": Roberta, "modernbert": ModernBert}


def read_encoder(folder: Path) -> Encoder:
    config = json.loads((folder / "config.json").read_text("utf-8"))
    activation = config.get("hidden_act") or config.get("hidden_activation")
    if config["model_type"] not in _KINDS or activation != "gelu":
        raise WorkbenchError(
            f"{folder} is not a BERT, RoBERTa or ModernBERT encoder. Name one such as e5-small-v2."
        )
    weights = {}
    for name, values in load_file(folder / "model.safetensors").items():
        for old, new in _OLD_NAMES.items():
            name = name.replace(old, new)
        name = name.removeprefix(f"{config['model_type']}.").removeprefix("model.")
        weights[name] = values.astype(np.float32, copy=False)
    return _KINDS[config["model_type"]](config, weights)
