"""Sentences and decisions as the columns that `schema.sql` describes."""

import hashlib

import msgspec

from workbench.model.decisions import KIND_NAMES, Decision
from workbench.model.text import Instance, Sentence, Token

_KINDS = {name: kind for kind, name in KIND_NAMES.items()}
_TOKENS = msgspec.json.Decoder(list[tuple[str, int, int]])
_INSTANCES: msgspec.json.Decoder[tuple[Instance, ...] | None] = msgspec.json.Decoder(
    tuple[Instance, ...] | None
)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def sentence_row(sentence: Sentence) -> tuple[int, int, int, bytes, str, str, str, str]:
    """The columns from `start` on."""
    start, text = sentence.start, sentence.text
    tokens = _json([(t.text, t.start - start, t.end - start) for t in sentence.tokens])
    instances = _json(sentence.instances)
    digest = hashlib.blake2b(f"{tokens}{instances}{text}".encode(), digest_size=12).digest()
    return start, sentence.end, len(sentence.tokens), digest, text, tokens, sentence.id, instances


def row_sentence(start: int, text: str, tokens: str, corpus_id: str, instances: str) -> Sentence:
    words = tuple(Token(form, start + a, start + b) for form, a, b in _TOKENS.decode(tokens))
    return Sentence(text, start, words, corpus_id, _INSTANCES.decode(instances))


def decision_row(decision: Decision) -> tuple[str, str, str]:
    """The subject, the kind and the body."""
    return decision.subject, KIND_NAMES[type(decision)], _json(decision)


def row_decision(kind: str, body: str) -> Decision:
    if kind not in _KINDS:
        raise msgspec.DecodeError(f"a decision is of the unknown kind {kind!r}")
    return msgspec.json.decode(body, type=_KINDS[kind])
