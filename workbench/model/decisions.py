"""What a person can decide about a sentence.

A decision names tokens, labels and sense keys, so it outlives any parser or model. Its `subject`
says what it settles: a sentence holds one decision per subject and annotator.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar

from workbench.model.linkage import Link, label_matches


def _numbers(tokens: Iterable[int]) -> str:
    return ",".join(map(str, tokens))


@dataclass(frozen=True, slots=True)
class LinkDecision:
    left: int
    right: int
    label: str
    """A prefix of the labels that it covers. "" covers any link between the two tokens."""
    accepted: bool

    @property
    def subject(self) -> str:
        return f"link {self.left},{self.right},{self.label}"

    def covers(self, link: Link) -> bool:
        same_ends = link.left == self.left and link.right == self.right
        return same_ends and label_matches(self.label, link.label)


@dataclass(frozen=True, slots=True)
class LinkageDecision:
    links: tuple[Link, ...]
    """The linkage's exact links, sorted."""
    accepted: bool

    @property
    def subject(self) -> str:
        if self.accepted:
            return "linkage"
        return "linkage " + " ".join(f"{k.left},{k.right},{k.label}" for k in self.links)


@dataclass(frozen=True, slots=True)
class PosDecision:
    token: int
    pos: str
    accepted: bool = True

    @property
    def subject(self) -> str:
        return f"pos {self.token}" if self.accepted else f"pos {self.token} not {self.pos}"


@dataclass(frozen=True, slots=True)
class HeadDecision:
    """A token's place in the dependency tree. Head 0 makes it the root."""

    token: int
    head: int
    relation: str

    @property
    def subject(self) -> str:
        return f"head {self.token}"


@dataclass(frozen=True, slots=True)
class NoParseDecision:
    """The grammar has no right parse for the sentence."""

    @property
    def subject(self) -> str:
        return "no parse"


@dataclass(frozen=True, slots=True)
class LemmaDecision:
    token: int
    lemma: str

    @property
    def subject(self) -> str:
        return f"lemma {self.token}"


@dataclass(frozen=True, slots=True)
class CollocationDecision:
    """The tokens are one WordNet entry (`give_up`), or are to be kept apart."""

    tokens: tuple[int, ...]
    lemma: str
    pos: str
    joined: bool

    @property
    def subject(self) -> str:
        return f"collocation {_numbers(self.tokens)}"


Verdict = Literal["senses", "no-sense", "name", "untagged"]


@dataclass(frozen=True, slots=True)
class SenseDecision:
    """What a word means: one or more senses, none that fits, a proper name, or not to be tagged."""

    tokens: tuple[int, ...]
    lemma: str
    pos: str
    verdict: Verdict
    keys: tuple[str, ...] = ()
    wordnet: str = "3.0"

    @property
    def subject(self) -> str:
        return f"sense {_numbers(self.tokens)}"


@dataclass(frozen=True, slots=True)
class NoteDecision:
    token: int
    text: str

    @property
    def subject(self) -> str:
        return f"note {self.token}"


Decision = (
    LinkDecision
    | LinkageDecision
    | PosDecision
    | HeadDecision
    | NoParseDecision
    | LemmaDecision
    | CollocationDecision
    | SenseDecision
    | NoteDecision
)

_Kind = TypeVar("_Kind")


def of_kind(decisions: Iterable[Decision], kind: type[_Kind]) -> list[_Kind]:
    return [decision for decision in decisions if isinstance(decision, kind)]
