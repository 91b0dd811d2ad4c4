"""What a person can decide about a sentence.

A decision names tokens, labels and sense keys, so it outlives any parser or model. Its `subject`
says what it settles: a sentence holds one decision per subject and annotator.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar

from workbench.model.errors import WorkbenchError
from workbench.model.inventory import WORDNET_30
from workbench.model.linkage import Link, label_matches
from workbench.model.tags import UPOS, canonical_key


def _numbers(tokens: Iterable[int]) -> str:
    return ",".join(map(str, tokens))


@dataclass(frozen=True, slots=True)
class LinkDecision:
    """A link between two tokens is accepted or rejected."""

    left: int
    right: int
    label: str
    """A prefix of the labels that it covers. "" covers any link between the two tokens."""
    accepted: bool
    by_hand: bool = False
    """The one link is added or deleted, and the parser does not choose the others anew."""

    @property
    def subject(self) -> str:
        return f"link {self.left},{self.right},{self.label}"

    @property
    def link(self) -> Link:
        return Link(self.left, self.right, self.label)

    def covers(self, link: Link) -> bool:
        same_ends = link.left == self.left and link.right == self.right
        return same_ends and label_matches(self.label, link.label)


@dataclass(frozen=True, slots=True)
class LinkageDecision:
    """A whole linkage is accepted or rejected."""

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
    """A token's part of speech is accepted or rejected."""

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
    relation: str = ""
    """With "", the model chooses it."""

    @property
    def subject(self) -> str:
        return f"head {self.token}"


@dataclass(frozen=True, slots=True)
class RejectedHeadDecision:
    """A token does not depend on this head, or not by this relation."""

    token: int
    head: int
    relation: str = ""
    """With "", the head is ruled out by any relation."""

    @property
    def subject(self) -> str:
        return f"head {self.token} not {self.head} {self.relation}".rstrip()

    def covers(self, head: int, relation: str) -> bool:
        return head == self.head and self.relation in ("", relation)


@dataclass(frozen=True, slots=True)
class TreeDecision:
    """A whole dependency tree is accepted."""

    arcs: tuple[tuple[int, str], ...]
    """Each token's head and relation."""

    @property
    def subject(self) -> str:
        return "tree"


@dataclass(frozen=True, slots=True)
class NoParseDecision:
    """The grammar has no right parse for the sentence."""

    @property
    def subject(self) -> str:
        return "no parse"


@dataclass(frozen=True, slots=True)
class LemmaDecision:
    """A token's lemma, as a person gave it."""

    token: int
    lemma: str

    @property
    def subject(self) -> str:
        return f"lemma {self.token}"


@dataclass(frozen=True, slots=True)
class XposDecision:
    """A token's Penn tag, or its tag in an imported treebank's own set."""

    token: int
    xpos: str

    @property
    def subject(self) -> str:
        return f"xpos {self.token}"


@dataclass(frozen=True, slots=True)
class FeatsDecision:
    """All of a token's morphological features, as CoNLL-U writes them."""

    token: int
    feats: str

    @property
    def subject(self) -> str:
        return f"feats {self.token}"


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
    wordnet: str = WORDNET_30
    """The name of the wordnet or sense table that the keys are from."""
    bulk: bool = False
    """Confirmed with many others for its probability, unread."""
    groups: tuple[str, ...] = ()
    """The groups that were chosen, if no sense was. `keys` are then all their members."""

    def __post_init__(self) -> None:
        """Whichever file or project the keys came from, one sense has one key."""
        object.__setattr__(self, "keys", tuple(dict.fromkeys(map(canonical_key, self.keys))))

    @staticmethod
    def tokens_of(subject: str) -> tuple[int, ...]:
        return tuple(map(int, subject.removeprefix("sense ").split(",")))

    @staticmethod
    def subject_of(tokens: Iterable[int]) -> str:
        return f"sense {_numbers(tokens)}"

    @property
    def subject(self) -> str:
        return self.subject_of(self.tokens)


@dataclass(frozen=True, slots=True)
class NoteDecision:
    """A person's free-text note on a token."""

    token: int
    text: str

    @property
    def subject(self) -> str:
        return f"note {self.token}"


@dataclass(frozen=True, slots=True)
class StatusDecision:
    """The sentence is done, or is skipped for the reason in the note."""

    status: Literal["done", "skipped"]
    note: str = ""

    @property
    def subject(self) -> str:
        return "status"


