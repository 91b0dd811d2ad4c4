"""Sense discovery: agglomerative clustering of one word's contexts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.cluster import hierarchy

from workbench.analysis.taggers.tagger import Floats
from workbench.analysis.taggers.trained import TaggerConfig, TaggerParameters
from workbench.lexicon.wordnet import WordNet
from workbench.model.errors import WorkbenchError
from workbench.neural.vectors import unit
from workbench.training.taggers.counting import word_examples
from workbench.training.taggers.examples import Occurrence
from workbench.training.taggers.matrices import one_hot, weights_of

MOST_USES = 5000
"""Clustering takes memory as the square of the uses."""
_DIMENSIONS = 12
_TAG_WEIGHT, _PLACE_WEIGHT = 0.2, 0.5
"""Beside a co-occurring word's. At full weight the clusters are of syntax, and not of sense."""


@dataclass(frozen=True, slots=True)
class SenseClustering:
    """The result of word sense induction: a dendrogram over one word's contexts."""

    lemma: str
    pos: str
    features: Sequence[str]
    weights: Floats
    """Each feature's, which is higher for a rare one."""
    contexts: sparse.csr_array
    """Uses by features, each row of length 1."""
    tree: Floats
    """As `scipy.cluster.hierarchy.linkage` gives it."""

    def clusters(self, count: int) -> np.ndarray:
        """Each use's cluster, from 0, numbered from the left of the dendrogram."""
        found = hierarchy.fcluster(self.tree, count, "maxclust") - 1
        firsts = np.unique(found[hierarchy.leaves_list(self.tree)], return_index=True)[1]
        return firsts.argsort().argsort()[found]

    def centres(self, clusters: np.ndarray) -> Floats:
        """Each cluster's average context, of length 1."""
        return unit((one_hot(clusters, clusters.max() + 1).T @ self.contexts).toarray())

    def typical_features(self, clusters: np.ndarray, count: int = 5) -> list[list[str]]:
        """For each cluster, the features that set it apart most."""
        centres = self.centres(clusters)
        others = (centres.sum(axis=0) - centres) / max(len(centres) - 1, 1)
        return [
            [self.features[at] for at in np.argsort(-row)[:count] if row[at] > 0]
            for row in centres - others
        ]

    def typicality(self, clusters: np.ndarray) -> Floats:
        """How like its cluster's average each use is."""
        return (self.contexts @ self.centres(clusters).T)[np.arange(len(clusters)), clusters]

    def tagger(self, wordnet: WordNet, count: int, names: Mapping[int, str]) -> TaggerParameters:
        """A tagger that gives a new use the name of the nearest named cluster.

        `names` has a sense key, a `word#number` or any label, by the cluster's number from 1.
        """
        centres = self.centres(self.clusters(count)) * self.weights
        if not names or not set(names) <= set(range(1, len(centres) + 1)):
            raise WorkbenchError(f"Name at least one of the clusters 1 to {len(centres)}.")
        keys = wordnet.keys(self.lemma, self.pos)
        numbered = {f"{self.lemma}#{number}": key for number, key in enumerate(keys, 1)}
        senses = {f"cluster {n}": numbered.get(name, name) for n, name in sorted(names.items())}
        labels = tuple(dict.fromkeys(senses.values()))
        features = np.array(self.features, object)
        rows = [centres[number - 1] for number in sorted(names)]
        cells = ((c, features[row > 0], row[row > 0]) for c, row in zip(senses, rows, strict=True))
        description = TaggerConfig(
            "clusters",
            {"lemma": self.lemma, "pos": self.pos, "names": senses},
            {} if set(labels) <= set(keys) else {f"{self.lemma} {self.pos}": labels},
            self.contexts.shape[0],
        )
        return TaggerParameters(description, weights_of(cells).arrays("weights"))


def discover(uses: Sequence[Occurrence]) -> SenseClustering:
    """Ward's method on the contexts of one word, reduced by latent semantic analysis."""
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.preprocessing import normalize

    if not 3 <= len(uses) <= MOST_USES:
        raise WorkbenchError(
            f"Clustering takes 3 to {MOST_USES:,} uses of a word, and this one has {len(uses):,}. "
            "Choose another word, or other texts."
        )
    word = word_examples(uses, (), least=2)
    if len(word.features) < 2:
        raise WorkbenchError("These uses have nothing in common to cluster by. Add more text.")
    is_tag = [name.startswith("tag") for name in word.features]
    weights = np.select([is_tag, word.placed], [_TAG_WEIGHT, _PLACE_WEIGHT], 1)
    weights *= TfidfTransformer().fit(word.matrix).idf_
    # Uses in one passage have all its words in common, whatever they mean.
    sharing = Counter(id(use.line.topic) for use in uses)
    shares = np.array([[1 / sharing[id(use.line.topic)]] for use in uses])
    wide = np.array([name.startswith("passage:") for name in word.features])
    diluted = word.matrix.multiply(weights * wide).multiply(shares)
    contexts = normalize(sparse.csr_array(word.matrix.multiply(weights * ~wide) + diluted))
    reduction = TruncatedSVD(min(_DIMENSIONS, *contexts.shape), random_state=0)
    # Uses that are all alike have no variance.
    with np.errstate(invalid="ignore", divide="ignore"):
        tree = hierarchy.linkage(normalize(reduction.fit_transform(contexts)), "ward")
    return SenseClustering(*uses[0].entry, word.features.tolist(), weights, contexts, tree)
