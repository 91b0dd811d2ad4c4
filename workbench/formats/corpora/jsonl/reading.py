"""Reading our own JSON Lines: the sentences, and every decision that they record."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from workbench.formats.corpora.decision_objects import JsonObject, signed_from
from workbench.formats.corpora.tokenised import DocumentBuilder
from workbench.formats.files import decode_lines
from workbench.formats.metadata import metadata_of
from workbench.formats.sense_tags import HUMAN
from workbench.model.analysis import OwnSense
from workbench.model.corpus import Imported
from workbench.model.decisions import SenseDecision
from workbench.model.errors import WorkbenchError
from workbench.model.text import Instance, Sentence, SentenceMode, Token

_WIDEST_GAP = 100
"""Between sentences. A wider one held sentences that were not exported, and is closed up."""


class _Token(msgspec.Struct):
    text: str
    start: int
    end: int


class _Target(msgspec.Struct):
    tokens: tuple[int, ...]
    lemma: str
    pos: str
    sense: str | None
    source: str
    id: str = ""


class _Line(msgspec.Struct):
    """The fields that are read. The others are suggestions, and are computed again."""

    document: str
    text: str
    start: int
    tokens: list[_Token]
    id: str = ""
    rank: int = 1
    wordnet: str = ""
    targets: tuple[_Target, ...] = ()
    decisions: tuple[JsonObject, ...] = ()
    own_senses: tuple[OwnSense, ...] = ()
    document_metadata: dict[str, str | int | float | None] = msgspec.field(default_factory=dict)
    metadata: dict[str, str | int | float | None] = msgspec.field(default_factory=dict)


def _sentence(line: _Line, start: int) -> Sentence:
    tokens, at = [], line.start
    for token in line.tokens:
        spelt = line.text[token.start - line.start : token.end - line.start]
        if token.start < at or token.end - token.start != len(spelt) or spelt != token.text:
            raise ValueError(f"the token {token.text!r} is not at its place in the text")
        at = token.end
        tokens.append(Token(spelt, token.start - line.start + start, at - line.start + start))
    named = tuple(Instance(t.id, t.tokens, t.lemma, t.pos) for t in line.targets if t.id)
    if not tokens or not all(t.tokens for t in line.targets):
        raise ValueError("a list of tokens is empty")
    if not all(0 < n <= len(tokens) for target in line.targets for n in target.tokens):
        raise ValueError("a target names a token that is not there")
    own = metadata_of(line.metadata.items())
    return Sentence(line.text, start, tuple(tokens), line.id, named or None, metadata=own)


def _add(line: _Line, gap: int, document: DocumentBuilder) -> None:
    end = document.sentences[-1].end if document.sentences else 0
    sentence = _sentence(line, end + (gap if 0 <= gap <= _WIDEST_GAP else 2))
    recorded = list(map(signed_from, line.decisions))
    senses = {
        s.decision.tokens: s.decision for s in recorded if isinstance(s.decision, SenseDecision)
    }
    suggested = []
    for target in line.targets:
        keys, decided = (target.sense,) if target.sense else (), senses.get(target.tokens)
        # After `@` stands a grain, at which a target has its sense's group.
        same = decided and ("@" in line.wordnet or (decided.groups or decided.keys)[:1] == keys)
        if not same and (decided or target.source == HUMAN):
            raise ValueError(f"the sense of {target.lemma!r} differs in targets and in decisions")
        if keys and not decided:
            guess = SenseDecision(target.tokens, target.lemma, target.pos, "senses", keys)
            suggested.append((guess, False))
    document.add_senses(line.own_senses)
    document.append(sentence, suggested, recorded)


def _lines(text: str, name: str) -> Iterator[tuple[int, _Line]]:
    decoder = msgspec.json.Decoder(_Line)
    for number, found in enumerate(text.split("\n"), 1):
        try:
            if found.strip():
                yield number, decoder.decode(found)
        except (ValueError, RecursionError) as error:
            raise WorkbenchError(
                f"{name} is not JSON Lines as Sense Workbench exports it, and no other JSON is "
                f"read (line {number}: {error}). Save its texts as plain text or CSV."
            ) from error


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    document, last = DocumentBuilder(name), None
    for number, line in _lines(decode_lines(data, name), name):
        end = last.start + len(last.text) if last else 0
        same = last is not None and line.document == last.document
        if last and same and line.start == last.start and line.rank > last.rank:
            continue  # Another linkage of the same sentence.
        if not same or line.start < end:  # Two documents may have one name.
            if document.sentences:
                yield document.finish()
            about = metadata_of(line.document_metadata.items())
            document, end = DocumentBuilder(line.document, metadata=about), 0
        try:
            _add(line, line.start - end, document)
        except ValueError as error:
            raise WorkbenchError(f"{name}, line {number}: {error}. Mend that line.") from error
        last = line
    yield document.finish()
