"""From a choice of senses or groups to the decision that a project stores."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.model.decisions import Decision, SenseDecision, of_kind
from workbench.storage.inventories import read_choice
from workbench.storage.project_file import ProjectFile


def as_stored(
    file: ProjectFile, made: Sequence[tuple[int, Decision]], annotator: str
) -> list[Decision]:
    """A sense decision names its inventory, and a group's has the group's senses."""
    decisions = [decision for _, decision in made]
    if not of_kind(decisions, SenseDecision):
        return decisions
    spec, grain = read_choice(file)
    if not (spec.sources or grain):
        return decisions
    from workbench.lexicon.grouping import load_grouping
    from workbench.lexicon.inventory import load_inventory

    inventory, grouping, own = load_inventory(spec), load_grouping(spec, grain), file.own_senses()

    def stored(sentence: int, choice: SenseDecision) -> SenseDecision:
        if grain:
            entry = choice.lemma, choice.pos
            offered = [*inventory.keys(*entry), *(s.key for s in own if (s.lemma, s.pos) == entry)]
            theirs = (
                s for s in file.decisions.on(sentence, choice.subject) if s.annotator == annotator
            )
            earlier = [
                d for d in of_kind((s.decision for s in theirs), SenseDecision) if not d.bulk
            ]
            choice = grouping.spelt_out(choice, offered, earlier[0] if earlier else None)
        return replace(choice, wordnet=inventory.source_of(choice))

    return [stored(s, d) if isinstance(d, SenseDecision) else d for s, d in made]
