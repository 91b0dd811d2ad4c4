"""Decisions of any kind as JSON objects, as CoNLL-U and JSON Lines record them."""

from collections.abc import Mapping
from typing import Any

import msgspec

from workbench.model.decisions import KIND_NAMES, Signed

JsonObject = dict[str, Any]

_KINDS = {name: kind for kind, name in KIND_NAMES.items()}
_TOKEN_FIELDS = ("token", "tokens", "left", "right", "head")
"""The fields in which a decision names tokens."""


class Signature(msgspec.Struct):
    """Who made a recorded decision, and when."""

    annotator: str
    time: str


def decision_object(signed: Signed) -> JsonObject:
    fields = msgspec.to_builtins(signed.decision)
    kind = KIND_NAMES[type(signed.decision)]
    return {"kind": kind, **fields, "annotator": signed.annotator, "time": signed.time}


def signed_from(found: JsonObject) -> Signed:
    """Raises `ValueError` for an object that is no decision."""
    if (kind := _KINDS.get(str(found.get("kind")))) is None:
        raise ValueError(f"this version knows no decision of the kind {found.get('kind')!r}")
    signature = msgspec.convert(found, Signature)
    return Signed(msgspec.convert(found, kind), signature.annotator, signature.time)


def renumbered(signed: Signed, numbers: Mapping[int, int]) -> Signed | None:
    """None if it names a token that has no new number, or is on the sentence as a whole."""
    found = decision_object(signed)
    named = {name: found[name] for name in _TOKEN_FIELDS if name in found}
    try:
        moved = {
            name: numbers[old] if isinstance(old, int) else [numbers[n] for n in old]
            for name, old in named.items()
        }
    except KeyError:
        return None
    return signed_from(found | moved) if moved else None
