"""The frozen encoder's word vectors, kept on disk so that a stopped run goes on where it was."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from workbench.data.digests import digest
from workbench.model.progress import Progress
from workbench.neural.model import Model

_SENTENCES_PER_COMMIT = 100


def word_vectors(
    model: Model, sentences: Sequence[Sequence[str]], path: Path, progress: Progress
) -> Iterator[np.ndarray]:
    """Tokens x size for each sentence, which is read alone."""
    size = model.heads.sense_vectors.shape[1]
    with closing(sqlite3.connect(path, timeout=60)) as database:
        database.execute("CREATE TABLE IF NOT EXISTS vectors (key PRIMARY KEY, rows)")
        known = {key for (key,) in database.execute("SELECT key FROM vectors")}
        keys = [digest(model.fingerprint, tuple(forms)) for forms in sentences]
        missing = list(
            {k: s for k, s in zip(keys, sentences, strict=True) if k not in known}.items()
        )
        for done in range(0, len(missing), _SENTENCES_PER_COMMIT):
            progress("Encoding the corpora", done, len(missing))
            some = dict(missing[done : done + _SENTENCES_PER_COMMIT])
            outputs = model.read_apart([[forms] for forms in some.values()])
            rows = (output.words.astype(np.float16).tobytes() for output in outputs)
            with database:
                database.executemany(
                    "REPLACE INTO vectors VALUES (?, ?)", zip(some, rows, strict=True)
                )
        for key in keys:
            (found,) = database.execute("SELECT rows FROM vectors WHERE key = ?", [key]).fetchone()
            yield np.frombuffer(found, np.float16).reshape(-1, size)
