"""Measures a model as it ships: senses, calibration, parts of speech and arcs.

python -m tests.benchmarks.sense_model semcor.zip [CORPUS...] [--model NAME|DIR]

A corpus is in Raganato's format, or a treebank, or MASC's dev.data.xml.gz, which is scored by our
model-labelled sample, or semcor.zip again for its held-out documents, the default.

--shuffled mixes the sentences of all documents, as in a list of examples. --whole reads every
passage whole, with no test of cohesion.
"""

import argparse
import random
from pathlib import Path

import numpy as np
from lxml import etree

from workbench.formats.corpora import keys, raganato
from workbench.lexicon.wordnet import load_wordnet
from workbench.neural.model import load_model
from workbench.neural.passages import passages
from workbench.training.encoder.examples import Example, SemcorExamples, SenseLabel, treebank_texts
from workbench.training.semcor import HELD_OUT, read_semcor
from workbench.training.sense_corpora.sources import masc_documents


def outputs(model, texts):
    for text in texts:
        for run in passages([len(example.forms) for example in text]):
            examples = text[run.start : run.stop]
            yield from zip(
                examples, model.read([example.forms for example in examples]), strict=True
            )


def shuffled(texts):
    examples = [example for text in texts for example in text]
    random.Random(0).shuffle(examples)
    return [examples]


def raganato_texts(path, wordnet):
    answers = keys.read_keys(raganato.key_file(path).read_bytes(), path.name)

    def choice(instance):
        right = tuple(map(wordnet.ordinal, answers[instance.id]))
        senses = wordnet.ordinals(instance.lemma, instance.pos)
        return SenseLabel(instance.tokens[0] - 1, instance.tokens[-1], senses, right)

    return [
        [Example(s.forms, list(map(choice, s.instances))) for s in imported.document.sentences]
        for imported in raganato.read(etree.parse(path).getroot(), path, path.name)
    ]


def report_senses(title, model, texts, counts):
    rows, joins = [], []
    for example, output in outputs(model, texts):
        instances = [(range(c.start, c.stop), c.senses) for c in example.sense_labels]
        for choice, probs in zip(example.sense_labels, output.senses(instances), strict=True):
            ranked = [choice.senses[at] in choice.right for at in np.argsort(-probs)]
            first = choice.senses[0] in choice.right
            unseen = not any(counts[sense] for sense in choice.right)
            new_word = not any(counts[sense] for sense in choice.senses)
            rows.append((probs.max(), ranked[0], any(ranked[:3]), first, unseen, new_word))
        found = output.joined([join[:2] for join in example.joins]) > 0.5
        joins += zip(found, (join[2] for join in example.joins), strict=True)
    sureness, right, top_three, first, unseen, new_word = np.array(rows).T
    bins = (sureness * 10).astype(int).clip(max=9)
    by_sureness = right[np.argsort(-sureness, kind="stable")]
    precision = by_sureness.cumsum() / np.arange(1, len(rows) + 1)
    in_bulk = (np.flatnonzero(precision >= 0.95).max(initial=-1) + 1) / len(rows)
    print(f"{title}: {len(rows):,} instances")
    print(f"  F1 {right.mean():.1%}, first sense {first.mean():.1%}, top 3 {top_three.mean():.1%}")
    for name, among in [
        ("not the first sense", first == 0),
        ("sense not in training", unseen == 1),
        ("sense not in training, but its word is", unseen > new_word),
    ]:
        print(f"  {name}: {right[among].mean():.1%} of {among.sum():,}")
    error = np.abs(np.bincount(bins, sureness - right)).sum() / len(rows)
    print(f"  calibration error {error:.3f}")
    print(f"  the surest {in_bulk:.1%} are right 95% of the time")
    if joins := [join for join in joins if join[1] is not None]:
        found, meant = np.array(joins).T
        print(f"  multiword matches joined: F1 {2 * (found & meant).sum() / np.sum(joins):.1%}")


def report_syntax(title, model, texts):
    rows = []
    plain = np.array([name.partition(":")[0] for name in model.relations])
    for example, output in outputs(model, texts):
        heads = output.heads.argmax(axis=1)
        relations = plain[output.relations(np.arange(len(heads)) + 1, heads).argmax(axis=1)]
        attached = heads == example.heads
        labelled = attached & (relations == [name.partition(":")[0] for name in example.relations])
        rows += zip(output.upos.argmax(axis=1) == example.upos, attached, labelled, strict=True)
    upos, uas, las = np.mean(rows, axis=0)
    print(f"{title}: UPOS {upos:.1%}, UAS {uas:.1%}, LAS {las:.1%} (each word's best head)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("semcor", type=Path)
    parser.add_argument("corpora", type=Path, nargs="*")
    parser.add_argument("--model", default="fast")
    for name in ("--shuffled", "--whole"):
        parser.add_argument(name, action="store_true")
    arguments = parser.parse_args()
    wordnet, model = load_wordnet(), load_model(arguments.model)
    if arguments.whole:
        model.read = lambda passage: model.read_apart([passage])
    arranged = shuffled if arguments.shuffled else list
    documents = list(read_semcor(arguments.semcor))
    semcor = SemcorExamples(wordnet, [d for d in documents if d.name not in HELD_OUT])

    for path in arguments.corpora or [arguments.semcor]:
        if ".conllu" in path.name:
            report_syntax(path.name, model, arranged(treebank_texts(path)))
            continue
        if path == arguments.semcor:
            texts = [semcor.text(d) for d in documents if d.name in HELD_OUT]
        elif path.name.startswith("dev."):
            texts = list(map(semcor.text, masc_documents([path], "masc-dev", [])))
        else:
            texts = raganato_texts(path, wordnet)
        report_senses(path.name, model, arranged(texts), semcor.counts)


if __name__ == "__main__":
    main()