@dataclass(frozen=True, slots=True)
class LapsedDecision:
    """What is left of a decision after the words that it named were changed."""

    description: str

    @property
    def subject(self) -> str:
        return f"lapsed {self.description}"


Decision = (
    LinkDecision
    | LinkageDecision
    | PosDecision
    | HeadDecision
    | RejectedHeadDecision
    | TreeDecision
    | NoParseDecision
    | LemmaDecision
    | XposDecision
    | FeatsDecision
    | CollocationDecision
    | SenseDecision
    | NoteDecision
    | StatusDecision
    | LapsedDecision
)

DependencyDecision = HeadDecision | RejectedHeadDecision | TreeDecision
ParseDecision = LinkDecision | LinkageDecision | PosDecision | DependencyDecision | NoParseDecision
MorphologyDecision = XposDecision | FeatsDecision
AnalysisInput = ParseDecision | LemmaDecision | MorphologyDecision | CollocationDecision
"""The decisions that an analysis depends on. The others are laid over it afterwards."""

KIND_NAMES: dict[type[Decision], str] = {
    LinkDecision: "link",
    LinkageDecision: "linkage",
    PosDecision: "pos",
    HeadDecision: "head",
    RejectedHeadDecision: "rejected-head",
    TreeDecision: "tree",
    NoParseDecision: "no-parse",
    LemmaDecision: "lemma",
    XposDecision: "xpos",
    FeatsDecision: "feats",
    CollocationDecision: "collocation",
    SenseDecision: "sense",
    NoteDecision: "note",
    StatusDecision: "status",
    LapsedDecision: "lapsed",
}
"""As in project files and exports, which hold the field names too: a change needs a migration."""


@dataclass(frozen=True, slots=True)
class Signed:
    """A decision with who made it, and when (ISO 8601, UTC)."""

    decision: Decision
    annotator: str
    time: str
    standing: bool = True
    """Whether it is in force. Of the annotators' decisions on a subject, at most one is."""


def check_fits(decision: Decision, length: int) -> None:
    """Refuse a decision that makes no sense for a sentence of `length` tokens."""
    words = [*getattr(decision, "tokens", ()), getattr(decision, "token", 1)]
    ends = [getattr(decision, field, 0) for field in ("left", "right", "head")]
    wrong = [n for n in words if not 1 <= n <= length] + [n for n in ends if not 0 <= n <= length]
    if wrong:
        raise WorkbenchError(f"There is no token {wrong[0]}. The sentence has 1 to {length}.")
    if (pos := getattr(decision, "pos", UPOS[0])) not in UPOS:
        raise WorkbenchError(f"{pos} is not a part of speech. Choose from {', '.join(UPOS)}.")
    match decision:
        case LinkDecision(left, right) if left >= right:
            raise WorkbenchError("A link joins two different words. Choose another word.")
        case LinkDecision(label=label) if not re.fullmatch(r"([A-Z]+[a-z0-9*]*)?", label):
            raise WorkbenchError(f"{label} is no link label. Write it with capitals, as MV or MVp.")
        case TreeDecision(arcs) if len(arcs) != length:
            raise WorkbenchError(f"The tree has {len(arcs)} words, and the sentence {length}.")
        case TreeDecision():
            for arc in head_decisions([decision]):
                check_fits(arc, length)
        case HeadDecision(token, head) | RejectedHeadDecision(token, head) if token == head:
            raise WorkbenchError("A word cannot be its own head. Choose another word.")
        case HeadDecision(_, head, "root") if head:
            raise WorkbenchError("The root has no head. Choose another relation.")


Kind = TypeVar("Kind")


def of_kind(decisions: Iterable[Decision], kind: type[Kind]) -> list[Kind]:
    return [decision for decision in decisions if isinstance(decision, kind)]


def head_decisions(decisions: Iterable[Decision]) -> list[HeadDecision]:
    """The heads that a person set, singly or with a whole tree. A token's latest holds."""
    found: dict[int, HeadDecision] = {}
    for decision in decisions:
        arcs = [decision] if isinstance(decision, HeadDecision) else []
        if isinstance(decision, TreeDecision):
            arcs = [HeadDecision(token, *arc) for token, arc in enumerate(decision.arcs, 1)]
        for arc in arcs:
            found.pop(arc.token, None)
            found[arc.token] = arc
    return list(found.values())
