"""Each annotator's own analysis of the sentences whose syntax two of them worked on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from workbench.analysis.jobs import Settings
from workbench.editing.annotators.syntax import SyntaxPair
from workbench.editing.project import Project
from workbench.editing.suggestions.sentences import analyses_under
from workbench.evaluation.annotations import Annotation, accepts_whole
from workbench.model.analysis import Analysis, Dependency
from workbench.model.decisions import Decision, ParseDecision
from workbench.model.progress import Progress
from workbench.model.text import Sentence

Sides = tuple[tuple[Decision, ...], tuple[Decision, ...]]


def _spelt_out(sentence: Sentence, said: Annotation) -> Analysis | None:
    """The analysis of an imported treebank's sentence, which leaves the model nothing to do."""
    numbers = range(1, len(sentence.tokens) + 1)
    arcs = [said.arcs[n] for n in numbers if n in said.arcs and said.arcs[n].relation]
    if said.links or said.rejected or not len(numbers) == len(arcs) == len(said.tags):
        return None
    tree = tuple(Dependency(arc.head, arc.relation, "human") for arc in arcs)
    return Analysis(tuple(sentence.forms), tuple(map(said.tags.__getitem__, numbers)), tree=tree)


def _has_syntax(decisions: Sequence[Decision]) -> bool:
    return any(isinstance(decision, ParseDecision) for decision in decisions)


def syntax_pairs(
    project: Project, both: Mapping[int, Sides], settings: Settings, progress: Progress
) -> dict[int, SyntaxPair]:
    """A sentence is analysed only where a figure or a diagram needs it."""
    sentences = {
        s: project.sentence(s) for s, sides in both.items() if all(map(_has_syntax, sides))
    }
    pairs = {
        s: SyntaxPair(Annotation.of(both[s][0]), Annotation.of(both[s][1]), len(sentence.tokens))
        for s, sentence in sentences.items()
    }
    needed = [
        s for s, pair in pairs.items() if pair.differences or any(map(accepts_whole, both[s]))
    ]
    sides = []
    for side in (0, 1):
        known = {s: _spelt_out(sentences[s], (pairs[s].one, pairs[s].other)[side]) for s in needed}
        wanted = {s: both[s][side] for s in needed if not known[s]}
        for s, found in analyses_under(project, wanted, settings, progress):
            known[s] = replace(found, targets=None, collocations=(), phrases=None)
        sides.append({s: Annotation.of(both[s][side], shown) for s, shown in known.items()})
    return pairs | {s: SyntaxPair(sides[0][s], sides[1][s], pairs[s].length) for s in needed}
