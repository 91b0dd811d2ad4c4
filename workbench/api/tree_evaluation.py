"""Scoring a file of trees, or our parser, against a treebank or a project's finished trees."""

from collections.abc import Sequence
from pathlib import Path

from workbench.analysis.jobs import Settings, Wants
from workbench.api.inputs import read_input
from workbench.editing.project_suffix import is_project
from workbench.editing.snapshot import snapshot
from workbench.editing.suggestions.sentences import analysed_sentences
from workbench.evaluation.trees import (
    TREE_MEASURES,
    TreebankWord,
    TreeScores,
    score_trees,
    words_as_read,
    words_of,
)
from workbench.execution.batch import analyse_selected
from workbench.model.corpus import Imported
from workbench.model.decisions import head_decisions
from workbench.model.progress import Progress

TREEBANKS = (".conllu", ".wbp")
"""The extensions of the files that can hold trees."""
_TREES = Wants(tree=True)


def _columns(documents: Sequence[Imported]) -> list[list[TreebankWord]]:
    return [words_as_read(s) for imported in documents for s in imported.document.sentences]


def _decided(documents: Sequence[Imported]) -> list[list[TreebankWord]]:
    """A project's words, with only the arcs that people decided."""
    found = []
    for imported in documents:
        for index, sentence in enumerate(imported.document.sentences):
            words = [TreebankWord(token.text) for token in sentence.tokens]
            for arc in head_decisions(imported.decisions.get(index, ())):
                if arc.relation:
                    at = arc.token - 1
                    words[at] = words[at]._replace(head=arc.head, relation=arc.relation)
            found.append(words)
    return found


def _is_tree(words: Sequence[TreebankWord]) -> bool:
    return all(word.head is not None for word in words)


def evaluate_trees(
    gold: Path,
    predictions: Path | None,
    settings: Settings,
    confirmed_only: bool,
    progress: Progress,
) -> TreeScores | None:
    """None where either has no tree. Of a project, only the trees that people finished are gold."""
    documents = list(read_input(gold))
    right = _decided(documents) if is_project(gold) else _columns(documents)
    if not any(map(_is_tree, right)):
        return None
    if predictions is None:
        texts, finished = [imported.document for imported in documents], map(_is_tree, right)
        scored = [{at for at, _ in enumerate(d.sentences) if next(finished)} for d in texts]
        sentences = analyse_selected(texts, scored, _TREES, settings, None, progress)
        found = list(map(words_of, sentences))
    elif is_project(predictions) and confirmed_only:
        found = _decided(list(read_input(predictions)))
    elif is_project(predictions):
        score_trees(right, _decided(list(read_input(predictions))))  # Refuses another text at once.
        with snapshot(predictions) as project:
            sentences = analysed_sentences(project, _TREES, settings, progress=progress)
            found = list(map(words_of, sentences))
    else:
        found = _columns(list(read_input(predictions)))
    if not any(map(_is_tree, found)):
        return None
    scores = score_trees(right, found)
    if is_project(gold) or (confirmed_only and predictions and is_project(predictions)):
        return TreeScores({name: scores.measures[name] for name in TREE_MEASURES})
    return scores
