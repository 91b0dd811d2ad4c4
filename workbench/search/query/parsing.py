"""What the two query languages share: running a grammar, and errors that point at the place."""

import difflib
from collections.abc import Mapping
from functools import cache
from typing import Any

import lark
import regex

from workbench.model.errors import WorkbenchError
from workbench.search.index.attributes import ATTRIBUTES, FEATURES
from workbench.search.index.values import Value

LONGEST_QUERY = 20_000
DEEPEST_QUERY = 50

_ALIASES = {"form": "word", "pos": "upos", "tag": "xpos", "dep": "deprel"}
"""What other tools call our attributes."""
_QUOTES = str.maketrans("“”", '""')
_SHOWN = 30


class QueryError(WorkbenchError):
    """A mistake in a query. `start` and `stop` count its characters from 0."""

    def __init__(self, problem: str, start: int, stop: int, query: str = "") -> None:
        self.problem, self.start, self.stop = problem, start, stop
        before = "…" * (start > _SHOWN) + query[max(start - _SHOWN, 0) : start]
        after = query[start : start + _SHOWN] + "…" * (len(query) > start + _SHOWN)
        super().__init__(f"At character {start + 1} of the query, {before}▸{after}: {problem}")


def mistake(problem: str, token: lark.Token) -> QueryError:
    return QueryError(problem, token.start_pos or 0, token.end_pos or 0)


def attribute_named(token: lark.Token) -> str:
    name = _ALIASES.get(token, str(token))
    if name in ATTRIBUTES or name in FEATURES:
        return name
    known = {other.lower(): other for other in (*ATTRIBUTES, *FEATURES)}
    meant = difflib.get_close_matches(name.lower(), known, 1)
    way_out = f"Did you mean {known[meant[0]]}?" if meant else f"Use {', '.join(ATTRIBUTES)}."
    raise mistake(f"There is no attribute {name}. {way_out}", token)


def checked(value: Value, token: lark.Token) -> Value:
    try:
        value.compiled()
    except regex.error as error:
        advice = "Put \\ before a character that stands for itself."
        raise mistake(f"That is no regular expression: {error.msg}. {advice}", token) from error
    return value


@cache
def _parser(grammar: str) -> lark.Lark:
    return lark.Lark(grammar, parser="lalr")


def _depth(tree: lark.Tree[lark.Token]) -> int:
    depths: dict[int, int] = {}
    for node in tree.iter_subtrees():
        depths[id(node)] = 1 + max((depths.get(id(child), 0) for child in node.children), default=0)
    return depths[id(tree)]


def _unexpected(
    error: lark.UnexpectedInput, text: str, parser: lark.Lark, terms: Mapping[str, str]
) -> QueryError:
    token = getattr(error, "token", None)
    ended = token is not None and token.type == "$END"
    start = len(text.rstrip()) if ended else error.pos_in_stream or 0
    stop = start + (0 if ended else len(token or "."))
    if text[start : start + 1] == '"' and token is None:
        return QueryError('This quotation is not closed. Add ".', start, len(text))
    symbols = {terminal.name: terminal.pattern.value for terminal in parser.terminals}
    accepted = error.interactive_parser.accepts() if error.interactive_parser else ()
    names = {"$END": "the end", **symbols, **terms}
    *others, last = sorted({names[name] for name in accepted}, key=lambda name: (-len(name), name))
    expected = f"{'  '.join(others)}  or  {last}" if others else last
    found = "The query ends too soon" if ended else f"{text[start:stop]} cannot stand here"
    return QueryError(f"{found}. Expected: {expected}", start, stop)


def parse_with(
    grammar: str, builder: lark.Transformer[lark.Token, Any], terms: Mapping[str, str], text: str
) -> Any:
    """`terms` says in words what the grammar's named terminals are."""
    if not text.count('"'):  # As a word processor has it.
        text = text.translate(_QUOTES)
    try:
        if len(text) > LONGEST_QUERY:
            problem = f"A query may have {LONGEST_QUERY:,} characters. Split it."
            raise QueryError(problem, LONGEST_QUERY, len(text))
        parser = _parser(grammar)
        try:
            tree = parser.parse(text)
        except lark.UnexpectedInput as error:
            raise _unexpected(error, text, parser, terms) from None
        if _depth(tree) > DEEPEST_QUERY:
            raise QueryError(f"It is nested over {DEEPEST_QUERY} deep. Flatten it.", 0, len(text))
        try:
            return builder.transform(tree)
        except lark.exceptions.VisitError as error:
            raise error.orig_exc from None
    except QueryError as error:
        raise QueryError(error.problem, error.start, error.stop, text) from None
