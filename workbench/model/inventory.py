"""Sense inventories: a sense of any dictionary, and how a project or a run names its choice."""

from dataclasses import dataclass

WORDNET_30 = "3.0"
"""What decisions, exports and weights call Princeton's WordNet 3.0."""


@dataclass(frozen=True, slots=True)
class DictionarySense:
    """One sense of a word, in a wordnet or a sense table."""

    key: str
    """A wordnet's sense key, or a table's id."""
    lemma: str
    """In WordNet's spelling: lower case, with `_` between words."""
    pos: str
    gloss: str
    """The definition, without the examples."""
    examples: tuple[str, ...] = ()
    group: str = ""
    """What its table gives in the column `group`."""
    synonyms: tuple[str, ...] = ()
    source: str = ""
    """The name of the wordnet or table that it is from."""
    wordnet_key: str = ""
    """The sense of WordNet 3.0 that it is, if any. Only those have trained vectors."""


@dataclass(frozen=True, slots=True)
class Source:
    """A wordnet, sense table or sense map, known by its content and not by its path."""

    name: str
    digest: str = ""
    """Names its copy in the cache and in a project. Empty for what is built in."""
    kind: str = "table"
    """`table`, `wordnet` or `map`."""


MODERN = Source("modern")
"""The supplement of senses that WordNet lacks."""
SUPERSENSES = Source("supersenses", kind="map")
"""The sense map of WordNet's lexicographer files, such as `noun.artifact`."""
TABLE_GROUPS = Source("groups", kind="map")
"""The sense map in the `group` column of the inventory's own tables."""


@dataclass(frozen=True, slots=True)
class InventorySpec:
    """Which senses are on offer. The default is WordNet 3.0 alone."""

    base: Source | None = None
    """A wordnet in place of WordNet 3.0, or a table in place of its entries for some words."""
    additions: tuple[Source, ...] = ()
    """Tables whose senses are offered after the base's."""

    @property
    def wordnet(self) -> Source | None:
        """The base, if it is a wordnet."""
        return self.base if self.base and self.base.kind == "wordnet" else None

    @property
    def sources(self) -> tuple[Source, ...]:
        return (self.base, *self.additions) if self.base else self.additions

    @property
    def name(self) -> str:
        """Such as `3.0`, `oewn:2025`, `3.0+modern`, or `3.0/legal` for a table over WordNet."""
        base = self.base.name if self.base else WORDNET_30
        base = f"{WORDNET_30}/{base}" if self.base and self.base.kind == "table" else base
        return "+".join([base, *(source.name for source in self.additions)])


@dataclass(frozen=True, slots=True)
class Grain:
    """Which senses count as one. It bears on what is shown, and on no analysis."""

    sense_map: Source | None = None
    groups: tuple[tuple[str, str, str, str], ...] = ()
    """Lemma, part of speech, key, and the group that the user put it in. They overrule the map."""

    @property
    def name(self) -> str:
        return "+".join(
            [*([self.sense_map.name] if self.sense_map else []), *["own"] * bool(self.groups)]
        )

    def __bool__(self) -> bool:
        return bool(self.sense_map or self.groups)


def inventory_title(name: str) -> str:
    """An inventory's name as a sentence would have it."""
    return f"WordNet {name}" if name.startswith(WORDNET_30) else name
