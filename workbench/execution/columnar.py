"""Columnar serialisation of dataclasses, derived from their type hints.

Like values lie together and field names are left out, so the result compresses well. A new field
needs no edit here: a type with no rule of its own is written as JSON.
"""

from array import array
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass
from functools import cache, partial
from itertools import chain, islice, repeat
from operator import attrgetter, itemgetter
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

import msgspec


class Codec(NamedTuple):
    """Turns values of one type into columns that MessagePack can hold, and back."""

    to_columns: Callable[[Sequence[Any]], Any]
    from_columns: Callable[[Any], Sequence[Any]]


def _instances(kind: type, columns: Sequence[Sequence[Any]]) -> list[Any]:
    """Filled a field at a time, as unpickling does. A frozen `__init__` is three times as slow."""
    made: list[Any] = list(map(object.__new__, repeat(kind, len(columns[0]))))
    for field, column in zip(fields(kind), columns, strict=True):
        deque(map(getattr(kind, field.name).__set__, made, column), 0)
    return made


def _tuples(columns: Sequence[Sequence[Any]]) -> list[Any]:
    return list(zip(*columns, strict=True))


def _record(
    make: Callable[[Sequence[Sequence[Any]]], list[Any]],
    getters: Sequence[Callable[[Any], Any]],
    hints: Sequence[Any],
) -> Codec:
    parts = list(map(codec_for, hints))

    def to_columns(values: Sequence[Any]) -> Any:
        pairs = zip(parts, getters, strict=True)
        return [part.to_columns(list(map(get, values))) for part, get in pairs] if values else None

    def from_columns(columns: Any) -> Sequence[Any]:
        if columns is None:
            return ()
        pairs = zip(parts, columns, strict=True)
        return make([part.from_columns(column) for part, column in pairs])

    return Codec(to_columns, from_columns)


def _repeated(make: Callable[[Any], Any], item: Codec) -> Codec:
    def to_columns(values: Sequence[Any]) -> Any:
        return list(map(len, values)), item.to_columns(list(chain.from_iterable(values)))

    def from_columns(columns: Any) -> Sequence[Any]:
        items = iter(item.from_columns(columns[1]))
        return [make(islice(items, length)) for length in columns[0]]

    return Codec(to_columns, from_columns)


def _optional(item: Codec) -> Codec:
    def to_columns(values: Sequence[Any]) -> Any:
        present = [value for value in values if value is not None]
        return [value is not None for value in values], item.to_columns(present)

    def from_columns(columns: Any) -> Sequence[Any]:
        items = iter(item.from_columns(columns[1]))
        return [next(items) if present else None for present in columns[0]]

    return Codec(to_columns, from_columns)


def _integers(values: Sequence[int]) -> Any:
    """A count of linkages can pass the 64 bits that MessagePack holds."""
    return [n if -(2**63) <= n < 2**64 else hex(n) for n in values]


def _floats(values: Sequence[float]) -> Any:
    """In single precision where that loses nothing."""
    single, double = array("f", values), array("d", values)
    exact = single if single == double else double
    return exact.typecode, exact.tobytes()


_PLAIN = Codec(lambda values: values, lambda column: column)
_SCALARS: dict[Any, Codec] = {
    str: _PLAIN,
    bytes: _PLAIN,
    bool: _PLAIN,
    int: Codec(_integers, lambda column: [int(n, 16) if type(n) is str else n for n in column]),
    float: Codec(_floats, lambda column: array(*column).tolist()),
}


@cache
def codec_for(hint: Any) -> Codec:
    """The codec of a type, which must not contain itself."""
    origin, arguments = get_origin(hint), get_args(hint)
    if hint in _SCALARS:
        return _SCALARS[hint]
    if origin is Literal:
        return _PLAIN
    if is_dataclass(hint) and isinstance(hint, type) and getattr(hint, "__slots__", None):
        names, hints = [field.name for field in fields(hint)], get_type_hints(hint)
        getters = list(map(attrgetter, names))
        return _record(partial(_instances, hint), getters, [hints[name] for name in names])
    if origin is list or (origin is tuple and arguments[1:] == (...,)):
        return _repeated(origin, codec_for(arguments[0]))
    if origin is tuple and arguments:
        return _record(_tuples, list(map(itemgetter, range(len(arguments)))), arguments)
    if origin in (Union, UnionType) and arguments[1:] == (NoneType,):
        return _optional(codec_for(arguments[0]))
    return Codec(msgspec.json.encode, msgspec.json.Decoder(list[hint]).decode)
