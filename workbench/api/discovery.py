"""Sense discovery on files and projects, with results that a window or a terminal can show."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.cluster import hierarchy

from workbench.api.clusters import MOST_CLUSTERS, Cluster, Clustering, Member
from workbench.api.corpora import read_texts
from workbench.api.training import check_folder
from workbench.data.paths import PathName
from workbench.formats.charts.chart import shortened
from workbench.formats.reports import Plot
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.training.taggers import discovery
from workbench.training.taggers.examples import Occurrence, Text, by_entry, uses_in

_LEAVES = 48
"""The dendrogram shows only the last merges."""
_MARGIN = 60


@dataclass(frozen=True, slots=True)
class WordUses:
    """One word's uses with the tree of their contexts."""

    uses: Sequence[Occurrence]
    found: discovery.SenseClustering

    def _member(self, number: int) -> Member:
        text, line, target = self.uses[number]
        sentence = line.sentence
        first, last = (sentence.tokens[target.tokens[end] - 1] for end in (0, -1))
        start, end = first.start - sentence.start, last.end - sentence.start
        parts = sentence.text[:start], sentence.text[start:end], sentence.text[end:]
        before, word, after = (" ".join(part.split()) for part in parts)
        before, after = shortened(before[::-1], _MARGIN)[::-1], shortened(after, _MARGIN)
        return Member(
            number, text.name, target.tokens, before, word, after, self.uses[number].sense
        )

    def clustering(self, count: int) -> Clustering:
        """The tree cut into `count` clusters, or fewer where uses are alike."""
        if not 1 <= count <= MOST_CLUSTERS:
            raise WorkbenchError(f"Ask for 1 to {MOST_CLUSTERS} clusters.")
        found, numbers = self.found, self.found.clusters(count)
        order = np.argsort(-found.typicality(numbers), kind="stable")
        clusters = []
        for number, features in enumerate(found.typical_features(numbers)):
            members = tuple(map(self._member, order[numbers[order] == number].tolist()))
            tags = Counter(member.sense for member in members if member.sense)
            clusters.append(
                Cluster(tuple(features), members, max(tags, key=tags.__getitem__, default=""))
            )
        drawn = hierarchy.dendrogram(found.tree, _LEAVES, "lastp", no_plot=True)
        sizes = [
            1 if n < len(numbers) else int(found.tree[n - len(numbers), 3]) for n in drawn["leaves"]
        ]
        in_order = numbers[hierarchy.leaves_list(found.tree)]
        heights = np.append(found.tree[:, 2], found.tree[-1, 2] * 1.1)
        below = heights[-len(clusters) - 1] if len(clusters) < len(heights) else 0.0
        # The library puts the leaves at 5, 15, 25 and so on.
        joins = zip(drawn["icoord"], drawn["dcoord"], strict=True)
        return Clustering(
            found.lemma,
            found.pos,
            tuple(clusters),
            tuple(
                ((xs[0] - 5) / 10, (xs[3] - 5) / 10, float(ys[0]), float(ys[3]), float(ys[1]))
                for xs, ys in joins
            ),
            tuple(in_order[np.cumsum(sizes) - 1].tolist()),
            float(below + heights[-len(clusters)]) / 2,
        )

    def save_tagger(self, count: int, names: Mapping[int, str], folder: PathName) -> None:
        """`names` gives clusters, numbered from 1, a sense key, a `word#number` or any label."""
        check_folder(Path(folder))
        self.found.tagger(load_wordnet(), count, names).save(Path(folder))


def word_uses(word: str, texts: Sequence[Text], progress: Progress = silent) -> WordUses:
    """Cluster the uses of `bank.n`, or of `bank` in its commonest part of speech."""
    found = uses_in(texts, [word])
    entries = by_entry(use for use in found if use.sense or use.target.decision is None)
    uses = max(entries.values(), key=len, default=[])
    progress("Clustering", 0, 0)
    return WordUses(uses, discovery.discover(uses))


def discover(word: str, corpora: Iterable[PathName], *, progress: Progress = silent) -> WordUses:
    """Cluster a word's uses in texts, corpora or projects. Their senses play no part."""
    texts = read_texts(map(Path, corpora), untagged=True, progress=progress, words=[word])
    return word_uses(word, texts, progress)


def dendrogram(clustering: Clustering) -> Plot:
    series: dict[str, tuple[list[float], list[float]]] = {}
    for leaf, cluster in enumerate(clustering.leaves):
        xs, ys = series.setdefault(f"cluster {cluster + 1}", ([], []))
        xs += [leaf, np.nan]
        ys += [0, np.nan]
    for cluster_, places, heights in clustering.strokes():
        name = "above the cut" if cluster_ is None else f"cluster {cluster_ + 1}"
        xs, ys = series.setdefault(name, ([], []))
        xs += [*places, np.nan]
        ys += [*heights, np.nan]
    return Plot(
        "dendrogram", f"The uses of “{clustering.lemma}”", "Groups of uses", "Ward distance", series
    )
