"""Finding the codes whose names match a query's value."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import numpy as np
import regex

from workbench.model.errors import WorkbenchError
from workbench.parsing.patterns import compile_pattern
from workbench.search.index.tables import Mask

PATTERN_SECONDS = 2.0
"""The longest that a regular expression may take over a vocabulary, or a block of text."""

_LITERALS = regex.compile(r"(?:[^\\.^$*+?{}\[\]()]|\\[^\w])*")
_ALTERNATIVE = regex.compile(r"(?:^|\|)((?:[^\\|]|\\.)*)", regex.DOTALL)
_STEP = 500


@dataclass(frozen=True, slots=True)
class Value:
    """A regular expression that must match a whole string."""

    pattern: str
    ignore_case: bool = False

    @classmethod
    def exactly(cls, *strings: str, ignore_case: bool = False) -> "Value":
        return cls("|".join(map(escape, strings)), ignore_case)

    @property
    def literals(self) -> list[str] | None:
        """The strings that it matches, if it only lists some.

        >>> Value(r"go|U\\.S\\.").literals, Value("go.*").literals
        (['go', 'U.S.'], None)
        """
        if not _LITERALS.fullmatch(self.pattern):
            return None
        if self.pattern.startswith("|"):
            return ["", *(Value(self.pattern[1:]).literals or ())]
        return [regex.sub(r"\\(.)", r"\1", part) for part in _ALTERNATIVE.findall(self.pattern)]

    def compiled(self) -> regex.Pattern:
        return compile_pattern("(?i)" * self.ignore_case + self.pattern)

    def among(self, strings: Sequence[str]) -> Mask:
        """Which of the strings it matches."""
        found = np.zeros(len(strings), bool)
        with time_limited():
            deadline = time.process_time() + PATTERN_SECONDS * (1 + len(strings) / 100_000)
            matches = partial(self.compiled().fullmatch, timeout=PATTERN_SECONDS)
            for at in range(0, len(strings), _STEP):
                found[at : at + _STEP] = list(map(bool, map(matches, strings[at : at + _STEP])))
                if time.process_time() > deadline:
                    raise TimeoutError
        return found


def escape(string: str) -> str:
    """The regular expression for just this string, with no more backslashes than it needs."""
    return regex.sub(r'[\\.^$*+?{}\[\]()|"]', r"\\\g<0>", string)


@contextmanager
def time_limited() -> Iterator[None]:
    try:
        yield
    except (TimeoutError, MemoryError):
        raise WorkbenchError("That pattern takes too long. Make it simpler.") from None


class NameList:
    """The names of each string of a growing list, searchable by value."""

    def __init__(self, strings: list[str], names_of: Callable[[str], Sequence[str]]) -> None:
        self._strings, self.names_of = strings, names_of
        self._shown: list[str] = []
        self._names: list[str] = []
        self._owners: list[int] = []
        self._arrays = np.zeros((2, 0), np.int64)
        """For each name, its code and the hash of its case-folded form."""

    def extend(self) -> Iterator[None]:
        """Take in the strings that are new, with pauses."""
        while (first := len(self._shown)) < len(self._strings):
            for code, string in enumerate(self._strings[first : first + _STEP], first):
                names = self.names_of(string)
                self._shown.append(names[0])
                self._names += names
                self._owners += [code] * len(names)
            yield
        if (known := self._arrays.shape[1]) < len(self._names):
            hashes = [hash(name.casefold()) for name in self._names[known:]]
            self._arrays = np.hstack([self._arrays, np.array([self._owners[known:], hashes])])

    @property
    def shown(self) -> list[str]:
        """Each code's first name."""
        deque(self.extend(), 0)
        return self._shown

    def matching(self, value: Value) -> Mask:
        """For each code, whether the value matches any of its names."""
        found = np.zeros(len(self.shown), bool)
        owners, hashes = self._arrays
        if (literals := value.literals) is None:
            found[owners[value.among(self._names)]] = True
        else:
            near = np.flatnonzero(np.isin(hashes, [hash(text.casefold()) for text in literals]))
            found[owners[near[value.among([self._names[at] for at in near.tolist()])]]] = True
        return found
