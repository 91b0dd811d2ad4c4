"""The whole path from plain text to senses, on the SemCor documents that no model trains on.

    python -m tests.benchmarks.words semcor.zip [--model NAME|DIR] [--part report|choose] [--errors]

Settings are chosen on half of those documents, and figures are reported on the other half.
"""

import argparse
from collections import Counter
from pathlib import Path

from workbench.analysis.analyser import Analyser
from workbench.analysis.jobs import Job, Settings, Wants
from workbench.lexicon.wordnet import split_key
from workbench.neural.passages import passages
from workbench.training.multiwords.plain_text import plain_text
from workbench.training.semcor import DEVELOPMENT, HELD_OUT, read_semcor

PARTS = {"choose": DEVELOPMENT, "report": HELD_OUT - DEVELOPMENT, "both": HELD_OUT}


def analysed(analyser, sentences):
    """Each sentence with its senses, as `workbench tag` finds them."""
    for places in passages([len(sentence.tokens) for sentence in sentences]):
        passage = tuple(sentences[at] for at in places)
        job = Job(passage, dict.fromkeys(range(len(passage)), ()), Wants(senses=True))
        yield from zip(passage, (found for (found,) in analyser.analyse(job)), strict=True)


def targets(analyser, text):
    """Each target that has senses, with its tokens."""
    for sentence, analysis in analysed(analyser, text.sentences):
        for target in analysis.targets:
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
        entry = split_key(tag.keys[0]) == (target.lemma, target.pos)
        if not entry:
            errors[f"entry {words} {target.lemma} {target.pos} for {tag.lemma} {tag.pos}"] += 1
        counts.update(
            {
                "Multiwords": tag.multiword and len(tokens) > 1,
                "Targets": 1,
                "with part of speech": tag.pos == target.pos,
                "and lemma": entry,
                "wrong lemma": tag.pos == target.pos and not entry,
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
    analyser = Analyser(Settings(model=arguments.model))
    counts, errors = Counter(), Counter()
    for document in read_semcor(arguments.semcor, PARTS[arguments.part]):
        text = plain_text(document)
        tally(analyser.wordnet, text, targets(analyser, text), counts, errors)

    print(f"{counts['gold']} tags, {counts['gold multiwords']} of them multiwords")
    print(f"{'':20} {'P':>5} {'R':>5} {'F1':>5}")
    rows = ["Targets", "with part of speech", "and lemma", "and sense", "or first sense"]
    for row in [*rows, "Multiwords"]:
        kind = "" if row in rows else " multiwords"
        right, found, gold = 100 * counts[row], counts["found" + kind], counts["gold" + kind]
        print(
            f"{row:20} {right / found:5.1f} {right / gold:5.1f} {2 * right / (found + gold):5.1f}"
        )
    print(f"{counts['wrong lemma']} wrong lemmas where the words and part of speech are right")
    for error, count in errors.most_common() if arguments.errors else ():
        print("   ", count, error)


if __name__ == "__main__":
    main()
