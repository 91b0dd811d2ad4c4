"""Parsing Grew's requests (grew.fr/doc/request), for trees, links and local contexts."""

import re
from itertools import chain
from typing import Any

import lark

from workbench.search.index.values import Value, escape
from workbench.search.query.parsing import attribute_named, checked, mistake, parse_with
from workbench.search.query.syntax import (
    And,
    AttributeComparison,
    Clause,
    Condition,
    Edge,
    GraphQuery,
    Layer,
    Node,
    NodeRelation,
    Not,
    Or,
    Test,
    names_in,
)

MOST_NODES = 30

_GRAMMAR = r"""
start: pattern (pattern | with_ | without | global_)*
pattern: PATTERN "{" _clauses "}"
with_: "with" "{" _clauses "}"
without: "without" "{" _clauses "}"
global_: "global" "{" (field ";"?)* "}"
_clauses: (clause | ";")*

?clause: NAME structure ("|" structure)* -> node
    | (NAME ":")? end arrow end -> edge
    | NAME ORDER NAME -> relation
    | NAME "." NAME COMPARE NAME "." NAME -> agreement
    | NAME "." NAME COMPARE values -> feature
structure: "[" (constraint ("," constraint)*)? "]"
constraint: NAME COMPARE values -> compared | NAME ("=" "*")? -> present | "!" NAME -> absent
field: ("meta" ".")? (NAME | STRING) COMPARE values
values: (NAME | STRING | REGEX | SLASHED) ("|" (NAME | STRING | REGEX | SLASHED))*
end: NAME | "*" -> anything
arrow: "->" -> any_arc | "-[" [NEGATED] [LAYER] label ("|" label)* "]->"
label: LABEL | STRING | REGEX

PATTERN: "pattern"
ORDER: "<<" | ">>" | "->>" | "<" | ">"
COMPARE.2: "<>" | "!=" | /=(?!\s*\*)/
NEGATED: "^"
LAYER.3: /(1|deprel|link|context)\s*=/
REGEX.2: /re"(\\.|[^"\\])*"/
SLASHED: /\/(\\.|[^\/\\])*\/i?/
STRING: /"(\\.|[^"\\])*"/
LABEL: /[\w:*@]+/
NAME: /\w+(-(?![\[>])\w+)*/
%ignore /\s+/
%ignore /%[^\n]*/
"""
_TERMS = {
    "ORDER": "<  <<  ->>",
    "COMPARE": "=  <>",
    "LAYER": "link=",
    "REGEX": 're"…"',
    "SLASHED": "/…/",
    "STRING": 'a "value" in quotes',
    "LABEL": "a label",
    "NAME": "a name",
}
_LAYERS: dict[str, Layer] = {"link": "link", "context": "context"}
_PRESENT = Value("[^_].*|_.+")


def _pattern_of(token: lark.Token) -> str:
    """Grew takes a value literally, unless it is marked as a regular expression."""
    match token.type:
        case "REGEX":
            return checked(Value(token[3:-1]), token).pattern
        case "SLASHED":
            body, _, flag = token[1:].rpartition("/")
            return checked(Value(f"(?i:{body})" if flag else body), token).pattern
        case "STRING":
            return escape(re.sub(r"\\(.)", r"\1", token[1:-1]))
    return escape(token)


@lark.v_args(inline=True)
class _Builder(lark.Transformer[lark.Token, GraphQuery]):
    def start(self, *items: tuple[str, Any]) -> GraphQuery:
        def of(kind: str) -> tuple[Any, ...]:
            return tuple(content for name, content in items if name == kind)

        keyword: Any = items[0][0]
        query = GraphQuery(tuple(chain(*of("pattern"))), of("with"), of("without"), And(of("meta")))
        if not any(map(names_in, query.pattern)):
            raise mistake("The pattern names no word. Try pattern { V[upos=VERB] }.", keyword)
        clauses = chain(query.pattern, *query.required, *query.forbidden)
        if len({name for clause in clauses for name in names_in(clause)}) > MOST_NODES:
            raise mistake(f"A request may name {MOST_NODES} words. Leave some out.", keyword)
        return query

    def pattern(self, keyword: lark.Token, *clauses: Clause) -> tuple[str, Any]:
        return keyword, clauses

    def with_(self, *clauses: Clause) -> tuple[str, Any]:
        return "with", clauses

    def without(self, *clauses: Clause) -> tuple[str, Any]:
        return "without", clauses

    def global_(self, *fields: Condition) -> tuple[str, Any]:
        return "meta", And(fields)

    def node(self, name: lark.Token, *structures: Condition) -> Clause:
        return Node(str(name), Or(structures))

    def structure(self, *constraints: Condition) -> Condition:
        return And(constraints)

    def compared(self, name: lark.Token, operator: lark.Token, value: Value) -> Condition:
        test = Test(attribute_named(name), value)
        return test if operator == "=" else And((self.present(name), Not(test)))

    def present(self, name: lark.Token) -> Condition:
        return Test(attribute_named(name), _PRESENT)

    def absent(self, name: lark.Token) -> Condition:
        return Not(self.present(name))

    def field(self, name: lark.Token, operator: lark.Token, value: Value) -> Condition:
        test = Test(name[1:-1] if name.type == "STRING" else str(name), value)
        return test if operator == "=" else Not(test)

    def values(self, *tokens: lark.Token) -> Value:
        return Value("|".join(map(_pattern_of, tokens)))

    def feature(self, node: lark.Token, name: lark.Token, operator: Any, value: Value) -> Clause:
        return Node(str(node), self.compared(name, operator, value))

    def agreement(self, *parts: lark.Token) -> Clause:
        first, one, operator, second, other = parts
        return AttributeComparison(
            str(first), attribute_named(one), str(second), attribute_named(other), operator == "="
        )

    def relation(self, first: lark.Token, operator: lark.Token, second: lark.Token) -> Clause:
        if operator in (">", ">>"):
            return NodeRelation(str(second), "<" * len(operator), str(first))
        return NodeRelation(str(first), str(operator), str(second))

    def end(self, name: lark.Token) -> lark.Token:
        return name

    def anything(self) -> str:
        return ""

    def any_arc(self) -> Edge:
        return Edge("", "")

    def label(self, token: lark.Token) -> lark.Token:
        return token

    def arrow(self, negated: Any, key: lark.Token | None, *labels: lark.Token) -> Edge:
        """Relations are in lower case and links in capitals. `O` covers `Os`, as in a decision."""
        named = (key or "").rstrip("= \t\n")
        capitals = [label.removeprefix("re").lstrip('"(')[:1].isupper() for label in labels]
        if not named and any(capitals) != all(capitals):
            raise mistake("An arc is either a relation or a link. Use one kind.", labels[-1])
        layer = _LAYERS.get(named, "link" if not named and capitals[0] else "deprel")
        subtypes = "(:.*)?" if named == "1" else "[a-z0-9*]*" if layer == "link" else ""
        patterns = (_pattern_of(t) + (subtypes if t.type == "LABEL" else "") for t in labels)
        return Edge("", "", layer, Value("|".join(patterns)), negated is not None)

    def edge(self, *parts: Any) -> Clause:
        source, arrow, target = parts[-3:]
        return Edge(str(source), str(target), arrow.layer, arrow.label, arrow.negated)


def parse_grew(text: str) -> GraphQuery:
    return parse_with(_GRAMMAR, _Builder(), _TERMS, text)
