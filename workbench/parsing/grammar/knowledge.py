"""Reads the dictionary's knowledge files, and turns post-processing rules into bits for labels."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from workbench.model.linkage import link_type
from workbench.parsing.grammar.notation import damaged, read_file
from workbench.parsing.kernels import arrays

Knowledge = dict[str, list[list[str]]]
"""Each section's fields, which commas separate. A field is a list of words, or one message."""

_FLAGS = {
    "DOMAIN_STARTER_LINKS": arrays.STARTS_DOMAIN,
    "URFL_DOMAIN_STARTER_LINKS": arrays.STARTS_URFL,
    "URFL_ONLY_DOMAIN_STARTER_LINKS": arrays.STARTS_URFL_ONLY,
    "DOMAIN_CONTAINS_LINKS": arrays.IN_OWN_DOMAIN,
    "IGNORE_THESE_LINKS": arrays.IGNORED,
    "FORM_A_CYCLE_RULES": arrays.NEEDS_CYCLE,
    "RESTRICTED_LINKS": arrays.RESTRICTED,
}


def read_knowledge(path: Path) -> Knowledge:
    knowledge: Knowledge = {}
    fields: list[list[str]] = []
    for word in re.findall(r'"[^"\n]*"|;.*|,|[^\s,;]+', read_file(path)):
        if word.startswith(";"):
            continue
        if word.endswith(":"):
            fields = knowledge[word[:-1]] = [[]]
        elif not fields or (word.startswith("@") and word[1:] not in knowledge):
            raise damaged(path, word)
        elif word == ",":
            fields.append([])
        else:
            fields[-1] += knowledge[word[1:]][0] if word.startswith("@") else [word]
    return knowledge


def pattern_matches(pattern: str, label: str) -> bool:
    """Whether a rule's pattern covers a label. `#` stands for any letter, and `*` only for none."""
    letters = zip(pattern, label.ljust(len(pattern), "*"), strict=False)
    same_type = link_type(pattern.replace("#", "*")) == link_type(label)
    return same_type and all(wanted in ("#", letter) for wanted, letter in letters)


def domain_type(knowledge: Knowledge, label: str) -> str:
    """The letter of the domain that a link starts, or ""."""
    table = knowledge["STARTING_LINK_TYPE_TABLE"][0]
    pairs = zip(table[::2], table[1::2], strict=True)
    return next((kind for pattern, kind in pairs if pattern_matches(pattern, label)), "")


def rule_bits(knowledge: Knowledge, labels: Sequence[str]) -> np.ndarray:
    """The rules, with a row a label and the columns that `kernels.arrays` describes."""
    rules = np.zeros((len(labels), 5), np.int64)

    def mark(patterns: Iterable[str], column: int, bit: int) -> None:
        for pattern in patterns:
            rules[[pattern_matches(pattern, label) for label in labels], column] |= bit

    for section, flag in _FLAGS.items():
        mark(knowledge[section][0], arrays.ROLE, flag)
    bounded = {field[0] for field in knowledge["BOUNDED_RULES"][::2]}
    for row, label in zip(rules, labels, strict=True):
        if row[arrays.ROLE] & arrays.STARTS_ANY and domain_type(knowledge, label) in bounded:
            row[arrays.ROLE] |= arrays.BOUNDED
    for section, selector_column, set_column in (
        ("CONTAINS_ONE_RULES", arrays.NEEDS, arrays.GIVES),
        ("CONTAINS_NONE_RULES", arrays.BARS, arrays.BARRED),
    ):
        fields = knowledge[section]
        bits: dict[frozenset[str], int] = {}
        for selector, others in zip(fields[::3], fields[1::3], strict=False):
            bit = bits.setdefault(frozenset(others), 1 << len(bits))
            mark(selector, selector_column, bit)
            mark(others, set_column, bit)
    return rules
