"""Names the rules of Universal Dependencies that a sentence's tree and tags break.

These are the errors of UD's validator at levels 2 to 5 that a person can make in the window.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from workbench.analysis.dependencies.relations import relation_types
from workbench.analysis.ud_rules import ud_rules, universal
from workbench.model.analysis import Analysis
from workbench.model.features import parse_features
from workbench.model.text import Sentence

_LEAF_RULES = {"case": "mark-case", "mark": "mark-case", "aux": "aux-cop", "cop": "aux-cop"}
_SPACE = re.compile(r"\s")
_OF_POSSESSORS = ("appos", "acl", "nmod")


@dataclass(frozen=True, slots=True)
class Violation:
    """A broken rule of Universal Dependencies."""

    rule: str
    """Its name in UD's validator."""
    tokens: tuple[int, ...]
    """The words whose arcs or tags break it, the likeliest to need mending first."""
    message: str


@dataclass(eq=False, slots=True)
class _Node:
    """A word in its tree. Number 0 is the root."""

    number: int
    form: str = ""
    lemma: str = "_"
    upos: str = ""
    feats: dict[str, str] = field(default_factory=dict)
    deprel: str = ""
    head: int = 0
    glued: bool = False
    relation: str = ""
    """`deprel` without its subtype."""
    children: list["_Node"] = field(default_factory=list)

    def __str__(self) -> str:
        return f"“{self.form}”"

    def dependents(self, *relations: str) -> list["_Node"]:
        return [child for child in self.children if child.relation in relations]


def _violation(rule: str, message: str, *nodes: _Node) -> Violation:
    return Violation(rule, tuple(node.number for node in nodes), message)


def _either(items: frozenset[str]) -> str:
    *most, last = sorted(items)
    return f"{', '.join(most)} or {last}" if most else last


def _ancestors(nodes: list[_Node], node: _Node) -> set[int]:
    found: set[int] = set()
    while node.number and node.head not in found:
        found.add(node.head)
        node = nodes[node.head]
    return found


def _descendants(node: _Node) -> list[_Node]:
    """With the node itself, which must be in no cycle."""
    found = [node]
    for reached in found:
        found += reached.children
    return found


def _shape(nodes: list[_Node]) -> Iterator[Violation]:
    rooted = set(_descendants(nodes[0]))
    if cycle := [n for n in nodes if n not in rooted and n.number in _ancestors(nodes, n)]:
        yield _violation("non-tree", f"The heads of {cycle[0]} lead back to it.", *cycle)
    if len(roots := nodes[0].children) > 1:
        yield _violation("multiple-roots", f"{roots[0]} and {roots[1]} are both roots.", *roots)


def _label(node: _Node) -> Iterator[Violation]:
    rules, relation = ud_rules(), node.relation
    if node.deprel not in relation_types() and node.deprel not in rules.other_relations:
        yield _violation("unknown-deprel", f"English has no relation {node.deprel}.", node)
    if (relation == "root") != (node.head == 0):
        rule = "root-is-not-0" if node.head else "0-is-not-root"
        yield _violation(rule, "The word with no head, and no other, is the root.", node)
    if relation in rules.head_first and node.number < node.head:
        message = f"The head of {relation} must come first, but {node} is before its head."
        yield _violation(f"right-to-left-{relation}", message, node)


def _tag(node: _Node) -> Iterator[Violation]:
    rules, relation, upos = ud_rules(), node.relation, node.feats.get("ExtPos", node.upos)
    allowed = rules.tags.get(relation)
    if (
        allowed
        and upos not in allowed
        and not (relation == "advmod" and node.dependents("goeswith"))
    ):
        message = (
            f"{node} is {upos}, but {relation} needs {_either(allowed - {'PUNCT'} or allowed)}."
        )
        yield _violation(f"rel-upos-{relation}", message, node)
    if upos == "PUNCT" and relation not in ("punct", "root"):
        yield _violation("upos-rel-punct", f"{node} is PUNCT, so it must be punct.", node)
    if upos == "PROPN" and (relation == "fixed" or node.dependents("fixed")):
        yield _violation("rel-upos-fixed", f"{node} is PROPN, so use flat and not fixed.", node)
    if node.upos == "AUX" and node.lemma not in ("_", *rules.auxiliaries):
        yield _violation("aux-lemma", f"{node} is AUX, but {node.lemma} is no auxiliary.", node)
    if relation == "cop" and node.lemma not in ("_", *rules.copulas):
        yield _violation("cop-lemma", f"{node} is cop, but {node.lemma} is no copula.", node)
    if _SPACE.search(node.form + node.lemma):
        yield _violation("invalid-word-with-space", f"{node} or its lemma has a space.", node)
    for name, value in node.feats.items():
        if not rules.feature_fits(node.upos, name, value):
            message = f"{node} is {node.upos}, which cannot have {name}={value}."
            yield _violation("feature-not-permitted", message, node)


