"""The two hypernym paths that meet at the most informative subsumer, for drawing."""

import math

import networkx

from workbench.lexicon.similarity.ancestry import load_ancestry
from workbench.lexicon.similarity.catalogue import MeasureOptions
from workbench.lexicon.similarity.results import HypernymPaths, PathNode
from workbench.lexicon.similarity.subsumers import KEPT, SKIPPED, branching, load_shapes, subsumers
from workbench.lexicon.similarity.words import sense_name
from workbench.lexicon.wordnet import Sense, WordNet

_TIE_BREAK = 1e-3


def hypernym_paths(
    wordnet: WordNet, first: Sense, second: Sense, options: MeasureOptions
) -> HypernymPaths:
    """Each path has the fewest kept synsets, and of such paths the smallest shape."""
    ends = {second.synset: second, first.synset: first}
    roles, branches = load_shapes(wordnet, options).roles, branching(wordnet)
    graph = networkx.DiGraph()
    for synset in {int(n) for end in ends for n in load_ancestry(wordnet).of(end)}:
        graph.add_node(synset)
        for parent in wordnet.hypernyms(synset):
            weight = (roles[parent] == KEPT) + _TIE_BREAK * math.log(branches[parent])
            graph.add_edge(synset, parent, weight=weight)

    def node(synset: int) -> PathNode:
        sense = ends.get(synset) or wordnet.sense(wordnet.synset_senses[synset][0])
        kept = roles[synset] >= (SKIPPED if synset in ends else KEPT)
        definition = wordnet.synset(synset).definition
        return PathNode(sense_name(sense), definition, int(branches[synset]), bool(kept))

    def climb(start: int, top: int = -1) -> tuple[PathNode, ...]:
        """Up to just below `top`, or else to the nearest root."""
        lengths, paths = networkx.single_source_dijkstra(graph, start)
        roots = (synset for synset in lengths if not graph.out_degree(synset))
        path = paths[top][:-1] if top >= 0 else paths[min(roots, key=lengths.get)]
        return tuple(map(node, path))

    subsumer = int(subsumers(wordnet, first.synset, second.synset, options))
    below = (climb(sense.synset, subsumer) for sense in (first, second))
    return HypernymPaths(next(below), next(below), climb(subsumer) if subsumer >= 0 else ())
