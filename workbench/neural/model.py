"""The trained model on onnxruntime: a passage in, a reading of each of its sentences out."""

import shutil
from collections.abc import Sequence
from dataclasses import fields
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
import onnxruntime
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from workbench.data.compiled import compiled, versioned
from workbench.data.digests import code_digest
from workbench.data.encoders import encoder_folder, pin_of
from workbench.data.folders import resource
from workbench.model.progress import Progress, silent
from workbench.neural.output import EncoderOutput, Scorers
from workbench.neural.subwords import SubwordTokenizer
from workbench.neural.weights import (
    WEIGHTS,
    ModelConfig,
    damaged,
    fingerprint,
    model_folder,
    read_config,
)


class Model:
    def __init__(self, description: ModelConfig, digest: str, cache: Path, threads: int) -> None:
        self.name, self.fingerprint = description.name, digest
        self.relations = description.relations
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
        self._splitter = SubwordTokenizer(cache / "tokenizer.json")
        arrays = load_file(cache / "scorers.safetensors")
        self._scorers = Scorers(description.relations, description.temperature, **arrays)

    def read(self, passage: Sequence[Sequence[str]]) -> list[EncoderOutput]:
        """A reading of each sentence of token forms, which depends on this passage alone."""
        parts = []
        for window, kept in self._splitter.passage(passage).windows():
            inputs = {"ids": window.ids, "shapes": window.shapes, "pooling": window.pooling()}
            parts.append([rows[kept] for rows in self._session.run(None, inputs)])
        outputs = parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True))
        whole = EncoderOutput(dict(zip(self._names, outputs, strict=True)), self._scorers)
        return [whole.part(*ends) for ends in pairwise([0, *accumulate(map(len, passage))])]


def load_model(
    name_or_folder: str | Path = "fast", threads: int = 1, progress: Progress = silent
) -> Model:
    """The first use fetches the encoder, and merges and quantises it. Later ones are offline."""
    folder = model_folder(name_or_folder)
    description, digest = read_config(folder), fingerprint(folder)

    def build(cache: Path) -> None:
        try:
            _compile(load_file(folder / WEIGHTS), description, cache, progress)
        except (SafetensorError, KeyError) as error:
            raise damaged(folder, error) from error

    # Each shipped model is a kind of its own, so that using one never prunes the other.
    kind = f"model-{folder.name}" if folder.parent == resource("models") else "model"
    pin = pin_of(description.encoder, description.encoder_pin)
    code = code_digest(__file__, "architectures", "encoder", "graph", "subwords", "output")
    cache = compiled(versioned(f"{kind}-{digest}", pin, code), build)
    return Model(description, digest, cache, threads)


def _compile(
    trained: dict[str, np.ndarray], description: ModelConfig, cache: Path, progress: Progress
) -> None:
    from workbench.neural.architectures import read_encoder
    from workbench.neural.graph import build_graph

    encoder = encoder_folder(description.encoder, progress, description.encoder_pin)
    progress("Preparing the model", 0, 0)
    graph = build_graph(read_encoder(encoder), trained, description.layers)
    (cache / "graph.onnx").write_bytes(graph)
    shutil.copyfile(encoder / "tokenizer.json", cache / "tokenizer.json")
    by_field = {name.replace(".", "_"): values for name, values in trained.items()}
    arrays = {f.name: by_field[f.name] for f in fields(Scorers) if f.type is np.ndarray}
    widened = {n: a.astype(np.float32) if a.dtype == np.float16 else a for n, a in arrays.items()}
    save_file(widened, cache / "scorers.safetensors")
