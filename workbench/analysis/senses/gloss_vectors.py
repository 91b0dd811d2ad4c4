"""Reads a sense's gloss and examples into the encoder's word space, on demand and only once."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import TYPE_CHECKING

import numpy as np

from workbench.analysis.segmentation import segment
from workbench.data.compiled import versioned
from workbench.data.digests import code_digest, digest
from workbench.data.eviction import note_use
from workbench.data.folders import cache_folder
from workbench.lexicon.wordnet import WordNet
from workbench.model.inventory import DictionarySense

if TYPE_CHECKING:
    from workbench.neural.model import Model

_MAX_TOKENS = 48
"""The rest of a longer gloss or example is not read."""
_MAX_CHARACTERS = 600
_MAX_EXAMPLES = 5
_MAX_SYNONYMS = 3


def _tokens(text: str) -> list[str]:
    return [form for s in segment(text[:_MAX_CHARACTERS]) for form in s.forms][:_MAX_TOKENS]


class GlossReader:
    """Encodes senses, and keeps the vectors on disk under a hash of their text."""

    def __init__(self, model: "Model", wordnet: WordNet) -> None:
        self._model, self._wordnet = model, wordnet
        name = versioned(f"gloss-vectors-{model.name}", model.fingerprint, code_digest(__file__))
        self._folder = cache_folder() / name

    def vectors(self, sense: DictionarySense) -> np.ndarray:
        """A row for the word in `word: gloss`, and then one for the word in each example."""
        key = digest(sense.lemma, sense.pos, sense.gloss, sense.examples, sense.synonyms)
        if found := self._execute("SELECT rows FROM vectors WHERE key = ?", key):
            ((rows,),) = found
        else:
            rows = self._encode(sense).astype(np.float16).tobytes()
            self._execute("REPLACE INTO vectors VALUES (?, ?)", key, rows)
        size = self._model.heads.sense_vectors.shape[1]
        return np.frombuffer(rows, np.float16).reshape(-1, size).astype(np.float32)

    def _execute(self, statement: str, *values: bytes) -> list[tuple[bytes]]:
        """A cache that is read-only, full or damaged costs only time."""
        with suppress(OSError, sqlite3.Error):
            self._folder.mkdir(parents=True, exist_ok=True)
            note_use(self._folder)
            with closing(sqlite3.connect(self._folder / "vectors.db")) as database, database:
                database.execute("PRAGMA synchronous = OFF")
                database.execute("CREATE TABLE IF NOT EXISTS vectors (key PRIMARY KEY, rows)")
                return database.execute(statement, values).fetchall()
        return []

    def _encode(self, sense: DictionarySense) -> np.ndarray:
        headword = _tokens(sense.lemma.replace("_", " ")) or [sense.lemma]
        synonyms = ", ".join(sense.synonyms[:_MAX_SYNONYMS])
        gloss = _tokens(f"{sense.gloss}; {synonyms}" if synonyms else sense.gloss)
        texts = [([*headword, ":", *gloss], 0)]
        for example in sense.examples[:_MAX_EXAMPLES]:
            forms = _tokens(example.replace("~", " ".join(headword)))
            if (start := self._find(headword, sense.pos, forms)) is not None:
                texts.append((forms, start))
        return np.stack([
            self._model.read([forms])[0].words[start : start + len(headword)].mean(axis=0)
            for forms, start in texts
        ])  # fmt: skip

    def _find(self, headword: Sequence[str], pos: str, forms: Sequence[str]) -> int | None:
        """Where the word is in an example. WordNet need not know it, so a stem will do."""

        def is_form(word: str, form: str) -> bool:
            return form == word or word in self._wordnet.base_forms(form, pos)

        def has_stem(word: str, form: str) -> bool:
            return form.startswith(word.removesuffix("e").removesuffix("y") or word)

        starts = range(len(forms) - len(headword) + 1)
        found = (
            start
            for matches in (is_form, has_stem)
            for start in starts
            if all(matches(word, forms[at].lower()) for at, word in enumerate(headword, start))
        )
        return next(found, None)
