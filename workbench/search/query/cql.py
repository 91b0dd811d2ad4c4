"""Parsing CQL, the query language of the Corpus Workbench (CQP) and Sketch Engine."""

from dataclasses import replace
from typing import Any

import lark

from workbench.search.bins import Bound, date_in, number_in
from workbench.search.index.values import Value
from workbench.search.query.parsing import attribute_named, checked, mistake, parse_with
from workbench.search.query.syntax import (
    And,
    Chain,
    Choice,
    Condition,
    Not,
    Or,
    Pattern,
    Repeat,
    SequenceQuery,
    Test,
    TokenPattern,
)

MOST_TOKENS = 300
"""In a pattern, once its counts in braces are written out."""

_GRAMMAR = r"""
start: [OPENS] choice [CLOSES] within* ";"?
?choice: chain ("|" chain)*
?chain: repeat+
?repeat: item | item QUANTIFIER -> quantified | item "{" NUMBER "}" -> exactly
    | item "{" [NUMBER] COMMA [NUMBER] "}" -> between
?item: token | MARK token -> marked | "(" choice ")"
token: "[" [any] "]" | value -> word
?any: all ("|" all)*
?all: condition ("&" condition)*
?condition: NAME "=" value -> test | NAME "!=" value -> differs
    | NAME "==" STRING [FLAGS] -> literal
    | "!" condition -> negation | "(" any ")"
value: STRING [FLAGS]
within: "within" region | "!" "within" region -> outside
region: "<" NAME field* "/"? ">" | OPENS | NAME
field: "&"? (NAME | STRING) "=" value -> field | "&"? (NAME | STRING) "!=" value -> other_field
    | "&"? (NAME | STRING) ORDER (AMOUNT | STRING) -> bound

OPENS: "<s>"
CLOSES: "</s>"
COMMA: ","
ORDER: /[<>]=?/
AMOUNT: /-?\d+([-.]\d+)*/
MARK: "@"
QUANTIFIER: /[?*+]/
FLAGS: /%[a-z]+/
NUMBER: /\d{1,6}/
NAME: /[^\W\d][\w.-]*/
STRING: /"(\\.|[^"\\])*"/s | /'(\\.|[^'\\])*'/s
%ignore /\s+/
"""
_TERMS = {
    "QUANTIFIER": "?  *  +",
    "FLAGS": "%c",
    "NUMBER": "a number",
    "AMOUNT": "a number",
    "ORDER": "<  <=  >  >=",
    "NAME": "a name",
    "STRING": 'a "value" in quotes',
}
_QUANTIFIERS = {"?": (0, 1), "*": (0, None), "+": (1, None)}


def _size(pattern: Pattern) -> int:
    match pattern:
        case TokenPattern():
            return 1
        case Repeat(part, least, most):
            return _size(part) * max(least, most or 1)
    return sum(map(_size, pattern.parts))


@lark.v_args(inline=True)
class _Builder(lark.Transformer[lark.Token, SequenceQuery]):
    def start(self, opens: Any, pattern: Pattern, closes: Any, *within: Condition) -> SequenceQuery:
        return SequenceQuery(pattern, And(within), opens is not None, closes is not None)

    def choice(self, *parts: Pattern) -> Pattern:
        return Choice(parts)

    def chain(self, *parts: Pattern) -> Pattern:
        return Chain(parts)

    def quantified(self, part: Pattern, quantifier: lark.Token) -> Pattern:
        return Repeat(part, *_QUANTIFIERS[quantifier])

    def exactly(self, part: Pattern, count: lark.Token) -> Pattern:
        return self.between(part, count, count, count)

    def between(
        self, part: Pattern, least: lark.Token | None, comma: lark.Token, most: lark.Token | None
    ) -> Pattern:
        repeat = Repeat(part, int(least or 0), None if most is None else int(most))
        if repeat.most is not None and repeat.most < max(repeat.least, 1):
            raise mistake(f"The most must be at least {max(repeat.least, 1)}.", most or comma)
        if _size(repeat) > MOST_TOKENS:
            problem = f"That makes over {MOST_TOKENS} tokens. Use * for any number."
            raise mistake(problem, most or least or comma)
        return repeat

    def marked(self, mark: lark.Token, token: TokenPattern) -> TokenPattern:
        return replace(token, marked=True)

    def token(self, condition: Condition | None) -> TokenPattern:
        return TokenPattern(condition or And())

    def word(self, value: Value) -> TokenPattern:
        return TokenPattern(Test("word", value))

    def any(self, *parts: Condition) -> Condition:
        return Or(parts)

    def all(self, *parts: Condition) -> Condition:
        return And(parts)

    def negation(self, part: Condition) -> Condition:
        return Not(part)

    def test(self, name: lark.Token, value: Value) -> Condition:
        return Test(attribute_named(name), value)

    def differs(self, name: lark.Token, value: Value) -> Condition:
        return Not(self.test(name, value))

    def literal(self, name: lark.Token, string: lark.Token, flags: lark.Token | None) -> Condition:
        return self.test(name, self._value(string, flags, literal=True))

    def value(self, string: lark.Token, flags: lark.Token | None) -> Value:
        return self._value(string, flags, literal=False)

    def _value(self, string: lark.Token, flags: lark.Token | None, literal: bool) -> Value:
        if flags and flags[1:].strip("cl"):
            raise mistake("Use %c to ignore case, or %l to take the value literally.", flags)
        text, ignore_case = string[1:-1], "c" in (flags or "")
        if literal or "l" in (flags or ""):
            return Value.exactly(text.replace(f"\\{string[0]}", string[0]), ignore_case=ignore_case)
        return checked(Value(text, ignore_case), string)

    def field(self, name: lark.Token, value: Value) -> Condition:
        return Test(name[1:-1] if name.type == "STRING" else str(name), value)

    def other_field(self, name: lark.Token, value: Value) -> Condition:
        return Not(self.field(name, value))

    def bound(self, name: lark.Token, order: lark.Token, limit: lark.Token) -> Condition:
        text = limit[1:-1] if limit.type == "STRING" else str(limit)
        if number_in(text) is None and date_in(text) is None:
            raise mistake("Compare with a number, or a date such as 1789-04-30.", limit)
        return self.field(name, Bound(text, order=str(order)))

    def region(self, name: lark.Token, *fields: Condition) -> Condition:
        if name not in ("doc", "text", "s", "<s>"):
            raise mistake(f"There is no structure {name}. Use doc or s.", name)
        return And(fields)

    def within(self, region: Condition) -> Condition:
        return region

    def outside(self, region: Condition) -> Condition:
        return Not(region)


def parse_cql(text: str) -> SequenceQuery:
    return parse_with(_GRAMMAR, _Builder(), _TERMS, text)
