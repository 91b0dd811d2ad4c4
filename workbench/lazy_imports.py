"""Lazy imports, as in PEP 810, for tables whose rows name code that is slow to load.

They are real import statements, so mypy and import-linter check them.
"""

import builtins
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pkgutil import resolve_name
from threading import Lock, get_ident
from typing import Any, TypeVar, cast

_Named = TypeVar("_Named")
_PATCHING = Lock()


@dataclass(frozen=True, slots=True)
class _Reference:
    """A dotted name that is imported when it is first called."""

    _name: str

    def __getattr__(self, attribute: str) -> "_Reference":
        if attribute.startswith("_"):
            raise AttributeError(attribute)
        return _Reference(f"{self._name}.{attribute}")

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return resolve_name(self._name)(*arguments, **options)


def resolve(named: _Named) -> _Named:
    """The object itself, whether or not it was imported lazily."""
    return cast(_Named, resolve_name(named._name)) if isinstance(named, _Reference) else named


@contextmanager
def lazy_imports() -> Iterator[None]:
    """In the block, `from package import name` loads nothing until the name is called.

    Such a name, and its attributes, can be called, compared and pickled. For any other use, such
    as `isinstance` or reading a constant, `resolve` it.

    >>> with lazy_imports():
    ...     from os import path
    >>> path.basename("texts/a.txt")
    'a.txt'
    """
    with _PATCHING:
        eager, thread = builtins.__import__, get_ident()

        def lazy(name: str, *arguments: Any, **options: Any) -> Any:
            return _Reference(name) if get_ident() == thread else eager(name, *arguments, **options)

        builtins.__import__ = lazy  # type: ignore[assignment]
        try:
            yield
        finally:
            builtins.__import__ = eager
