"""What any tagger makes of one word, and why."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from workbench.analysis.jobs import Settings, Wants
from workbench.analysis.taggers.inputs import tagger_inputs
from workbench.analysis.taggers.tagger import Opinion, TaggerInput
from workbench.execution.analysers import analyser_for
from workbench.execution.batch import analyse_locally
from workbench.formats.prose.plain_text import from_text
from workbench.lexicon.names import spelling
from workbench.model.analysis import Target
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import InventorySpec
from workbench.neural.passages import passages

if TYPE_CHECKING:
    from workbench.analysis.analyser import Analyser


def _tagged(
    analyser: "Analyser", document: Sequence[TaggerInput], index: int, word: Target
) -> list[TaggerInput]:
    """The document with only the uses of one word left as targets, and those tagged afresh."""
    tagger, lines = analyser.tagger, []
    for passage in passages([len(line.sentence.tokens) for line in document]):
        for at in passage:
            line = document[at]
            uses = [
                replace(t, senses=tuple((key, 1.0) for key in tagger.wordnet.keys(t.lemma, t.pos)))
                for t in (line.targets if tagger.revises or at == index else ())
                if (t.lemma, t.pos) == (word.lemma, word.pos)
            ]
            if uses and tagger.reads:
                encodings = analyser.encode(tuple(document[n].sentence for n in passage))
                line = replace(line, encoded=encodings[at - passage.start])
            if uses:
                # The tagger sees the other targets, as they are the words of the local contexts.
                others = [replace(t, senses=()) for t in line.targets if t.lemma != word.lemma]
                found = tagger.tag(replace(line, targets=(*uses, *others)))
                line = replace(line, targets=found)
            lines.append(line if uses else replace(line, targets=()))
    return lines


def opinion(
    model: str,
    document: Sequence[TaggerInput],
    index: int,
    word: Target,
    explained: bool = True,
    inventory: InventorySpec | None = None,
) -> Opinion:
    """`word` is a target of the line `index`. The tagger is not told a person's sense for it."""
    settings = Settings(model, inventory=inventory or InventorySpec())
    analyser, line = analyser_for(settings), document[index]
    blind = tuple(replace(t, decision=None) if t.tokens == word.tokens else t for t in line.targets)
    lines = [*document[:index], replace(line, targets=blind), *document[index + 1 :]]
    lines = _tagged(analyser, lines, index, word)

    def own(targets: Sequence[Target]) -> Target:
        return next(target for target in targets if target.tokens == word.tokens)

    tagger = analyser.tagger
    explanation = tagger.explain(lines, index, own(lines[index].targets)) if explained else None
    return Opinion(model, own(tagger.revise(lines)[index]), explanation)


def why(text: str, word: str, *, model: str = "fast") -> list[Opinion]:
    """For each use of `word` in `text`, as a form or a lemma: the tagger's senses, and why."""
    document = from_text("text", text).document
    parses = analyser_for(Settings(model)).tagger.parses
    wants = Wants(senses=True, parse=parses, tree=parses)
    analyses = [a.analysis for a in analyse_locally([document], wants, Settings(model), 1)]
    lines, wanted = tagger_inputs(document.sentences, analyses), spelling(word)

    def names(line: TaggerInput, target: Target) -> tuple[str, ...]:
        forms = [line.sentence.forms[n - 1] for n in target.tokens]
        return target.lemma, *map(spelling, (*forms, " ".join(forms)))

    found = [
        opinion(model, lines, index, target)
        for index, line in enumerate(lines)
        for target in line.targets
        if wanted in names(line, target)
    ]
    if not found:
        raise WorkbenchError(f"“{word}” takes no sense in that text. Name a content word of it.")
    return found
