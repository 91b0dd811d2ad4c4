"""Inference on onnxruntime: a passage in, an `EncoderOutput` for each of its sentences out."""

import shutil
from collections.abc import Sequence
from dataclasses import fields
from itertools import accumulate, chain, pairwise
from pathlib import Path

import numpy as np
import onnxruntime
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer

from workbench.data.compiled import compiled, versioned
from workbench.data.digests import code_digest
from workbench.data.encoders import encoder_folder, pin_of
from workbench.data.folders import resource
from workbench.model.progress import Progress, silent
from workbench.neural.cohesion import Cohesion, save_piece_vectors
from workbench.neural.output import EncoderOutput, HeadWeights
from workbench.neural.passages import passages
from workbench.neural.subwords import WINDOW, Subwords, SubwordTokenizer
from workbench.neural.weights import (
    WEIGHTS,
    ModelConfig,
    damaged,
    fingerprint,
    model_folder,
    read_config,
)


class Model:
    """A trained multi-task model, ready for inference: its tokenizer, ONNX session and heads."""

    def __init__(self, config: ModelConfig, digest: str, cache: Path, threads: int) -> None:
        self.name, self.fingerprint = config.name, digest
        self.relations = config.relations
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # Spinning threads would take the processor from the parser between passages.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        # The graph is built fused, so there is nothing for a slower start to gain.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._session = onnxruntime.InferenceSession(
            cache / "graph.onnx", options, providers=["CPUExecutionProvider"]
        )
        self._names = [output.name for output in self._session.get_outputs()]
        self._tokenizer = SubwordTokenizer(cache / "tokenizer.json")
        self._cohesion = Cohesion(cache)
        arrays = load_file(cache / "scorers.safetensors")
        self.heads = HeadWeights(config.relations, config.temperature, **arrays)

    def read(self, passage: Sequence[Sequence[str]]) -> list[EncoderOutput]:
        """The output for each sentence of token forms, which depends on this passage alone.

        Sentences are context for each other only where they are related.
        """
        groups = self.groups(passage)
        outputs = self.read_apart([[passage[at] for at in group] for group in groups])
        return [output for _, output in sorted(zip(chain(*groups), outputs, strict=True))]

    def groups(self, passage: Sequence[Sequence[str]]) -> list[list[int]]:
        """The indexes of the sentences that `read` takes together."""
        return self._cohesion.groups(list(map(self._tokenizer.ids, passage)))

    def read_apart(self, groups: Sequence[Sequence[Sequence[str]]]) -> list[EncoderOutput]:
        """Each sentence sees all of its own group. For speed, groups share a run of the encoder."""
        windows = [
            window for group in groups for window in self._tokenizer.passage(group).windows()
        ]
        parts = []
        for run in passages([len(window.ids) for window in windows], WINDOW):
            pieces = Subwords.joined(windows[run.start : run.stop])
            numbers = np.cumsum(pieces.positions == 0)
            inputs = {
                "ids": pieces.ids,
                "shapes": pieces.shapes,
                "positions": pieces.positions,
                "together": numbers[:, None] == numbers,
                "pooling": pieces.pooling(),
            }
            parts.append(self._session.run(None, inputs))
        if not parts:
            return []
        outputs = parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True))
        whole = EncoderOutput(dict(zip(self._names, outputs, strict=True)), self.heads)
        return [whole.part(*ends) for ends in pairwise([0, *accumulate(map(len, chain(*groups)))])]


def load_model(
    name_or_folder: str | Path = "fast", threads: int = 1, progress: Progress = silent
) -> Model:
    """The first use fetches the encoder, and merges and quantises it. Later ones are offline."""
    folder = model_folder(name_or_folder)
    config, digest = read_config(folder), fingerprint(folder)

    def build(cache: Path) -> None:
        try:
            _compile(load_file(folder / WEIGHTS), config, cache, progress)
        except (SafetensorError, KeyError) as error:
            raise damaged(folder, error) from error

    # Each shipped model is a kind of its own, so that using one never prunes the other.
    kind = f"model-{folder.name}" if folder.parent == resource("models") else "model"
    pin = pin_of(config.encoder, config.encoder_pin)
    code = code_digest(
        __file__, "architectures", "cohesion", "encoder", "graph", "subwords", "output", "vectors"
    )
    cache = compiled(versioned(f"{kind}-{digest}", pin, code), build)
    return Model(config, digest, cache, threads)


def _compile(
    trained: dict[str, np.ndarray], config: ModelConfig, cache: Path, progress: Progress
) -> None:
    from workbench.neural.architectures import read_encoder
    from workbench.neural.graph import build_graph

    encoder = encoder_folder(config.encoder, progress, config.encoder_pin)
    progress("Preparing the model", 0, 0)
    pretrained = read_encoder(encoder)
    graph = build_graph(pretrained, trained, config.layers)
    (cache / "graph.onnx").write_bytes(graph)
    shutil.copyfile(encoder / "tokenizer.json", cache / "tokenizer.json")
    vocabulary = Tokenizer.from_file(str(cache / "tokenizer.json")).get_vocab()
    save_piece_vectors(pretrained.words(), vocabulary, cache)
    by_field = {name.replace(".", "_"): values for name, values in trained.items()}
    arrays = {f.name: by_field[f.name] for f in fields(HeadWeights) if f.type is np.ndarray}
    widened = {n: a.astype(np.float32) if a.dtype == np.float16 else a for n, a in arrays.items()}
    save_file(widened, cache / "scorers.safetensors")
