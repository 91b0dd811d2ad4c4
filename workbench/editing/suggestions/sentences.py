"""A project's sentences, all analysed: for commands and scripts, which can wait for that."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from workbench.analysis.jobs import EVERYTHING, Job, Settings, Wants
from workbench.editing.project import Project
from workbench.editing.snapshot import snapshot
from workbench.editing.state import SentenceState
from workbench.editing.suggestions.analyses import (
    ProjectAnalyses,
    wants_without_links,
)
from workbench.editing.suggestions.sense_adapter import ELSEWHERE
from workbench.editing.suggestions.states import StateBuilder
from workbench.execution.analysers import analyser_for
from workbench.execution.batch import revised
from workbench.execution.batch_runner import BatchRunner
from workbench.execution.fingerprint import language_data, refuse_if_edited
from workbench.execution.suggestion_cache import pack
from workbench.formats.metadata import names_in
from workbench.formats.sense_tags import by_document
from workbench.formats.writing import Needed
from workbench.model.analysis import Analysis, Target
from workbench.model.corpus import AnalysedDocument, AnalysedSentence
from workbench.model.decisions import Decision, SenseDecision, of_kind
from workbench.model.progress import Progress, silent
from workbench.model.text import Sentence

_Decisions = Mapping[int, tuple[Decision, ...]]
"""Some sentences by id, in order, each with its decisions."""


def _job(analyses: ProjectAnalyses, wanted: _Decisions, parse: bool) -> Job:
    return analyses.job(wanted, EVERYTHING if parse else wants_without_links(wanted.values()))


def analyse_missing(
    analyses: ProjectAnalyses,
    wanted: _Decisions,
    parse: bool,
    processes: int | None = 1,
    progress: Progress = silent,
) -> None:
    """Analyse those of the sentences that the cache lacks, and store them there."""
    deque(analysing(analyses, wanted, parse, processes, progress), 0)


def analysing(
    analyses: ProjectAnalyses,
    wanted: _Decisions,
    parse: bool,
    processes: int | None = 1,
    progress: Progress = silent,
) -> Generator[list[int], None, None]:
    """`analyse_missing`, giving the ids of each passage's sentences once they are stored."""
    inputs = {id_: analyses.inputs(id_, decisions) for id_, decisions in wanted.items()}

    def lacks(id_: int) -> bool:
        return not analyses.summary(inputs[id_], parse)

    missing, done = list(filter(lacks, wanted)), 0
    # Each is looked for again in its turn, as an open window may be analysing them too.
    passages = groupby(filter(lacks, missing), analyses.neighbours)
    groups = ({s: wanted[s] for s in group} for _, group in passages)
    work = ((list(group), _job(analyses, group, parse)) for group in groups)
    for ids, results in BatchRunner(analyses.settings, processes, progress).run(work):
        analyses.cache.store(
            (analyses.keys(inputs[s], parse)[-1], pack(analysis, wanted[s]))
            for s, (analysis,) in zip(ids, results, strict=True)
        )
        done += len(ids)
        progress("Analysing", done, len(missing))
        yield ids


def _analysis(
    analyses: ProjectAnalyses, id_: int, decisions: tuple[Decision, ...], parse: bool, linkage: int
) -> Analysis:
    """From the cache, or afresh if that has proved damaged or the linkage is not the best."""
    if linkage:
        wants = replace(EVERYTHING, linkages=range(linkage, linkage + 1))
        job = analyses.job({id_: decisions}, wants)
    elif cached := analyses.analysis(id_, analyses.inputs(id_, decisions), parse):
        return cached
    else:
        job = _job(analyses, {id_: decisions}, parse)
    return analyser_for(analyses.settings).analyse(job)[0][0]


def _is_needed(id_: int, decisions: Iterable[Decision], needed: Needed | set[int]) -> bool:
    if isinstance(needed, set):
        return id_ in needed
    return needed == "all" or (needed == "tagged" and bool(of_kind(decisions, SenseDecision)))


def _unanalysed(sentence: Sentence) -> Analysis:
    """Only the targets that the input named, which keep their ids."""
    named = sentence.instances or ()
    return Analysis(
        (), (), targets=tuple(Target(k.tokens, k.lemma, k.pos, (), id=k.id) for k in named)
    )


