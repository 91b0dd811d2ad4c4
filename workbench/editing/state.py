"""All that a view shows of one sentence."""

from dataclasses import dataclass

from workbench.model.analysis import Analysis, Target
from workbench.model.decisions import Decision, LinkDecision, of_kind
from workbench.model.linkage import Link, Linkage, Parse
from workbench.model.text import Sentence


@dataclass(frozen=True, slots=True)
class SentenceState:
    """A sentence with its decisions in force, and its analysis if there is one yet."""

    id: int
    sentence: Sentence
    decisions: tuple[Decision, ...]
    analysis: Analysis | None
    """With the sense decisions on its targets. None until the sentence is first analysed."""
    pending: bool = False
    """True while `analysis` is missing, or does not yet follow the latest decisions."""

    @property
    def failure(self) -> str:
        """Why the sentence is skipped, if it is."""
        return self.analysis.failure if self.analysis else ""

    @property
    def parse(self) -> Parse | None:
        return self.analysis.parse if self.analysis else None

    @property
    def linkage(self) -> Linkage | None:
        """The linkage on show."""
        if self.analysis is None or self.analysis.parse is None:
            return None
        return self.analysis.parse.linkages[self.analysis.linkage]

    @property
    def targets(self) -> tuple[Target, ...]:
        return (self.analysis.targets or ()) if self.analysis else ()

    def target_at(self, token: int) -> Target | None:
        return next((target for target in self.targets if token in target.tokens), None)

    def decisions_on(self, link: Link, accepted: bool) -> list[LinkDecision]:
        """Those that accept, or reject, a link."""
        found = of_kind(self.decisions, LinkDecision)
        return [d for d in found if d.accepted == accepted and d.covers(link)]
