"""What one annotator stands for in a sentence's syntax."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from workbench.model.analysis import Analysis
from workbench.model.decisions import (
    Decision,
    HeadDecision,
    LinkageDecision,
    LinkDecision,
    PosDecision,
    TreeDecision,
    head_decisions,
    of_kind,
)
from workbench.model.linkage import link_type


def _same_type(one: LinkDecision, other: LinkDecision) -> bool:
    """A link with no label is of any type."""
    return not (one.label and other.label) or link_type(one.label) == link_type(other.label)


def accepts_whole(decisions: Sequence[Decision]) -> bool:
    linkages = of_kind(decisions, LinkageDecision)
    return bool(of_kind(decisions, TreeDecision)) or any(d.accepted for d in linkages)


@dataclass(frozen=True, slots=True)
class Annotation:
    """A person's arcs, parts of speech and links in one sentence, each by its words."""

    decisions: tuple[Decision, ...]
    arcs: dict[int, HeadDecision]
    tags: dict[int, str]
    links: dict[tuple[int, int], LinkDecision]
    """Those accepted."""
    rejected: tuple[LinkDecision, ...]
    whole_linkage: bool
    shown: Analysis | None
    """The sentence as the window shows it under these decisions."""

    @classmethod
    def of(cls, decisions: Sequence[Decision], shown: Analysis | None = None) -> "Annotation":
        """Who accepts a whole tree or linkage stands for the tags and tree `shown` with it too."""
        arcs, tags = {}, {}
        if shown and accepts_whole(decisions):
            tags = dict(enumerate(shown.tags, 1))
            tree = enumerate(shown.tree or (), 1)
            arcs = {token: HeadDecision(token, arc.head, arc.relation) for token, arc in tree}
        arcs |= {d.token: d for d in head_decisions(decisions) if d.relation or d.token not in arcs}
        tags |= {d.token: d.pos for d in of_kind(decisions, PosDecision) if d.accepted}
        wholes = [d for d in of_kind(decisions, LinkageDecision) if d.accepted]
        said = [LinkDecision(k.left, k.right, k.label, True) for d in wholes for k in d.links]
        said = said if wholes else of_kind(decisions, LinkDecision)
        links = {(d.left, d.right): d for d in said if d.accepted}
        rejected = tuple(d for d in said if not d.accepted)
        return cls(tuple(decisions), arcs, tags, links, rejected, bool(wholes), shown)

    def shares(self, verdict: LinkDecision) -> bool | None:
        """Whether this person agrees with another's verdict on a link. None if they have none."""
        ends = verdict.left, verdict.right
        if own := self.links.get(ends):
            return _same_type(own, verdict) if verdict.accepted else not verdict.covers(own.link)
        if self.whole_linkage:
            return not verdict.accepted
        rejected = [d for d in self.rejected if (d.left, d.right) == ends]
        if verdict.accepted:
            return False if any(d.covers(verdict.link) for d in rejected) else None
        return True if any(_same_type(d, verdict) for d in rejected) else None

    def judged_by(self, other: "Annotation") -> Iterator[tuple[LinkDecision, bool]]:
        """This person's verdicts on which the other has a view, and whether each is shared."""
        for verdict in (*self.links.values(), *self.rejected):
            if (shared := other.shares(verdict)) is not None:
                yield verdict, shared
