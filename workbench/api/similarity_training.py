"""`workbench train similarity` and `noun-groups`, which write the files of resources/similarity."""

from pathlib import Path

import numpy as np

from workbench.evaluation.similarity.judgements import correlation, score_pairs, senses_of
from workbench.evaluation.similarity.noun_groups import groups_of, usable_labels
from workbench.evaluation.similarity.word_pairs import judged_pairs
from workbench.formats.reports import Cell, Table
from workbench.lexicon.similarity.catalogue import DEFAULT
from workbench.lexicon.similarity.classic import load_measure
from workbench.lexicon.similarity.learned.features import PairFeatureExtractor
from workbench.lexicon.similarity.learned.grouping import group_features
from workbench.lexicon.similarity.learned.measure import word_scores
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress
from workbench.model.tags import WORDNET_POS
from workbench.training.similarity_fitting import FOLDS, fit_groups, fit_measure


def train_measure(path: Path, folder: Path, progress: Progress) -> Table:
    """Gives Spearman's coefficient on pairs held out of the fit, beside two other measures'."""
    wordnet, given = load_wordnet(progress), judged_pairs(path)
    pairs = [pair for pair, both in zip(given, senses_of(wordnet, given), strict=True) if all(both)]
    wanted = [pair.score or 0 for pair in pairs]
    if len(pairs) < FOLDS or len(set(wanted)) < 2:
        raise WorkbenchError(f"{path} has too few pairs of words that WordNet knows. Add more.")
    evidence = PairFeatureExtractor(wordnet, progress).of_words(senses_of(wordnet, pairs))
    folds, held_out = np.arange(len(pairs)) % FOLDS, np.zeros(len(pairs))
    for fold in range(FOLDS + 1):  # The last leaves nothing out.
        progress("Fitting", fold, FOLDS + 1)
        network = fit_measure(evidence, wanted, folds != fold)
        left_out = folds == fold
        held_out[left_out] = word_scores(network(evidence.features), evidence)[0][left_out]
    folder.mkdir(parents=True, exist_ok=True)
    network.save(folder / "measure.json")

    scores = {name: score_pairs(load_measure(wordnet, name), pairs)[0] for name in ("lin", "hso")}
    rows: list[list[Cell]] = []
    for pos in None, *WORDNET_POS:
        part = [pair if pos in (None, pair.pos) else pair._replace(score=None) for pair in pairs]
        found = [correlation(name, x, part) for name, x in ({DEFAULT: held_out} | scores).items()]
        if found[0]:
            rows.append([pos or "all", found[0].pairs, *(f and f.spearman for f in found)])
    return Table("held-out", "Spearman, held out", ["", "pairs", DEFAULT, *scores], rows, 3)


def train_groups(path: Path, folder: Path, progress: Progress) -> None:
    labels = usable_labels(path, progress)
    groups = groups_of(labels, DEFAULT, progress)
    model = fit_groups(list(zip(groups, map(group_features, groups), labels, strict=True)))
    folder.mkdir(parents=True, exist_ok=True)
    for name, network in model._asdict().items():
        network.save(folder / f"group-{name}.json")