def analysed_sentences(
    project: Project,
    wants: Wants = EVERYTHING,
    settings: Settings | None = None,
    annotator: str | None = None,
    only: Sequence[int] | None = None,
    processes: int | None = None,
    progress: Progress = silent,
    linkages: Mapping[int, int] | None = None,
    needed: Needed | set[int] = "all",
) -> Iterator[AnalysedSentence]:
    """The sentences in order, as the window shows them. Missing analysis is done first.

    Those that are not `needed` are not analysed, and have only people's sense tags.
    They are read as they are asked for, so give a `snapshot` of a project that may be edited.
    """
    tagger, chosen = settings or Settings(), linkages or {}

    def sentences() -> Iterator[AnalysedSentence]:
        refuse_if_edited(language_data())
        asked = project if only is None else set(only)
        ids = [s for document in project.documents for s in document.sentences if s in asked]
        written = (d for d in project.documents if any(s in asked for s in d.sentences))
        shared = frozenset(field for document in written for field in document.fields)
        names = names_in(project.documents)
        signed = {id_: project.signed(id_, annotator) for id_ in project.decision_counts()}
        wanted = {id_: tuple(s.decision for s in signed.get(id_, ())) for id_ in ids}
        text_of = lru_cache(1)(project.text)
        with closing(StateBuilder(project, tagger)) as states:
            analysed = {
                id_: found for id_, found in wanted.items() if _is_needed(id_, found, needed)
            }
            analyse_missing(states.analyses, analysed, wants.parse, processes, progress)
            for done, (id_, decisions) in enumerate(wanted.items(), 1):
                if id_ in analysed:
                    linkage = chosen.get(id_, 0)
                    found = _analysis(states.analyses, id_, decisions, wants.parse, linkage)
                else:
                    found = _unanalysed(project.sentence(id_))
                state = states.build(id_, decisions, found, pending=False)
                assert state.analysis
                document, index = project.place(id_)
                yield AnalysedSentence(
                    document.name,
                    index + 1,
                    state.sentence,
                    state.analysis,
                    signed.get(id_, ()),
                    states.adapter.offered(state.analysis),
                    document.fields,
                    shared,
                    text_of(document.id),
                    in_project=True,
                    inventory=project.inventory,
                    grain=project.grain,
                    document_metadata=document.metadata,
                    metadata_names=names,
                )
                progress("Writing", done, len(ids))

    if needed != "all":  # No suggestion is wanted, so none is revised.
        return sentences()
    return (a for document in by_document(sentences()) for a in revised(document, tagger))


def analyses_under(
    project: Project, wanted: _Decisions, settings: Settings, progress: Progress = silent
) -> Iterator[tuple[int, Analysis]]:
    """Whole analyses under any decisions, such as one annotator's, with no senses laid over."""
    if not wanted:
        return
    refuse_if_edited(language_data())
    with closing(StateBuilder(project, settings)) as states:
        analyse_missing(states.analyses, wanted, True, None, progress)
        for id_, decisions in wanted.items():
            yield id_, _analysis(states.analyses, id_, decisions, parse=True, linkage=0)


def analysed_state(project: Project, id_: int, settings: Settings) -> SentenceState:
    """One sentence under the decisions in force, analysed first if need be."""
    refuse_if_edited(language_data())
    decisions = project.decisions(id_)
    with closing(StateBuilder(project, settings)) as states:
        analyse_missing(states.analyses, {id_: decisions}, parse=True)
        analysis = _analysis(states.analyses, id_, decisions, parse=True, linkage=0)
        return states.build(id_, decisions, analysis, pending=False)


def learning_from(
    path: Path, documents: Iterable[AnalysedDocument], runner: BatchRunner
) -> Iterator[AnalysedDocument]:
    """Other documents, analysed with vectors, with what the project's tags teach.

    The project's own sentences are analysed on this machine, even if the runner has a cluster.
    """
    refuse_if_edited(language_data())
    with snapshot(path) as project, closing(StateBuilder(project, runner.settings)) as states:
        counts = project.decision_counts()
        tagged = {id_: project.decisions(id_) for id_, (_, senses) in counts.items() if senses}
        analyse_missing(states.analyses, tagged, False, runner.processes, runner.progress)

        states.adapter.groups = False  # The run has its own grain.

        def adapted(analysed: AnalysedSentence) -> AnalysedSentence:
            analysis = states.adapter.apply(analysed.analysis, (), ELSEWHERE)
            return replace(analysed, analysis=analysis, own_senses=states.adapter.offered(analysis))

        for document in documents:
            yield map(adapted, document)
