"""What the window asks of the taggers. It all runs in a task's process, on the project file."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.analysis.jobs import Settings
from workbench.analysis.taggers.catalogue import choose
from workbench.api.clusters import Clustering
from workbench.editing.snapshot import snapshot
from workbench.editing.suggestions.states import Revisions, StateBuilder
from workbench.execution.analysers import analyser_for
from workbench.model.analysis import Analysis
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress
from workbench.training.taggers.recipe import Training

if TYPE_CHECKING:
    from workbench.analysis.taggers.tagger import Opinion, TaggerInput
    from workbench.api.discovery import WordUses


def _tagger_inputs(
    path: Path, settings: Settings, sentence: int, whole: bool
) -> tuple[dict[int, "TaggerInput"], Settings]:
    """The sentence's passage or its whole document, by id, as far as it has been analysed.

    The settings come back with the project's inventory.
    """
    from workbench.analysis.taggers.inputs import tagger_inputs

    with snapshot(path) as project, closing(StateBuilder(project, settings)) as states:
        if states.adapter.hidden:
            raise WorkbenchError("Suggestions are hidden in this project. Show them first.")
        document = project.place(sentence)[0]
        ids = document.sentences if whole else states.analyses.neighbours(sentence)
        found = list(map(states.cached, ids))
        analyses = [state.analysis or Analysis((), ()) for state in found]
        lines = tagger_inputs([state.sentence for state in found], analyses)
        return dict(zip(ids, lines, strict=True)), states.analyses.settings


def opinions(
    path: Path,
    settings: Settings,
    place: tuple[int, int],
    models: Sequence[str],
    explained: bool,
    progress: Progress,
) -> list["Opinion"]:
    """What each tagger makes of the word at a sentence's id and a token. None, if it is no word."""
    from workbench.api.explanations import opinion

    sentence, token = place
    lines, settings = _tagger_inputs(
        path, settings, sentence, any(choose(model).revises for model in models)
    )
    document, index = list(lines.values()), list(lines).index(sentence)
    words = [target for target in lines[sentence].targets if token in target.tokens]
    return [
        opinion(model, document, index, word, explained, settings.inventory)
        for word in words
        for model in models
    ]


def revisions(path: Path, settings: Settings, sentence: int, progress: Progress) -> Revisions:
    lines, settings = _tagger_inputs(path, settings, sentence, whole=True)
    revised = analyser_for(settings).tagger.revise(list(lines.values()))
    return {
        (id_, after.tokens, after.lemma, after.pos): after.senses
        for (id_, line), targets in zip(lines.items(), revised, strict=True)
        for before, after in zip(line.targets, targets, strict=True)
        if after != before
    }


def train(
    training: Training,
    corpora: Sequence[Path],
    folder: Path,
    settings: Settings,
    progress: Progress,
) -> int:
    """Gives the number of tags that it learned from."""
    from workbench.api.training import train

    return train(training, corpora, folder, settings=settings, progress=progress).examples


def export_features(model: str, path: Path, progress: Progress) -> None:
    from workbench.api.training import feature_table

    progress("Listing features", 0, 0)
    feature_table(model).write(path)


@lru_cache(1)
def _uses(
    path: Path, settings: Settings, word: str, progress: Progress
) -> tuple["WordUses", list[int]]:
    from workbench.api.corpora import project_texts
    from workbench.api.discovery import word_uses

    with snapshot(path) as project:
        texts = project_texts(project, settings, False, None, progress, [word])
        sentences = (sentence for document in project.documents for sentence in document.sentences)
    lines = (id(line) for text in texts for line in text.lines)
    ids, found = dict(zip(lines, sentences, strict=True)), word_uses(word, texts, progress)
    return found, [ids[id(use.line)] for use in found.uses]


def clusters(
    path: Path, settings: Settings, word: str, count: int, progress: Progress
) -> tuple[Clustering, list[int]]:
    """With the id of each use's sentence."""
    found, sentences = _uses(path, settings, word, progress)
    return found.clustering(count), sentences


def save_clusters(
    path: Path,
    settings: Settings,
    word: str,
    count: int,
    names: Mapping[int, str],
    folder: Path,
    progress: Progress,
) -> None:
    _uses(path, settings, word, progress)[0].save_tagger(count, names, folder)
