"""Metadata from the names of documents, by a pattern such as `{year}-{president}`."""

import re
import unicodedata

import regex

from workbench.model.errors import WorkbenchError

_EXTENSION = re.compile(r"(?i)\.(?=\d*[a-z])[a-z\d]{1,8}(\.(gz|bz2|xz))?$")
_SECONDS = 1.0


def name_forms(name: str) -> list[str]:
    """The ways to call a document, fullest first.

    >>> name_forms("us/1789.txt")
    ['us/1789.txt', 'us/1789', '1789.txt', '1789']
    """
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name.strip()))
    tails = ("/".join(parts[at:]) for at in range(len(parts)))
    return list(dict.fromkeys(form for tail in tails for form in (tail, _EXTENSION.sub("", tail))))


class NamePattern:
    """`{field}` takes the least text that fits, and `{}` or `*` skips some. The extension and the
    folders are left out, unless the pattern has them.

    >>> NamePattern("{year}-{president}").fields_of("us/1837-Van-Buren.txt")
    {'year': '1837', 'president': 'Van-Buren'}
    """

    def __init__(self, pattern: str) -> None:
        parts = re.split(r"(\{[^{}]*\}|\*)", unicodedata.normalize("NFC", pattern))
        self.pattern, self._names = pattern, [part.strip("{}* ") for part in parts[1::2]]
        named = list(filter(None, self._names))
        if not named or len(set(named)) < len(named) or set("{}") & set("".join(parts[::2])):
            raise WorkbenchError(
                f"“{pattern}” is no pattern for names. Put each field in braces, once, as in "
                "{year}-{president}."
            )
        if not all(parts[2:-1:2]):
            raise WorkbenchError(f"In “{pattern}”, put what parts the fields between them.")
        self._regex = regex.compile("([^/]*?)".join(map(regex.escape, parts[::2])), regex.I)

    def fields_of(self, name: str) -> dict[str, str] | None:
        """None if the name does not fit."""
        for form in reversed(name_forms(name)):
            try:
                found = self._regex.fullmatch(form, timeout=_SECONDS)
            except TimeoutError:
                raise WorkbenchError(f"“{self.pattern}” has too many fields. Use fewer.") from None
            if found:
                return {k: v for k, v in zip(self._names, found.groups(), strict=True) if k}
        return None
