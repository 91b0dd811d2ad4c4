"""What the model is told of each synset that an ambiguous word can mean: gloss and relatives."""

import hashlib
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy import sparse

from workbench.data.compiled import compiled
from workbench.lexicon.names import LEXICOGRAPHER_FILES
from workbench.lexicon.wordnet import WordNet
from workbench.model.progress import Progress

_GLOSS_PIECES = 32
_BATCH_PIECES = 1024
_UNLIKE = ("antonym", "hypernym", "instance hypernym")


class Synsets:
    """Numbers those synsets by *row*."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        entries = (wordnet.ordinals(*entry) for entry in wordnet.entries())
        ambiguous = [ordinal for senses in entries if len(senses) > 1 for ordinal in senses]
        self.numbers = np.unique(wordnet.sense_synsets[ambiguous])
        rows = np.full(len(wordnet.synset_senses), -1)
        rows[self.numbers] = np.arange(len(self.numbers))
        self.sense_rows = rows[wordnet.sense_synsets]
        """By ordinal, with -1 for the senses that have no rival."""

    def glosses(self) -> list[str]:
        """Each row as `words (hypernym): definition`."""
        wordnet = self._wordnet
        texts = []
        for synset in map(wordnet.synset, self.numbers):
            parents = [wordnet.synset(n).words[0] for n in wordnet.hypernyms(synset.number)]
            title = ", ".join(synset.words[:4]) + (f" ({min(parents)})" if parents else "")
            texts.append(f"{title.replace('_', ' ')}: {synset.definition}")
        return texts

    def relatives(self) -> sparse.csr_array:
        """Rows x embeddings: how much of each learned embedding goes into each row's vector.

        A row's own embedding comes first. The others let a rare sense borrow from its lexicographer
        file, its ancestors and its neighbours, as in EWISER (Bevilacqua and Navigli, 2020).
        """
        wordnet = self._wordnet
        files = len(wordnet.synset_senses)
        columns, weights, starts = [], [], [0]
        for number in self.numbers.tolist():
            file = LEXICOGRAPHER_FILES.index(wordnet.synset(number).lexicographer_file)
            columns += [number, files + file]
            weights += [1.0, 0.7]
            for group in (self._ancestors(number), self._neighbours(number)):
                columns += group
                weights += [0.8 / max(len(group), 2) ** 0.5] * len(group)
            starts.append(len(columns))
        shape = (len(self.numbers), files + len(LEXICOGRAPHER_FILES))
        return sparse.csr_array((np.array(weights, np.float32), columns, starts), shape)

    def _ancestors(self, synset: int) -> list[int]:
        found = self._wordnet.hypernyms(synset)
        for ancestor in found:
            found += [n for n in self._wordnet.hypernyms(ancestor) if n not in found]
        return found[:8]

    def _neighbours(self, synset: int) -> list[int]:
        """The eight most often tagged of the synsets that other relations lead to."""
        wordnet = self._wordnet
        found = set()
        for name, targets in wordnet.synset_relations.of(synset).items():
            found |= set() if name in _UNLIKE else set(targets)
        for sense in wordnet.synset_senses[synset]:
            for name, senses in wordnet.sense_relations.of(sense).items():
                found |= set() if name in _UNLIKE else set(wordnet.sense_synsets[senses].tolist())

        def rarity(number: int) -> tuple[int, int]:
            return -sum(int(wordnet.sense_counts[s]) for s in wordnet.synset_senses[number]), number

        return sorted(found - {synset}, key=rarity)[:8]


def gloss_vectors(texts: list[str], hub_name: str, progress: Progress) -> np.ndarray:
    """The standardised mean embedding of each text. They take minutes, so they are cached."""

    def build(folder: Path) -> None:
        np.save(folder / "vectors.npy", _embed(texts, hub_name, progress))

    digest = hashlib.sha256("\n".join([hub_name, *texts]).encode()).hexdigest()[:16]
    vectors = np.load(compiled(f"glosses-{digest}", build) / "vectors.npy").astype(np.float32)
    # A few of an encoder's dimensions may be dead.
    return (vectors - vectors.mean(0)) / vectors.std(0).clip(0.01)


def _embed(texts: list[str], hub_name: str, progress: Progress) -> np.ndarray:
    import torch
    from transformers import AutoModel, AutoTokenizer

    from workbench.experiments.encoder.bert import DEVICE, PRECISION

    encoder = AutoModel.from_pretrained(hub_name, dtype=PRECISION).to(DEVICE).eval()
    tokenizer = AutoTokenizer.from_pretrained(hub_name)
    ids = tokenizer(texts, truncation=True, max_length=_GLOSS_PIECES)["input_ids"]
    by_length = defaultdict(list)
    for row, pieces in enumerate(ids):
        by_length[len(pieces)].append(row)
    vectors = np.zeros((len(texts), encoder.config.hidden_size), np.float16)
    done = 0
    for length, rows in sorted(by_length.items()):
        size = _BATCH_PIECES // length
        for batch in (rows[at : at + size] for at in range(0, len(rows), size)):
            with torch.inference_mode():
                output = encoder(torch.tensor([ids[row] for row in batch], device=DEVICE))
            vectors[batch] = output.last_hidden_state.float().mean(1).cpu().numpy()
            done += len(batch)
            progress("Reading glosses", done, len(texts))
    return vectors
