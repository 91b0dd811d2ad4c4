"""A sentence's tree, from the model, a person's decisions, and what those say of its links."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.analysis.dependencies.constraints import FixedArc, arc_constraints
from workbench.analysis.dependencies.decoding import best_tree, with_probabilities
from workbench.analysis.dependencies.evidence import Evidence, MixedOutput
from workbench.analysis.dependencies.posterior import ArcPosterior
from workbench.analysis.dependencies.rescoring import Weights
from workbench.analysis.dependencies.tree import LinkedArc, dependency_tree, linked_arcs
from workbench.analysis.parts_of_speech import model_tags
from workbench.model.analysis import Analysis, Dependency
from workbench.model.decisions import (
    Decision,
    DependencyDecision,
    LinkageDecision,
    LinkDecision,
    NoParseDecision,
    PosDecision,
    RejectedHeadDecision,
    head_decisions,
    of_kind,
)
from workbench.model.linkage import Linkage, link_type
from workbench.model.text import Sentence
from workbench.neural.output import EncoderOutput

_LINKAGE_WEIGHT = 0.95
"""How far the tree leans to a linkage that the user turned to, or brought on with a tag."""

BestLinkage = Callable[[tuple[Decision, ...]], Linkage]
"""The best linkage that some decisions would leave."""


class TreeBuilder:
    """Builds one sentence's trees. It needs no link parser unless there are decisions on links."""

    def __init__(
        self,
        sentence: Sentence,
        encoded: EncoderOutput,
        tag_scores: NDArray[np.float32],
        decisions: Sequence[Decision],
        rescorer: Weights | None,
    ) -> None:
        self._sentence, self._encoded, self._rescorer = sentence, encoded, rescorer
        self._tag_scores, self._decisions = tag_scores, decisions
        self._links = of_kind(decisions, LinkDecision)

    @cached_property
    def _own_tags(self) -> list[str]:
        return model_tags(self._tag_scores, ())

    def steering(self, words: Callable[[], Analysis]) -> Evidence:
        """The arcs that decisions on the tree have settled or moved."""
        if not any(isinstance(decision, DependencyDecision) for decision in self._decisions):
            return ()
        firsts = self._encoded.heads.argmax(axis=1).tolist()
        rejected = {d.token for d in of_kind(self._decisions, RejectedHeadDecision)}
        return tuple(
            (token, arc.head, arc.relation)
            for token, arc in enumerate(self.tree(words()), 1)
            if arc.source != "model" or arc.head != firsts[token - 1] or token in rejected
        )

    def tree(
        self, words: Analysis, best: BestLinkage | None = None, rivals: bool = False
    ) -> tuple[Dependency, ...]:
        """The model's best that the decisions leave. `best` is needed if `words` has a parse."""
        encoded, tags = self._encoded, words.tags
        fixed: list[FixedArc] = []
        ruled_out: list[RejectedHeadDecision] = []
        if words.parse and best:
            linkage = words.parse.linkages[words.linkage]
            fixed = self._fixed(linkage, tags)
            ruled_out = list(self._ruled_out(linkage, best))
            if evidence := self._evidence(words, words.parse.linkages[0], linkage, best):
                encoded = MixedOutput(encoded, evidence, _LINKAGE_WEIGHT)
        constraints = arc_constraints(self._decisions, len(tags), fixed, ruled_out)
        posterior = ArcPosterior(encoded, tags, constraints, self._rescorer)
        tree = best_tree(self._sentence, words.lemmas, tags, posterior)
        return with_probabilities(tree, posterior, rivals)

    def read_off(
        self, words: Analysis, best: BestLinkage | None = None, rivals: bool = False
    ) -> tuple[Dependency, ...]:
        """The tree that the linkage stands for, unless the grammar has no right parse."""
        if words.parse is None or NoParseDecision() in self._decisions:
            return self.tree(words, best, rivals)
        linkage, tags = words.parse.linkages[words.linkage], words.tags
        tree = dependency_tree(self._sentence, linkage, tags, self._decisions, self._encoded)
        constraints = arc_constraints(self._decisions, len(tags), self._fixed(linkage, tags))
        posterior = ArcPosterior(self._encoded, tags, constraints, self._rescorer)
        return with_probabilities(tree, posterior, rivals)

    def _linked(
        self, linkage: Linkage, tags: Sequence[str], decisions: Sequence[Decision]
    ) -> list[LinkedArc]:
        return linked_arcs(self._sentence, linkage, tags, decisions, self._encoded)

    def _fixed(self, linkage: Linkage, tags: Sequence[str]) -> list[FixedArc]:
        kinds = LinkDecision | LinkageDecision
        if not any(isinstance(d, kinds) and d.accepted for d in self._decisions):
            return []
        found = self._linked(linkage, tags, self._decisions)
        return [FixedArc(a.token, a.head, a.relations, "linkage") for a in found]

    def _ruled_out(self, linkage: Linkage, best: BestLinkage) -> Iterator[RejectedHeadDecision]:
        """A link becomes arcs by way of its neighbours, so a rejected one is read in the best
        linkage that has it. An arc stays if it also rests on another link that is still there."""
        for d in (d for d in self._links if not d.accepted):
            ends = d.left, d.right
            kinds = {link_type(k.label) for k in linkage.links if (k.left, k.right) == ends}
            relabelled = any(e.accepted and (e.left, e.right) == ends for e in self._links)
            if relabelled or link_type(d.label) in kinds:
                continue  # The quarrel is with its label.
            accepted = LinkDecision(d.left, d.right, d.label, True)
            source = best(())
            if not any(map(d.covers, source.links)):
                source = best((accepted,))
            for arc in self._linked(source, self._own_tags, [accepted]):
                if arc.links.isdisjoint(linkage.links):
                    yield RejectedHeadDecision(arc.token, arc.head, arc.relation if kinds else "")

    def _evidence(
        self, words: Analysis, first: Linkage, shown: Linkage, best: BestLinkage
    ) -> Evidence:
        """The encoder cannot read a sentence again with a word's tag changed, but the grammar can.

        So this gives the arcs that such a tag changed in the linkage, and those by which a later
        linkage differs from the first.
        """
        retagged = list(words.tags) != model_tags(self._tag_scores, head_decisions(self._decisions))
        if of_kind(self._decisions, LinkageDecision):
            retagged = retagged and bool(of_kind(self._decisions, PosDecision))
        if not (retagged or words.linkage):
            return ()
        usual, tags = (best(()), self._own_tags) if retagged else (first, list(words.tags))
        before = dependency_tree(self._sentence, usual, tags)
        after = dependency_tree(self._sentence, shown, words.tags)
        return tuple(
            (token, new.head, new.relation)
            for token, (old, new) in enumerate(zip(before, after, strict=True), 1)
            if new.source == "linkage" and (old.head, old.relation) != (new.head, new.relation)
        )
