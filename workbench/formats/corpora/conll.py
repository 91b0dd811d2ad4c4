"""Any CoNLL format. Those that are not CoNLL-U are rewritten as that, and then read.

Older formats have relations that are not those of Universal Dependencies, so their trees are left.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from workbench.formats.corpora import conllu
from workbench.formats.corpora.conllu import fields
from workbench.formats.corpora.conllu.metadata import with_metadata
from workbench.formats.corpora.tagged_words import unescaped
from workbench.formats.files import decode_lines
from workbench.model.corpus import Imported
from workbench.model.errors import WorkbenchError
from workbench.model.tags import UPOS
from workbench.model.text import SentenceMode

_DECLARED = re.compile(r"\A(?:\s*#.*\n)*?\s*# ?global\.columns *=(.*)\n")
_STREUSLE = ("SMWE", "LexCat", "LexLemma", "SS", "SS2", "WMWE", "WCat", "WLemma", "LexTag")
_CONLL_X = ("id", "form", "lemma", "", "xpos")
"""CoNLL-2009 has the same three in the same places."""
_CONLL_2012 = ("", "", "", "form", "xpos")
_NEW_DOCUMENT = re.compile(r"-DOCSTART-.*|#begin document \(?([^);]*).*")
_SAMPLE = 500


def _cells(line: str) -> list[str]:
    return [cell.strip(" ") for cell in (line.split("\t") if "\t" in line else line.split())]


def _columns(lines: Sequence[str], name: str) -> Sequence[str]:
    """Where a file does not declare them, by its first rows. One that is unread has no name."""
    rows = [_cells(line) for line in lines if not _NEW_DOCUMENT.match(line) and line[0] != "#"]
    width = min(map(len, rows), default=len(fields.COLUMNS))
    if all(row[0][:1].isdecimal() for row in rows):
        if width >= 10 and all(row[6].isdecimal() or row[6] == "_" for row in rows):
            tags = [row[3] for row in rows if row[3] != "_"]
            universal = 2 * sum(tag in UPOS for tag in tags) >= len(tags)
            if universal and all(row[7] == row[7].lower() for row in rows) and width in (10, 19):
                return (*fields.COLUMNS, *_STREUSLE)[:width]
        return _CONLL_X if width >= 8 else ("id", "form")
    if width >= 11 and all(row[2].isdecimal() for row in rows):
        return _CONLL_2012
    if max(map(len, rows)) > width + 1:
        raise WorkbenchError(f"{name} is not CoNLL: its lines differ in their number of columns.")
    return ("form", "xpos") if width > 2 else ("form",)


def _row(line: str, number: int, columns: Sequence[str]) -> str:
    """Columns that CoNLL-U lacks, such as `PARSEME:MWE`, are kept in MISC."""
    found = dict(zip(columns, _cells(line), strict=False))
    others = (
        f"{column}={fields.escaped(value)}"
        for column, value in found.items()
        if column and column not in fields.COLUMNS and value not in ("_", "*", "")
    )
    found["misc"] = "|".join(filter(None, (found.get("misc", "").strip("_"), *others)))
    if "upos" not in columns:
        found["form"] = unescaped(found["form"])
    found.setdefault("id", str(number))
    return "\t".join(found.get(column) or "_" for column in fields.COLUMNS)


def _as_conllu(lines: Sequence[str], columns: Sequence[str], name: str) -> Iterator[str]:
    number = documents = 0
    for at, line in enumerate(lines, 1):
        if start := _NEW_DOCUMENT.match(line):
            documents += 1
            yield f"\n# newdoc id = {start[1] or f'{name} {documents}'}"
        elif not line or (
            line[0] == "#" and (columns[0] != "form" or (not number and "=" in line))
        ):
            number = 0
            yield line
        elif len(_cells(line)) < len(columns):
            raise WorkbenchError(f"{name}, line {at} has under {len(columns)} columns. Mend it.")
        else:
            number += 1
            yield _row(line, number, columns)


def _rewritten(text: str, declared: re.Match[str] | None, name: str) -> str:
    text = re.sub(r"# ?global\.columns *=.*", "", text)
    lines = [line.strip(" ") if line.strip() else "" for line in text.split("\n")]
    columns: Sequence[str]
    if declared:
        columns = [c.lower() if c.lower() in fields.COLUMNS else c for c in declared[1].split()]
    else:
        columns = _columns([line for line in lines[:_SAMPLE] if line], name)
    if "form" not in columns:
        raise WorkbenchError(f"{name} has no FORM among its global.columns. Add the words.")
    return "\n".join(_as_conllu(lines, columns, name))


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    text = decode_lines(data, name)
    if (declared := _DECLARED.match(text)) or path.suffix.lower() != ".conllu":
        data = _rewritten(text, declared, name).encode()
    return map(with_metadata, conllu.read(data, path, name, sentences))
