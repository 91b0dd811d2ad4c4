"""Measures `initiator` and `essence` against the subjects and objects of a UD treebank.

    python -m tests.benchmarks.contexts TREEBANK.conllu.gz [--trees SOURCE] [--limit N]

The reference is the treebank's enhanced graph, which adds the subjects and objects that conjuncts,
controlled verbs and relative pronouns stand for. A pair is a VERB of the treebank and its argument.
"""

import argparse
import gzip
import time
from collections import Counter, defaultdict
from pathlib import Path

import conllu

from workbench.analysis.analyser import Analyser
from workbench.analysis.contexts import token_contexts
from workbench.analysis.jobs import Job, Settings, Wants
from workbench.model.analysis import Dependency
from workbench.training.treebank import read_treebank

ROLES = ("initiator", "essence")
SETTINGS = {
    "model": Settings(),
    "linkage": Settings(tree_from="linkage"),
    "no-links": Settings(links=False),
    "cost": Settings(ranker="cost"),
}


def treebank(path):
    """Each sentence, with its words as the file annotates them."""
    sentences = [gold.sentence for document in read_treebank(path) for gold in document]
    with gzip.open(path, "rt", encoding="utf-8") as file:
        words = [
            s.filter(id=lambda number: isinstance(number, int)) for s in conllu.parse_incr(file)
        ]
    return list(zip(sentences, words, strict=True))


def reference(words):
    """(role, verb, argument) for each subject and object, by the table of relations."""
    arguments = defaultdict(list)
    for word in words:
        for relation, head in word["deps"]:
            if isinstance(head, int) and head and words[head - 1]["upos"] == "VERB":
                arguments[head].append((relation.removesuffix(":xsubj"), word["id"]))
    pairs = set()
    for verb, arcs in arguments.items():
        has_object = any(relation == "obj" for relation, _ in arcs)
        roles = {"nsubj": "initiator", "obl:agent": "initiator", "obj": "essence"}
        if not has_object:
            roles |= {"nsubj:pass": "essence", "iobj": "essence"}
        # The graph does not mark the understood subject of `to be seen` as passive. The verb does.
        if (words[verb - 1]["feats"] or {}).get("Voice") == "Pass":
            roles["nsubj"] = roles.get("nsubj:pass", "goal")
        pairs |= {(roles[relation], verb, noun) for relation, noun in arcs if relation in roles}
    return {pair for pair in pairs if pair[0] in ROLES}


def syntax(analyser, sentence, words, trees):
    """Lemmas, tags, linkage and tree. With the treebank's own trees there are no links."""
    if trees == "gold":
        tags = tuple(word["upos"] for word in words)
        tree = [Dependency(word["head"], word["deprel"], "linkage") for word in words]
        return [word["lemma"] for word in words], tags, None, tree
    wants = Wants(senses=False, parse=True, tree=True)
    [[analysis]] = analyser.analyse(Job((sentence,), {0: ()}, wants))
    linkage = analysis.parse and analysis.parse.linkages[0]
    return analysis.lemmas, analysis.tags, linkage, analysis.tree


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("treebank", type=Path)
    options.add_argument("--trees", choices=(*SETTINGS, "gold"), default="model")
    options.add_argument("--limit", type=int, help="use this many sentences, evenly spread")
    options.add_argument("--errors", action="store_true", help="print each disagreement")
    arguments = options.parse_args()
    analyser = Analyser(SETTINGS.get(arguments.trees, Settings()))
    sentences = treebank(arguments.treebank)
    sentences = sentences[:: max(1, len(sentences) // (arguments.limit or len(sentences)))]
    counts, seconds = Counter(), 0.0
    for sentence, words in sentences:
        parts = syntax(analyser, sentence, words, arguments.trees)
        contexts = token_contexts(analyser.wordnet, sentence, *parts)
        started = time.thread_time()
        token_contexts(analyser.wordnet, sentence, *parts)
        seconds += time.thread_time() - started
        found = {
            (relation.name, word["id"], relation.token)
            for word, context in zip(words, contexts, strict=True)
            for relation in context
            if relation.name in ROLES and word["upos"] == "VERB"
        }
        wanted = reference(words)
        judged = {pair[:2] for pair in wanted}
        counts.update((pair[0], "wanted") for pair in wanted)
        counts.update((pair[0], "found") for pair in found)
        counts.update((pair[0], "judged") for pair in found if pair[:2] in judged)
        counts.update((pair[0], "right") for pair in found & wanted)
        for role, verb, noun in sorted(found ^ wanted) if arguments.errors else ():
            sign = "+" if (role, verb, noun) in found else "-"
            verb, noun = words[verb - 1], words[noun - 1]
            print(sign, role, verb["deprel"], verb, noun, noun["deprel"], "|", sentence.text)
    print(f"{len(sentences)} sentences, {1000 * seconds / len(sentences):.2f} ms each")
    print("role       pairs  precision  recall     F1  precision where the verb has the role")
    for role in ROLES:
        right, found, wanted, judged = (
            counts[role, kind] for kind in ("right", "found", "wanted", "judged")
        )
        figures = (right / found, right / wanted, 2 * right / (found + wanted), right / judged)
        print(f"{role:9} {wanted:6}", *(f"{100 * figure:8.1f}" for figure in figures))


if __name__ == "__main__":
    main()
