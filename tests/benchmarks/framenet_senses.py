"""Tags FrameNet's sentences with its lexical units, as a sense table of their definitions alone.

    python -m tests.benchmarks.framenet_senses framenet_v17 [--model NAME]

A word's units stand in order of their number of sentences.
"""

import argparse
import random
import re
from collections import defaultdict
from pathlib import Path

import numpy as np
from lxml import etree

from tests.benchmarks.no_fit import calibration_error
from workbench.analysis.senses.scorer import SenseScorer, load_sense_heads
from workbench.lexicon.inventory import load_inventory
from workbench.model.analysis import Target
from workbench.model.inventory import DictionarySense
from workbench.neural.model import load_model

WORDS, USES_PER_WORD = 80, 6
CLASSES = {"n": "NOUN", "v": "VERB", "a": "ADJ"}


def ambiguous_words(folder):
    """The ids of each word's units that have sentences, where there are several."""
    found = defaultdict(list)
    for unit in etree.parse(folder / "luIndex.xml").iter("{*}lu"):
        lemma, _, pos = unit.get("name").rpartition(".")
        if lemma.isalpha() and pos in CLASSES and (count := int(unit.get("numAnnotInstances"))):
            found[lemma.lower(), CLASSES[pos]].append((-count, unit.get("ID")))
    return [(e, [id_ for _, id_ in sorted(units)]) for e, units in found.items() if len(units) > 1]


def read_unit(folder, entry, id_):
    """Its sense, and its sentences with the index of the word in each."""
    root = etree.parse(folder / "lu" / f"lu{id_}.xml")
    gloss = re.sub(r"^\s*(COD|FN)\s*:?", "", root.findtext("{*}definition") or "").strip()
    uses = []
    for sentence in root.iter("{*}sentence"):
        label, text = sentence.find(".//{*}label[@name='Target']"), sentence.findtext("{*}text")
        if label is not None and label.get("start"):
            uses.append((id_, text.split(), len(text[: int(label.get("start")) + 1].split()) - 1))
    return DictionarySense(id_, *entry, gloss), uses


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="fast")
    arguments = parser.parse_args()
    model, rng, rows = load_model(arguments.model), random.Random(0), []
    scorer = SenseScorer(load_inventory(), model, load_sense_heads(arguments.model))
    for entry, ids in rng.sample(ambiguous_words(arguments.folder), WORDS):
        senses, found = zip(*(read_unit(arguments.folder, entry, id_) for id_ in ids), strict=True)
        uses = [use for some in found for use in some]
        for right, forms, at in rng.sample(uses, min(USES_PER_WORD, len(uses))):
            word = model.read([forms])[0].words[at]
            key, p = scorer.from_glosses(Target((1,), *entry, ()), word, senses).likeliest
            rows.append((key == right, ids[0] == right, p))
    hits, first, confidences = np.array(rows, float).T
    print(
        f"{len(rows)} uses: {hits.mean():.1%} right, first sense {first.mean():.1%}, "
        f"mean confidence {confidences.mean():.1%}, "
        f"calibration error {calibration_error(confidences, hits):.3f}"
    )


if __name__ == "__main__":
    main()
