"""The lecture's taggers on `hard`, `interest`, `line` and `serve`, with the corpus's own labels.

    python -m tests.benchmarks.lexical_samples senseval.zip [test|choose]

Of every five instances one is for the test, one for choosing settings, and three for training.
"""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from workbench.analysis.taggers.loading import trained_tagger
from workbench.analysis.taggers.maxent.settings import MaxentSettings
from workbench.api.corpora import read_texts
from workbench.formats.reports import Table
from workbench.lexicon.wordnet import load_wordnet
from workbench.training.taggers.discovery import discover
from workbench.training.taggers.examples import Text, by_entry, uses_in
from workbench.training.taggers.recipe import Training, read_seeds
from workbench.training.taggers.training import train_on

SEEDS = {
    "hard": "HARD1=hard to,hard time HARD2=hard work,hard look HARD3=soft,surface",
    "interest": "interest_1=expressed,buying interest_3=pursue interest_4=public interest,best "
    "interest_5=stake,sell interest_6=rate",
    "line": "cord=rope,fish division=between,fine line formation=wait,stand phone=telephone,call "
    "product=product,company text=write,speech",
    "serve": "SERVE10=dinner,sauce SERVE12=chairman,president SERVE2=purpose,serves to "
    "SERVE6=customer,airline",
}
"""Up to two words or phrases a sense, model-chosen from its meaning and never tuned."""
TAGS = 40
FEW = 5
CLUSTERS = 12


def untagged(text):
    lines = [
        replace(x, targets=tuple(replace(t, decision=None) for t in x.targets)) for x in text.lines
    ]
    return Text(text.name, lines, own_labels=True)


def taggers(wordnet, lemma, uses):
    texts = [use.text for use in uses]
    window = MaxentSettings(features=("distribution", "window"), variance=3.0)
    for method in ("naive-bayes", "decision-list"):
        yield method, train_on(wordnet, texts, Training(method))
    yield "maxent, window features", train_on(wordnet, texts, Training("maxent", maxent=window))
    lines = re.split(r" (?=\S+=)", SEEDS[lemma])
    seeded = Training("yarowsky", seeds=read_seeds(lines))
    yield "yarowsky, seed words", train_on(wordnet, list(map(untagged, texts)), seeded)
    tagged = set(np.linspace(0, len(texts) - 1, TAGS).astype(int).tolist())
    few = [texts[at] for at in sorted(tagged)]
    rest = [untagged(text) for at, text in enumerate(texts) if at not in tagged]
    yield f"yarowsky, {TAGS} tags", train_on(wordnet, few + rest, Training("yarowsky"))
    yield "decision-list, the same tags", train_on(wordnet, few, Training("decision-list"))
    found = discover(uses)
    clusters, names = found.clusters(CLUSTERS), {}
    order = (-found.typicality(clusters)).argsort()
    for cluster in set(clusters.tolist()):
        # As a person would name it: from a look at its most typical uses.
        typical = order[clusters[order] == cluster][:FEW]
        names[cluster + 1] = Counter(uses[at].sense for at in typical).most_common(1)[0][0]
    yield f"{CLUSTERS} named clusters", found.tagger(wordnet, CLUSTERS, names)


@click.command(help=__doc__)
@click.argument("path")
@click.argument("part", type=click.Choice(["test", "choose"]), default="test")
def main(path, part):
    wordnet, rows = load_wordnet(), {}
    words = by_entry(uses_in(read_texts([Path(path)], processes=1)))
    for (lemma, _), uses in words.items():
        training = [use for at, use in enumerate(uses) if at % 5 > 1]
        test = uses[part != "test" :: 5]
        commonest = Counter(use.sense for use in training).most_common(1)[0][0]
        right = sum(use.sense == commonest for use in test)
        rows.setdefault("commonest label", []).append(100 * right / len(test))
        for name, trained in taggers(wordnet, lemma, training):
            tagger = trained_tagger(wordnet, trained)
            right = sum(tagger.tag(use.line)[0].likeliest[0] == use.sense for use in test)
            rows.setdefault(name, []).append(100 * right / len(test))
    columns = ["tagger", *(lemma for lemma, _ in words), "mean"]
    print(Table("", "Accuracy", columns, [[k, *v, sum(v) / len(v)] for k, v in rows.items()]))


if __name__ == "__main__":
    main()
