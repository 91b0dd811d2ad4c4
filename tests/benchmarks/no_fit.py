"""Measures "no sense fits", and senses that are scored by their glosses.

    python -m tests.benchmarks.no_fit semcor.zip [ALL.data.xml] [--model NAME] [--half dev]

Words are given with their lemmas and parts of speech. `docs/figures.md` has the figures.
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from workbench.analysis.senses.scorer import SenseScorer, load_sense_heads
from workbench.lexicon.inventory import load_inventory
from workbench.model.analysis import Target
from workbench.model.inventory import MODERN, InventorySpec
from workbench.neural.model import load_model
from workbench.training.senses.glosses import read_dictionary, table_cases, with_examples
from workbench.training.senses.new_senses import read_new_senses
from workbench.training.senses.no_fit import cases_of, features_of
from workbench.training.senses.uses import encode_uses, is_kept_for_checking, read_passages

HERE = Path(__file__).parent
MODERN_USES = HERE / "modern-uses.toml"


def scored(scorer, use):
    return scorer.score_words([Target((1,), use.lemma, use.pos, ())], [use.vector])[0]


def old_confidence(scorer, use):
    """With none of the heads."""
    return scorer.trained.entry(use.lemma, use.pos).probabilities(use.vector).max()


def calibration_error(confidences, right):
    confidences = np.asarray(confidences)
    bins = (confidences * 10).astype(int).clip(max=9)
    return np.abs(np.bincount(bins, confidences - right)).sum() / len(bins)


def report_removal(uses, scorer):
    unseen = [use for use in uses if is_kept_for_checking(use.lemma)]
    cases = cases_of(unseen, scorer.trained)
    paired = {id(case.use) for case in cases if case.outcome}
    cases = [case for case in cases if id(case.use) in paired]
    no_fit = scorer.head.probabilities(features_of(cases, scorer.head))
    area = roc_auc_score([case.outcome for case in cases], no_fit)
    print(f"  right sense taken out, {len(paired):,} uses of unseen words: AUROC {area:.3f}")


def report_calibration(uses, scorer, offering):
    def plain(use):
        p = scorer.trained.entry(use.lemma, use.pos).probabilities(use.vector)
        return scorer.trained.wordnet.keys(use.lemma, use.pos)[p.argmax()], p.max()

    for name, likeliest in (
        ("without no_fit", plain),
        ("with it", lambda use: scored(scorer, use).likeliest),
        ("with the supplement on offer", lambda use: scored(offering, use).likeliest),
    ):
        keys, p = map(np.array, zip(*map(likeliest, uses), strict=True))
        right = np.array([key in use.keys for key, use in zip(keys, uses, strict=True)])
        print(
            f"  {name}: F1 {right.mean():.2%}, mean confidence {p.mean():.1%}, calibration error "
            f"{calibration_error(p, right):.3f}, Brier {np.mean((p - right) ** 2):.4f}"
        )


def report_table(uses, scorer):
    wordnet = scorer.trained.wordnet
    dictionary = read_dictionary(HERE / "coarse-dictionary.tsv", wordnet)
    cases = list(table_cases(uses, dictionary))

    def through_map(case):
        p = dict(scored(scorer, case.use).senses)
        covered = dictionary[case.use.lemma, case.use.pos].values()
        return case.right[np.argmax([sum(p[key] for key in keys) for keys in covered])]

    print(
        f"  coarse dictionary, {len(cases):,} uses: first sense "
        f"{np.mean([case.right[0] for case in cases]):.1%}, "
        f"trained vectors through its map {np.mean(list(map(through_map, cases))):.1%}"
    )
    report_glosses(cases, scorer)


def report_glosses(cases, scorer):
    for name, examples in (("glosses alone", 0), ("with an example", 1)):
        rows = []
        for use, senses, right in cases:
            blank, senses = Target((1,), use.lemma, use.pos, ()), with_examples(senses, examples)
            target = scorer.from_glosses(blank, use.vector, senses)
            wrong = tuple(sense for sense, fits in zip(senses, right, strict=True) if not fits)
            best = np.argmax([p for _, p in target.senses])
            removed = scorer.from_glosses(blank, use.vector, wrong).no_fit
            rows.append((right[best], target.likeliest[1], target.no_fit, removed))
        hits, confidences, kept, removed = np.array(rows, float).T
        area = roc_auc_score(np.repeat([0, 1], len(rows)), [*kept, *removed])
        print(
            f"    {name}: {hits.mean():.1%} right, mean confidence {confidences.mean():.1%}, "
            f"calibration error {calibration_error(confidences, hits):.3f}, AUROC {area:.3f}"
        )


def report_modern(words, inventory, model, weights):
    def report(name, withheld):
        changed = type(inventory)(inventory.spec, inventory.wordnet, inventory.wordnet30)
        changed.withheld = withheld
        scorer = SenseScorer(changed, model, weights)
        modern, plain = ([scored(scorer, use) for use in uses] for uses in both)
        sure = [np.mean([t.likeliest[1] >= 0.7 for t in targets]) for targets in (modern, plain)]
        area = roc_auc_score(
            [1] * len(modern) + [0] * len(plain), [t.no_fit for t in modern + plain]
        )
        before = [np.mean([old_confidence(scorer, use) >= 0.7 for use in uses]) for uses in both]
        print(
            f"  {name}: at 70% or more are {sure[0]:.0%} of {len(modern)} modern uses "
            f"({before[0]:.0%} before) and {sure[1]:.0%} of {len(plain)} plain ones "
            f"({before[1]:.0%}), AUROC {area:.3f}"
        )

    words = [word for word in words if inventory.keys(word.sense.lemma, word.sense.pos)]
    both = [use for w in words for use in w.modern], [use for w in words for use in w.plain]
    own = {(sense.lemma, sense.pos): [sense] for sense, *_ in words}
    listed = sum(bool(inventory.withheld(*entry)) for entry in own)
    report("no supplement", lambda *_: [])
    report(f"the supplement, which has {listed} of {len(own)} words", inventory.withheld)
    report("the check set's own glosses as the supplement", lambda *entry: own[entry])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="*")
    parser.add_argument("--model", default="fast")
    parser.add_argument("--half", default="held-out", choices=("dev", "held-out"))
    arguments = parser.parse_args()
    inventory, model = load_inventory(), load_model(arguments.model)
    weights = load_sense_heads(arguments.model)
    scorer = SenseScorer(inventory, model, weights)
    offering = SenseScorer(load_inventory(InventorySpec(additions=(MODERN,))), model, weights)
    for path in arguments.corpora:
        print(path.name)
        uses = list(encode_uses(model, inventory.wordnet30, read_passages(path)))
        report_removal(uses, scorer)
        report_calibration(uses, scorer, offering)
        report_table(uses, scorer)
    print(f"modern uses, the {arguments.half} half")
    report_modern(
        list(read_new_senses(MODERN_USES, model, arguments.half)), inventory, model, weights
    )


if __name__ == "__main__":
    main()
