"""Suggestions: what is computed for a sentence from its text and its decisions."""

from dataclasses import dataclass, field, replace
from typing import Literal

from workbench.model.decisions import SenseDecision
from workbench.model.linkage import Parse


@dataclass(frozen=True, slots=True)
class RivalArc:
    """Another head or relation that a token could have, with its probability."""

    head: int
    relation: str
    p: float


@dataclass(frozen=True, slots=True)
class Dependency:
    """A token's place in the Universal Dependencies tree. The root's head is 0."""

    head: int
    relation: str
    source: Literal["model", "linkage", "guess", "human", "human-head"]
    """`linkage` where it is read off a link, and `guess` where a tree read off the linkage has no
    link to go by. `human-head` where a person set the head and left the relation to the model."""
    p: float | None = None
    """The probability that both are right. None for a person's arc, and where there is no model."""
    rivals: tuple[RivalArc, ...] = field(default=(), repr=False)
    """The likeliest others, best first. Filled only with the checkers."""


@dataclass(frozen=True, slots=True)
class Relation:
    """One member of a word's local context."""

    name: str
    token: int
    lemma: str
    """In WordNet's spelling. Personal names and pronouns stand for `man`, `woman` or `person`."""
    renamed_from: str = field(default="", repr=False)
    """The name that it ships with, where the user's table gives it another."""

    @property
    def key(self) -> str:
        """What taggers know it by, whatever it is called."""
        return self.renamed_from or self.name


@dataclass(frozen=True, slots=True)
class Collocation:
    """A WordNet multiword entry that the tokens could be."""

    tokens: tuple[int, ...]
    lemma: str
    pos: str
    p: float
    """The probability that it is meant."""


@dataclass(frozen=True, slots=True)
class OwnSense:
    """A sense that a person added to a project, where WordNet has none that fits."""

    key: str
    """Shaped as a sense key, with `own` for the lexicographer file: `tweet%2:own:5f3a9c::`."""
    lemma: str
    pos: str
    gloss: str
    examples: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Target:
    """A content word or joined collocation, with the senses on offer."""

    tokens: tuple[int, ...]
    lemma: str
    """In WordNet's spelling: lower case, with `_` between words."""
    pos: str
    senses: tuple[tuple[str, float], ...]
    """Sense keys and probabilities in WordNet's order. Empty where WordNet lacks the word."""
    context: tuple[Relation, ...] = ()
    id: str = ""
    """The instance id that the input gave it."""
    decision: SenseDecision | None = None
    """A person's word on it. Taggers leave this empty, and `with_senses` fills it."""
    vector: bytes = b""
    """The word in its context, as the encoder's vector in signed bytes."""
    no_fit: float = 0.0
    """The probability that none of `senses` fits. Theirs sum to 1, as if one did."""
    rivals: tuple[tuple[str, float], ...] = field(default=(), kw_only=True)
    """Other entries that the form could belong to. Their probabilities are part of `no_fit`."""
    fine_senses: tuple[tuple[str, float], ...] = field(default=(), kw_only=True)
    """Where `senses` are groups with summed probabilities, the senses beneath them."""
    decided_groups: tuple[str, ...] = field(default=(), kw_only=True)
    """Likewise, the groups that the decision's senses are in."""

    @property
    def fine(self) -> "Target":
        """With its senses ungrouped."""
        if not (self.fine_senses or self.decided_groups):
            return self
        senses = self.fine_senses or self.senses
        return replace(self, senses=senses, fine_senses=(), decided_groups=())

    @property
    def decided_keys(self) -> tuple[str, ...]:
        """A person's senses, at the grain in use but never finer than they chose."""
        decision = self.decision
        return self.decided_groups or (decision.groups or decision.keys if decision else ())

    @property
    def probably_fits(self) -> bool:
        return self.no_fit < 0.5

    @property
    def confidences(self) -> tuple[tuple[str, float], ...]:
        """Each sense with the probability that it is right, which is what a person is shown."""
        return tuple((key, p * (1 - self.no_fit)) for key, p in self.senses)

    @property
    def likeliest(self) -> tuple[str, float] | None:
        """The suggested sense and its confidence."""
        best = max(self.senses, key=lambda sense: sense[1], default=None)
        return best and (best[0], best[1] * (1 - self.no_fit))


@dataclass(frozen=True, slots=True)
class Analysis:
    """A sentence's suggestions. Parts that nobody asked for are None."""

    lemmas: tuple[str, ...]
    tags: tuple[str, ...]
    parse: Parse | None = None
    linkage: int = 0
    """The index of the linkage in `parse` that the tree and the contexts follow."""
    tree: tuple[Dependency, ...] | None = None
    phrases: str | None = None
    """The constituent tree, in Penn brackets."""
    targets: tuple[Target, ...] | None = None
    collocations: tuple[Collocation, ...] = ()
    """Every reading on offer. The joined ones are among the targets."""
    tagger: str = ""
    """What scored the senses: `model` for the neural tagger."""
    model: str = ""
    """The name and fingerprint of the trained model, where one was used."""
    failure: str = ""
    """Why the sentence could not be analysed, if it could not."""
    xpos: tuple[str, ...] | None = None
    """Penn tags. They come with the tree, as do `feats`."""
    feats: tuple[str, ...] | None = None
    """As in CoNLL-U: `Number=Sing|Person=3`, and `_` for none."""
