"""The table of export formats, and writing any of them whole or not at all."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from workbench.analysis.jobs import Wants
from workbench.data.files import written_whole
from workbench.model.corpus import AnalysedSentence
from workbench.model.errors import WorkbenchError


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    title: str
    suffix: str
    module: str
    """In this package. It has `write(sentences, out, confirmed_only)`."""
    wants: Wants
    """What it shows of an analysis."""


FORMATS = (
    Format("semcor", "SemCor XML", ".xml", "semcor", Wants(senses=True)),
    Format("conllu", "CoNLL-U", ".conllu", "conllu", Wants(senses=True, parse=True, tree=True)),
    Format("jsonl", "JSON Lines", ".jsonl", "jsonl", Wants(senses=True, parse=True, tree=True)),
    Format("keys", "Sense keys", ".key", "keys", Wants(senses=True)),
    Format("text", "Link diagrams as text", ".txt", "text_diagram", Wants(parse=True)),
    Format("penn", "Phrase structure", ".mrg", "brackets", Wants(parse=True, phrases=True)),
)
_OTHER_SUFFIXES = {".key.txt": "keys", ".keys": "keys", ".json": "jsonl"}


def format_for(name: str | None, path: Path | None, default: str = "jsonl") -> Format:
    """The format named, else the one that the path's extension implies."""
    by_name = {known.name: known for known in FORMATS}
    choices = ", ".join(by_name)
    if name is None and path is not None:
        suffixes = _OTHER_SUFFIXES | {known.suffix: known.name for known in FORMATS}
        name = next((n for end, n in suffixes.items() if path.name.lower().endswith(end)), None)
        if name is None:
            raise WorkbenchError(f"{path.name} implies no format. Give --to one of {choices}.")
    if (name := (name or default).lower()) not in by_name:
        raise WorkbenchError(f"There is no format {name}. Choose one of {choices}.")
    return by_name[name]


def check_destination(path: Path | None, inputs: Iterable[Path]) -> None:
    if path and path.exists() and any(file.exists() and path.samefile(file) for file in inputs):
        raise WorkbenchError(f"{path} is one of the inputs, and is never written. Name another.")


def write(
    chosen: Format,
    sentences: Iterable[AnalysedSentence],
    path: Path | None,
    confirmed_only: bool = False,
) -> None:
    """Write UTF-8 to a file, or with no path to standard output."""
    writer = import_module(f"{__package__}.{chosen.module}").write
    if path is None:
        writer(sentences, sys.stdout, confirmed_only)
        sys.stdout.flush()
        return
    with written_whole(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as out:
        writer(sentences, out, confirmed_only)
