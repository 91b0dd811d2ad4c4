"""Reads `resources/dependencies/ud-rules.toml`: what Universal Dependencies allows in English."""

import tomllib
from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import cache

from workbench.data.folders import resource


def universal(relation: str) -> str:
    """The relation without its subtype.

    >>> universal("nsubj:pass")
    'nsubj'
    """
    return relation.partition(":")[0]


def nearest_relation(relation: str, known: Container[str], default: str = "") -> str:
    """The relation if it is known, else its main type if that is.

    >>> nearest_relation("csubj:pass", ["csubj", "obj"])
    'csubj'
    """
    return next((name for name in (relation, universal(relation)) if name in known), default)


@dataclass(frozen=True, slots=True)
class UdRules:
    """The lists that UD's rules rest on. The table says what each means."""

    auxiliaries: frozenset[str]
    copulas: frozenset[str]
    other_relations: frozenset[str]
    head_first: frozenset[str]
    nominal: frozenset[str]
    tags: Mapping[str, frozenset[str]]
    children: Mapping[str, frozenset[str]]
    external_tags: Mapping[str, tuple[str, ...]]
    penn_tags: Mapping[str, tuple[str, ...]]
    features: Mapping[str, Mapping[str, tuple[str, ...]]]
    """By part of speech and feature, the values."""

    def tag_fits(self, relation: str, upos: str) -> bool:
        """Whether a word of this part of speech can be the dependent of `relation`."""
        relation = universal(relation)
        if upos == "PUNCT":
            return relation in ("punct", "root")
        if relation in ("fixed", "goeswith"):
            return upos != "PROPN" if relation == "fixed" else upos == "X"
        return upos in self.tags.get(relation, (upos,))

    def child_fits(self, parent: str, child: str) -> bool:
        """Whether a word whose own relation is `parent` can have a dependent by `child`."""
        allowed = self.children.get(universal(parent))
        return allowed is None or universal(child) in allowed

    def feature_fits(self, upos: str, name: str, value: str) -> bool:
        return set(value.split(",")).issubset(self.features[upos].get(name, ()))


@cache
def ud_rules() -> UdRules:
    """The table, read once."""
    table = tomllib.loads(resource("dependencies/ud-rules.toml").read_text("utf-8"))

    def ordered(section: str) -> dict[str, tuple[str, ...]]:
        return {key: tuple(items.split()) for key, items in table[section].items()}

    def lists(section: str) -> dict[str, frozenset[str]]:
        return {key: frozenset(items) for key, items in ordered(section).items()}

    def values(items: str) -> dict[str, tuple[str, ...]]:
        pairs = (item.partition("=") for item in items.split())
        return {name: tuple(listed.split(",")) for name, _, listed in pairs}

    return UdRules(
        **lists("english"),
        **lists("relations"),
        tags=lists("tags"),
        children=lists("children"),
        external_tags=ordered("external_tags"),
        penn_tags=ordered("penn_tags"),
        features={upos: values(items) for upos, items in table["features"].items()},
    )
