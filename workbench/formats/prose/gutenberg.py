"""Project Gutenberg's header and licence, which are no part of the book between them."""

import re

from workbench.formats.metadata import metadata_of
from workbench.model.text import Metadata

_START = re.compile(
    r"^[ \t]*\*{3} ?START OF TH(?:E|IS) (?:COPYRIGHTED )?PROJECT GUTENBERG[^*]{0,400}\*+"
    r"|^\*END\*? ?THE SMALL PRINT.*",
    re.MULTILINE | re.IGNORECASE,
)
_END = re.compile(
    r"^[ \t]*(?:\*{3} ?)?END OF (?:TH(?:E|IS) )?(?:COPYRIGHTED )?PROJECT GUTENBERG",
    re.MULTILINE | re.IGNORECASE,
)
_CREDIT = re.compile(
    r"\A(?:Produced by|(?:This )?E-?(?:text|book) (?:was )?(?:prepared|produced) by)"
    r".*(?:\r?\n[ \t]*\S.*){0,9}\s*",
    re.IGNORECASE,
)
_LONGEST = 30_000
"""Characters in a header or a licence. A marker farther into a text is only quoted there."""
_FIELD = re.compile(r"^(Title|Author|Editor|Translator) ?: *(.+)", re.MULTILINE)


def without_boilerplate(text: str) -> tuple[str, Metadata]:
    """The book or books, and what the first header says. Any other text comes back whole."""
    if "Gutenberg" not in text and "GUTENBERG" not in text:
        return text, ()
    text_lines = re.sub(r"\r(?!\n)", "\n", text)
    header, *books = _START.split(text_lines)
    if _END.search(header, max(len(header) - _LONGEST, 0)):
        books = []  # Only the licence has a marker, and it comes last.
    elif not books or len(header) >= _LONGEST:
        return text, ()
    bodies = (_END.split(book, maxsplit=1)[0].strip() for book in books or [header])
    fields = _FIELD.findall(header) if books else []
    metadata = metadata_of((name.lower(), value) for name, value in fields)
    return "\n\n".join(_CREDIT.sub("", body) for body in bodies) + "\n", metadata
