"""How much a person's confirmations help with later uses of the same word.

    python -m tests.benchmarks.learning SEMCOR.zip [ALL.data.xml] [--fit]

A simulated user goes through each document in order and confirms every word's right sense. A
repeated word is one with several senses whose lemma and part of speech came earlier in its
document. `--fit` chooses `VoteParameters` on held-out SemCor documents, and nothing else.
"""

import argparse
from collections import defaultdict
from dataclasses import astuple
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from workbench.analysis.jobs import Settings, Wants
from workbench.analysis.learning import Exemplar, Exemplars, VoteParameters
from workbench.execution.batch import analyse_locally
from workbench.formats.corpora.tokenised import DocumentBuilder
from workbench.formats.reading import read_file
from workbench.lexicon.wordnet import load_wordnet, split_key
from workbench.model.decisions import SenseDecision
from workbench.model.text import Instance
from workbench.training.semcor import HELD_OUT, read_semcor


def held_out(path):
    wordnet = load_wordnet()
    for document in read_semcor(path, HELD_OUT):
        builder = DocumentBuilder(document.name)
        for sentence in document.sentences:
            tags = [
                SenseDecision(
                    tuple(range(t.start + 1, t.stop + 1)), *split_key(t.keys[0]), "senses", t.keys
                )
                for t in sentence.tags
                if wordnet.ordinal(t.keys[0]) is not None
            ]
            instances = tuple(Instance("", t.tokens, t.lemma, t.pos) for t in tags)
            words = [(form, " ") for form in sentence.forms]
            builder.add(words, instances=instances, tags=[(tag, True) for tag in tags])
        yield builder.finish()


def uses_by_entry(corpus, model):
    """For each entry with several senses, its uses in order: document, target and right keys."""
    uses = defaultdict(list)
    wants = Wants(senses=True, vectors=True)
    for number, imported in enumerate(corpus):
        for analysed in analyse_locally([imported.document], wants, Settings(model), 1):
            right = {d.tokens: d.keys for d in imported.decisions.get(analysed.number - 1, ())}
            for target in analysed.analysis.targets:
                if len(target.senses) > 1 and target.tokens in right:
                    uses[target.lemma, target.pos].append((number, target, right[target.tokens]))
    return [entry for entry in uses.values() if len(entry) > 1]


def passes(entries, votes, across):
    """Each use that has earlier ones: whether one is in its document, and how it fares."""
    for uses in entries:
        for at, (document, target, right) in enumerate(uses):
            earlier = [use for use in uses[:at] if across or use[0] == document]
            if earlier:
                examples = [Exemplar.of(k, t, d) for d, t, keys in earlier for k in keys]
                (learnt,) = Exemplars(examples, votes).adapt([target], [document])
                probability = sum(p for key, p in learnt.senses if key in right)
                hits = target.likeliest[0] in right, learnt.likeliest[0] in right
                yield earlier[-1][0] == document, *hits, probability, learnt.likeliest[1]


def fit(entries):
    def loss(values):
        probabilities = [row[3] for row in passes(entries, VoteParameters(*values), across=True)]
        return -np.log(np.maximum(probabilities, 1e-9)).mean()

    found = minimize(
        loss, astuple(VoteParameters()), method="L-BFGS-B", options={"eps": 1e-3, "maxiter": 12}
    )
    return VoteParameters(*found.x.round(2).tolist())


def report(name, entries, votes):
    within = np.array(list(passes(entries, votes, across=False)))
    across = np.array([row for row in passes(entries, votes, across=True) if not row[0]])
    for title, rows in (("repeated words", within), ("seen only in other documents", across)):
        _, before, after, _, sureness = rows.mean(axis=0)
        print(
            f"{name}, {title}: {len(rows)} uses, {before:.1%} right before and {after:.1%} after "
            f"(errors {(1 - after) / (1 - before) - 1:+.0%}), mean confidence {sureness:.1%}"
        )


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("semcor", type=Path)
    options.add_argument("test", type=Path, nargs="?")
    options.add_argument("--fit", action="store_true")
    options.add_argument("--model", default="fast")
    arguments = options.parse_args()
    kept_out = uses_by_entry(held_out(arguments.semcor), arguments.model)
    chosen = fit(kept_out) if arguments.fit else VoteParameters()
    print(chosen)
    report("SemCor, held out", kept_out, chosen)
    if arguments.test:
        report(
            arguments.test.name, uses_by_entry(read_file(arguments.test), arguments.model), chosen
        )
