"""The published experiments, on data that the user names."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from workbench.analysis.jobs import Settings, Wants
from workbench.analysis.taggers.catalogue import choose
from workbench.analysis.taggers.inputs import tagger_inputs
from workbench.analysis.taggers.pipeline.tagger import Pipeline
from workbench.api.corpora import as_instances, read_corpus, sense_tags_in, texts_of
from workbench.data.paths import PathName, PathNames, listed, paths_of
from workbench.evaluation import eleven_words as eleven
from workbench.evaluation import tagging_cost
from workbench.execution.analysers import analyser_for
from workbench.execution.batch import analyse_locally
from workbench.formats.reports import Report, write_report
from workbench.formats.writing import check_writable
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.corpus import Imported
from workbench.model.decisions import SenseDecision
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.model.tagging import with_senses
from workbench.training.semcor import HELD_OUT
from workbench.training.taggers import pipeline
from workbench.training.taggers.examples import Text


def _test_documents(corpora: Iterable[PathName]) -> list[Imported]:
    """Of SemCor, only the documents that no shipped tagger was trained on."""
    imports = (imported for path in corpora for imported in read_corpus(Path(path)))
    found = [i for i in imports if i.document.name in HELD_OUT or i.document.name[:3] != "br-"]
    if not any(imported.decisions for imported in found):
        raise WorkbenchError("There are no sense tags to test on. Give a tagged corpus.")
    return found


def _tagged(imports: Sequence[Imported], model: str, parse: bool, progress: Progress) -> list[Text]:
    """With the tagger's probabilities beside the right senses."""
    texts, wants = [], Wants(senses=True, parse=parse, tree=parse)
    wordnet = load_wordnet(progress)

    def is_possible(tag: SenseDecision) -> bool:
        """A few of SemCor's keys are of senses that WordNet 3.0 lacks. Labels stay."""
        keys = wordnet.keys(tag.lemma, tag.pos)
        return any(key in keys or "%" not in key for key in tag.keys)

    for done, imported in enumerate(imports):
        progress(f"Tagging with {model}", done, len(imports))
        tags = [list(filter(is_possible, its)) for its in sense_tags_in(imported)]
        document = as_instances(imported.document, tags)
        analyses = (a.analysis for a in analyse_locally([document], wants, Settings(model), 1))
        lines = tagger_inputs(document.sentences, list(map(with_senses, analyses, tags)))
        texts.append(Text(document.name, lines))
    return texts


def eleven_words(corpora: Iterable[PathName], seed: int = 0, progress: Progress = silent) -> Report:
    imports: list[Imported] = []
    for imported in (imported for path in corpora for imported in read_corpus(Path(path))):
        progress("Reading", len(imports), 0)
        document, tags = imported.document, sense_tags_in(imported)
        kept = [
            at for at, its in enumerate(tags) if any((t.lemma, t.pos) in eleven.WORDS for t in its)
        ]
        sentences = tuple(document.sentences[at] for at in kept)
        decisions = {new: imported.decisions[old] for new, old in enumerate(kept)}
        imports.append(Imported(replace(document, sentences=sentences), decisions=decisions))
    texts = texts_of([i for i in imports if i.decisions], parse=True, progress=progress)
    return eleven.eleven_words(load_wordnet(progress), texts, seed, progress)


def cost_of_tagging(
    corpora: Iterable[PathName], models: Sequence[str], progress: Progress = silent
) -> Report:
    for model in models:
        choose(model)
    imports = _test_documents(corpora)
    return tagging_cost.tagging_cost({m: _tagged(imports, m, False, progress) for m in models})


def pipeline_stages(
    corpora: Iterable[PathName], model: str = "pipeline", progress: Progress = silent
) -> Report:
    tagger = analyser_for(Settings(model)).tagger
    if not isinstance(tagger, Pipeline):
        raise WorkbenchError(f"{model} is no pipeline. Give one, such as pipeline:tagger=fast.")
    statistical = choose(model).statistical or choose("maxent")
    texts = _tagged(_test_documents(corpora), statistical.name, True, progress)
    return [pipeline.stage_table(tagger, texts), pipeline.accuracy_table(tagger, texts)]


_OPTIONS = {
    "eleven-words": "seed",
    "tagging-cost": "model",
    "pipeline": "model",
    "similarity": None,
    "noun-groups": None,
}
"""Each experiment, with the keyword that it takes."""


def _run(name: str, paths: list[Path], models: list[str], seed: int, progress: Progress) -> Report:
    match name:
        case "eleven-words":
            return eleven_words(paths, seed, progress)
        case "tagging-cost":
            return cost_of_tagging(paths, models or ["first-sense", "maxent", "fast"], progress)
        case "pipeline" if len(models) <= 1:
            return pipeline_stages(paths, models[0] if models else "pipeline", progress)
        case "similarity":
            from workbench.evaluation.similarity.word_pairs import similarity_experiment

            return similarity_experiment(paths, progress)
        case "noun-groups" if len(paths) == 1:
            from workbench.evaluation.similarity.noun_groups import noun_groups_experiment

            return noun_groups_experiment(paths[0], progress)
    raise WorkbenchError(f"{name} takes one {_OPTIONS[name] or 'file'}. Run it once for each.")


def experiment(
    name: str,
    inputs: PathNames,
    *,
    output: PathName | None = None,
    model: PathNames = (),
    seed: int | None = None,
    progress: Progress = silent,
) -> Report:
    """What `workbench experiment NAME` does: gives its tables and plots, or saves them too."""
    if name not in _OPTIONS:
        raise WorkbenchError(f"There is no experiment {name}. Choose one of {', '.join(_OPTIONS)}.")
    paths, models = paths_of(inputs), list(map(str, listed(model)))
    if not paths:
        raise WorkbenchError(f"{name} has no inputs. Give the paths of its data.")
    for keyword, given in (("model", bool(models)), ("seed", seed is not None)):
        if given and keyword != _OPTIONS[name]:
            raise WorkbenchError(f"{name} takes no {keyword}. Leave it out.")
    if output is not None:
        check_writable(Path(output))
    report = _run(name, paths, models, seed or 0, progress)
    if output is not None:
        write_report(report, Path(output))
    return report
