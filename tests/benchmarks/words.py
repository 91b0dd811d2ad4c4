"""The whole path from plain text to senses, on the SemCor documents that no model trains on.

    python tests/benchmarks/words.py semcor.zip [--model NAME|DIR] [--part report|choose] [--errors]

Settings are chosen on half of those documents, and figures are reported on the other half.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from workbench.analysis.collocations import find_collocations
from workbench.analysis.lemmas import lemmatise
from workbench.analysis.senses.scorer import SenseScorer, load_sense_heads
from workbench.analysis.targets import find_targets
from workbench.lexicon.inventory import load_inventory
from workbench.lexicon.wordnet import load_wordnet
from workbench.neural.model import load_model
from workbench.training.multiwords.inference import tagged
from workbench.training.multiwords.plain_text import plain_text
from workbench.training.semcor import HELD_OUT, read_semcor

CHOOSE = {"br-a12", "br-f16", "br-h12", "br-j30", "br-l12"}
PARTS = {"choose": CHOOSE, "report": HELD_OUT - CHOOSE, "both": HELD_OUT}


def targets(wordnet, model, text, clock):
    """Each target that has senses, with its tokens."""
    scorer = SenseScorer(load_inventory(), model, load_sense_heads(model.name))
    for sentence, tags, reading in tagged(model, text.sentences):
        started = time.process_time()
        lemmas = lemmatise(wordnet, sentence.forms, tags)
        collocations = find_collocations(wordnet, sentence, tags, reading)
        found = find_targets(wordnet, sentence, tags, lemmas, collocations, (), reading)
        scored = scorer.score(found, reading)
        clock.update(seconds=time.process_time() - started, tokens=len(tags))
        for target in scored:
            if target.senses:
                yield target, [sentence.tokens[number - 1] for number in target.tokens]


def tally(wordnet, text, found, counts, errors):
    # SemCor was tagged with WordNet 1.6. Words whose sense 3.0 dropped count neither way.
    gold = {t for t in text.tags.values() if any(wordnet.ordinal(k) is not None for k in t.keys)}
    counts.update({"gold": len(gold), "gold multiwords": sum(tag.multiword for tag in gold)})
    missed = set(gold)
    for target, tokens in found:
        tag = text.tags.get(tokens[0].start)
        same = tag is not None and tag.covers(tokens, target.lemma)
        if same and tag not in gold:
            continue
        counts.update({"found": 1, "found multiwords": len(tokens) > 1})
        words = " ".join(token.text for token in tokens)
        if not same:
            errors[f"extra {words} {target.pos}"] += 1
            continue
        missed.remove(tag)
        entry = (tag.lemma, tag.pos) == (target.lemma, target.pos)
        if not entry:
            errors[f"entry {words} {target.lemma} {target.pos} for {tag.lemma} {tag.pos}"] += 1
        counts.update(
            {
                "Multiwords": tag.multiword and len(tokens) > 1,
                "Targets": 1,
                "with part of speech": tag.pos == target.pos,
                "and lemma": entry,
                "and sense": target.likeliest[0] in tag.keys,
                "or first sense": target.senses[0][0] in tag.keys,
            }
        )
    errors.update(f"missed {tag.lemma} {tag.pos}" for tag in missed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("semcor", type=Path)
    parser.add_argument("--model", default="fast")
    parser.add_argument("--part", choices=PARTS, default="report")
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    wordnet, model = load_wordnet(), load_model(arguments.model)
    counts, errors, clock = Counter(), Counter(), Counter()
    for document in read_semcor(arguments.semcor, PARTS[arguments.part]):
        text = plain_text(document)
        tally(wordnet, text, targets(wordnet, model, text, clock), counts, errors)

    print(f"{counts['gold']} tags, {counts['gold multiwords']} of them multiwords")
    print(f"{'':20} {'P':>5} {'R':>5} {'F1':>5}")
    rows = ["Targets", "with part of speech", "and lemma", "and sense", "or first sense"]
    for row in [*rows, "Multiwords"]:
        kind = "" if row in rows else " multiwords"
        right, found, gold = 100 * counts[row], counts["found" + kind], counts["gold" + kind]
        print(
            f"{row:20} {right / found:5.1f} {right / gold:5.1f} {2 * right / (found + gold):5.1f}"
        )
    print(f"{clock['tokens'] / clock['seconds']:,.0f} tokens a second, the encoder aside")
    for error, count in errors.most_common() if arguments.errors else ():
        print("   ", count, error)


if __name__ == "__main__":
    main()
