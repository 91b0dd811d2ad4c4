"""The plain search box's searches, as queries for the one engine."""

from dataclasses import dataclass
from typing import Literal

import regex

from workbench.lexicon.names import spelling
from workbench.model.errors import WorkbenchError
from workbench.model.tags import UPOS, canonical_key
from workbench.search.engine import parse_query
from workbench.search.index.values import Value, escape
from workbench.search.query.syntax import (
    And,
    Condition,
    Edge,
    GraphQuery,
    Node,
    Or,
    ParsedQuery,
    SequenceQuery,
    Test,
    TextQuery,
    TokenPattern,
)

Kind = Literal["word", "lemma", "pos", "sense", "pattern", "relation", "query"]

_LONGEST_CUT = 100
_EITHER_QUOTE = {"'": "['’‘]", '"': '["“”]'}


def _is(attribute: str, *strings: str) -> Test:
    return Test(attribute, Value.exactly(*strings, ignore_case=True))


def _entry(lemma: str, pos: str) -> Condition:
    return And((_is("entry", spelling(lemma)), *[_is("entry_pos", pos)] * bool(pos)))


def uses_of(lemma: str, pos: str = "") -> Condition:
    """A word's uses: by itself, in a multiword, and in a name, which counts as a noun."""
    lemmas = [spelling(lemma), " ".join(lemma.split())]
    tags = [pos, *["PROPN"] * (pos == "NOUN")]
    as_token = And((_is("lemma", *lemmas), *[_is("upos", *tags)] * bool(pos)))
    if pos not in ("", "NOUN") or not regex.fullmatch(r"\w+", lemma):
        return Or((_entry(lemma, pos), as_token))
    # `States` is its own lemma in `United States`.
    plural = lemma + "es" if regex.search("(s|x|z|ch|sh)$", lemma) else lemma + "s"
    plurals = plural, regex.sub("ys$", "ies", plural)
    return Or((_entry(lemma, pos), as_token, And((_is("lemma", *plurals), _is("upos", "PROPN")))))


def _phrase(text: str) -> TextQuery:
    """However it was split into tokens, the first is a start of it, and the last an end."""
    pattern = "".join(_EITHER_QUOTE.get(mark) or escape(mark) for mark in text)
    cuts = range(1, min(len(text), _LONGEST_CUT) + 1)
    ends = _is("word", *(text[:n] for n in cuts)), _is("word", *(text[-n:] for n in cuts))
    needs = ends if len(text) <= _LONGEST_CUT else ()
    return TextQuery(Value(pattern, ignore_case=True), whole_words=True, needs=needs)


def _one_word(condition: Condition) -> SequenceQuery:
    return SequenceQuery(TokenPattern(condition))


@dataclass(frozen=True, slots=True)
class Query:
    """What the search box holds: a word, lemma, tag, sense, pattern, relation or whole query."""

    kind: Kind
    text: str
    """For a relation, the head's lemma. For a `query`, CQL or a Grew pattern."""
    pos: str = ""
    """Narrows a lemma, a sense's number, or a relation's head."""
    relation: str = ""
    """With `essence` and the text `give`, the lines are the objects of *give*."""
    lemma: str = ""
    """The word that a sense belongs to, where its id or its group does not say."""

    def parsed(self) -> ParsedQuery:
        text = self.text.strip()
        match self.kind:
            case "query":
                return parse_query(self.text)
            case _ if not text:
                return _one_word(Or(()))
            case "lemma":
                return _one_word(uses_of(text, self.pos))
            case "pos" if text.upper() not in UPOS:
                raise WorkbenchError(f"{text} is no part of speech. Choose from {', '.join(UPOS)}.")
            case "pos":
                return _one_word(_is("upos", text))
            case "sense":
                name = canonical_key(spelling(text)) if regex.search("[%#]", text) else text
                parts = [_is("sense", name), *[_is("entry_pos", self.pos)] * bool(self.pos)]
                return _one_word(And((*parts, *[_is("entry", self.lemma)] * bool(self.lemma))))
            case "relation":
                arc = Edge("head", "word", "context", Value.exactly(self.relation))
                return GraphQuery(
                    (Node("word", And()),), ((Node("head", _entry(text, self.pos)), arc),)
                )
            case "word":
                return _phrase(" ".join(text.split()))
        try:
            Value(self.text).compiled()
        except regex.error as error:
            raise WorkbenchError(f"That is no regular expression: {error}. Mend it.") from error
        return TextQuery(Value(self.text))
