"""Every use of common words in a gold corpus, with the model's probability of each label."""

from collections import defaultdict
from itertools import islice
from pathlib import Path

import numpy as np

from workbench.analysis.jobs import Settings, Wants
from workbench.execution.batch import analyse_locally
from workbench.formats.reading import read_files
from workbench.model.decisions import SenseDecision, of_kind

LEXICAL_SAMPLE = {
    "HARD1": "hard%3:00:06:: hard%5:00:00:bad:00",
    "HARD2": "hard%3:00:02:: hard%5:00:01:effortful:00 hard%5:00:00:strong:00",
    "HARD3": "hard%3:00:01:: hard%5:00:00:stale:00",
    "interest_1": "interest%1:09:00::",
    "interest_2": "interest%1:07:02::",
    "interest_3": "interest%1:04:01::",
    "interest_4": "interest%1:07:01::",
    "interest_5": "interest%1:21:03:: interest%1:14:00::",
    "interest_6": "interest%1:21:00:: interest_rate%1:21:00::",
    "cord": "line%1:06:00::",
    "division": "line%1:09:00::",
    "formation": "line%1:14:01:: line%1:14:03::",
    "phone": "line%1:06:07:: line%1:06:01:: phone_line%1:06:00:: telephone_line%1:06:00::",
    "product": "line%1:06:08:: product_line%1:06:00::",
    "text": "line%1:10:02::",
    "SERVE10": "serve%2:34:00:: serve%2:34:01::",
    "SERVE12": "serve%2:33:00:: serve%2:41:13::",
    "SERVE2": "serve%2:42:03:: serve%2:42:01::",
    "SERVE6": "serve%2:41:00::",
}
"""The labels of `hard`, `interest`, `line` and `serve` in WordNet 3.0, model-mapped by gloss."""


def gold_uses(path, model, step=1):
    """By word: each use's label, and the model's probability of each sense key."""
    tagged = (each for each in read_files([Path(path)], "auto", print) if each.decisions)
    uses = defaultdict(list)
    imports = list(islice(tagged, 0, None, step))
    decisions = (
        each.decisions.get(at, ()) for each in imports for at in range(len(each.document.sentences))
    )
    documents = [each.document for each in imports]
    sentences = analyse_locally(documents, Wants(senses=True), Settings(model), 1)
    for analysed, some in zip(sentences, decisions, strict=True):
        targets = {token: t for t in analysed.analysis.targets or () for token in t.tokens}
        for decision in of_kind(some, SenseDecision):
            target = targets.get(decision.tokens[0])
            chances = dict(target.senses) if target else {}
            uses[decision.lemma, decision.pos].append((decision.keys, chances))
    return dict(uses)


def population(uses):
    """Two matrices of uses by labels: which label is right, and the model's probabilities."""
    labels = sorted({label for label, _ in uses})
    keys = [LEXICAL_SAMPLE.get(label[0], " ".join(label)).split() for label in labels]
    truth = np.array([[label == other for other in labels] for label, _ in uses])
    predicted = np.array([[sum(p.get(key, 0) for key in some) for some in keys] for _, p in uses])
    return truth, predicted.clip(0, 1)