def _arguments(node: _Node) -> Iterator[Violation]:
    subjects = node.dependents("nsubj", "csubj")
    if len(inner := [s for s in subjects if not s.deprel.endswith(":outer")]) > 1:
        message = f"{node} has two subjects, {inner[0]} and {inner[1]}, and neither is :outer."
        yield _violation("too-many-subjects", message, *inner)
    if len(objects := node.dependents("obj")) > 1:
        message = f"{node} has two direct objects, {objects[0]} and {objects[1]}."
        yield _violation("too-many-objects", message, *objects)
    nominal = node.upos in ("NOUN", "PROPN", "PRON") and node.relation in ud_rules().nominal
    for child in (
        node.dependents("obl") if nominal and not subjects + node.dependents("cop") else ()
    ):
        message = f"{node} is no predicate, so {child} must be its nmod and not its obl."
        yield _violation("obl-should-be-nmod", message, child)


def _gap(nodes: list[_Node], node: _Node) -> list[_Node]:
    """The words under its arc that its head does not dominate."""
    low, high = sorted((node.number, node.head))
    dominated = set(_descendants(nodes[node.head])) if high - low > 1 else ()
    return [n for n in nodes[low + 1 : high] if n not in dominated]


def _function_word(nodes: list[_Node], node: _Node) -> Iterator[Violation]:
    relation = node.relation
    for child in (c for c in node.children if not ud_rules().child_fits(relation, c.deprel)):
        negates = child.upos in ("PART", "ADV") and child.feats.get("Polarity") == "Neg"
        possessor = relation == "det" and node.feats.get("Poss") == "Yes"
        if not (
            (negates and child.relation == "advmod" and relation != "punct")
            or (possessor and child.relation in _OF_POSSESSORS)
            or (child.relation == "punct" and _gap(nodes, node))
        ):
            message = f"{node} is {relation}, so it cannot have {child} as its {child.relation}."
            yield _violation(f"leaf-{_LEAF_RULES.get(relation, relation)}", message, child, node)


def _broken_word(nodes: list[_Node], node: _Node) -> Iterator[Violation]:
    if parts := node.dependents("goeswith"):
        whole = sorted([node, *parts], key=lambda part: part.number)
        if whole != nodes[node.number : parts[-1].number + 1]:
            yield _violation("goeswith-gap", f"The parts of {node} must follow it at once.", *parts)
        if any(part.glued for part in whole[:-1]):
            message = f"goeswith joins parts with a space between, and {node} has none."
            yield _violation("goeswith-nospace", message, *parts)
        if node.feats.get("Typo") != "Yes":
            yield _violation("goeswith-missing-typo", f"{node} needs Typo=Yes, for goeswith.", node)
    if node.relation != "goeswith":
        return
    needs = {
        "lemma": (node.lemma == "_", "the lemma _"),
        "upos": (node.upos == "X", "the part of speech X"),
        "feats": (not node.feats, "no features"),
    }
    for column, (met, need) in needs.items():
        if not met:
            yield _violation(f"goeswith-{column}", f"{node} is goeswith, so it has {need}.", node)


def _punctuation(nodes: list[_Node], node: _Node) -> Iterator[Violation]:
    at, head, above = node.number, node.head, _ancestors(nodes, node)
    crossed = [
        n
        for n in nodes[1:]
        if n.head not in above
        and (n.number - at) * (n.head - at) < 0
        and (n.number > head and n.head > head if head < at else max(n.number, n.head) < head)
    ]
    if crossed:
        message = f"The arc of {node} makes that of {crossed[0]} non-projective."
        yield _violation("punct-causes-nonproj", message, node)
    if gap := _gap(nodes, node):
        message = f"Punctuation is attached projectively, but the arc of {node} spans {gap[0]}."
        yield _violation("punct-is-nonproj", message, node)


def broken_rules(sentence: Sentence, analysis: Analysis) -> list[Violation]:
    """In the order of the words. None where the analysis has no tree."""
    if not analysis.tree:
        return []
    nodes, tokens = [_Node(0)], sentence.tokens
    for at, (token, arc) in enumerate(zip(tokens, analysis.tree, strict=True)):
        feats = parse_features(analysis.feats[at]) if analysis.feats else {}
        glued = at + 1 < len(tokens) and token.end == tokens[at + 1].start
        word = token.text, analysis.lemmas[at], analysis.tags[at], feats
        nodes.append(_Node(at + 1, *word, arc.relation, arc.head, glued, universal(arc.relation)))
    for node in nodes[1:]:
        nodes[node.head].children.append(node)
    if found := list(_shape(nodes)):
        return found
    for node in nodes[1:]:
        found += [*_label(node), *_tag(node)]
        if node.children:
            found += [*_arguments(node), *_function_word(nodes, node)]
        if node.children or node.relation == "goeswith":
            found += _broken_word(nodes, node)
        if node.relation == "punct":
            found += _punctuation(nodes, node)
    return found
