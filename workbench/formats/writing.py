"""The table of export formats, and writing any of them whole or not at all."""

import os
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO, Any, Literal

from workbench.analysis.jobs import Wants
from workbench.data.files import written_whole
from workbench.formats.diagrams.options import DEFAULT, PictureOptions
from workbench.formats.sense_tags import by_document
from workbench.lazy_imports import lazy_imports
from workbench.model.corpus import AnalysedDocument, AnalysedSentence
from workbench.model.errors import WorkbenchError

with lazy_imports():
    from workbench.formats.corpora import (
        brackets,
        conllu,
        jsonl,
        keys,
        lexical_sample,
        raganato,
        semcor,
        vertical,
        xmi,
    )
    from workbench.formats.diagrams import figures, svg, text_diagram, tikz
    from workbench.formats.tables import csv, xlsx

Writer = Callable[[Iterable[AnalysedDocument], Any, bool], None]
"""Takes the documents, the open file and `confirmed_only`."""
Needed = Literal["all", "tagged", "none"]
PairWriter = Callable[[Iterable[AnalysedDocument], Any, bool, Any], None]
"""Takes a second open file too."""


@dataclass(frozen=True, slots=True)
class Format:
    """An export format: its name, its suffix, its writer, and what it needs of the analysis."""

    name: str
    title: str
    suffix: str
    writer: Writer | PairWriter
    wants: Wants
    """What it shows of an analysis."""
    binary: bool = False
    beside: Callable[[Path], Path] | None = None
    """A function that names a second file from the first. The writer takes that too, open."""
    gold: Callable[[Path], Path] | None = None
    """Takes the place of `beside` where only people's tags are written."""
    marks_source: bool = True
    """Whether each of its files says whose a sense tag is."""
    confirmed_needs: Needed = "all"
    """Which sentences must be analysed where only people's tags are written."""
    is_diagram: bool = False
    picture: PictureOptions = DEFAULT


_SENSES = Wants(senses=True)
_TREES = Wants(senses=True, parse=True, tree=True, tallies=False)
_PICTURES = "svg", "pdf", "png", "tikz"

_PHRASES = Wants(parse=True, tree=True, phrases=True, tallies=False)
FORMATS = (
    Format("semcor", "SemCor XML", ".xml", semcor.write, _SENSES),
    Format("conllu", "CoNLL-U", ".conllu", conllu.write, _TREES),
    Format("jsonl", "JSON Lines", ".jsonl", jsonl.write, replace(_TREES, tallies=True)),
    Format("xlsx", "Excel, a row per word", ".xlsx", xlsx.write, _SENSES, binary=True),
    Format("xlsx-contexts", "Excel, a row per context", ".xlsx", xlsx.write_contexts,
           _TREES, binary=True),
    Format("csv", "CSV, a row per word", ".csv", csv.write, _SENSES),
    Format("csv-contexts", "CSV, a row per context", ".csv", csv.write_contexts, _TREES),
    Format("raganato", "Raganato XML and keys", ".data.xml", raganato.write, _SENSES,
           beside=raganato.system_key_file, gold=raganato.key_file,
           marks_source=False),
    Format("keys", "Sense keys", ".key", keys.write, _SENSES, marks_source=False,
           confirmed_needs="none"),
    Format("senseval", "Senseval lexical sample", ".pos", lexical_sample.write, _SENSES,
           confirmed_needs="tagged"),
    Format("xmi", "UIMA XMI, for INCEpTION", ".xmi", xmi.write, _TREES, binary=True,
           beside=xmi.types_file),
    Format("vertical", "Vertical text, for Sketch Engine and CWB", ".vrt", vertical.write,
           _SENSES),
    Format("penn", "Phrase structure", ".mrg", brackets.write, _PHRASES),
    Format("svg", "Diagrams as SVG", ".svg", svg.write, _TREES, is_diagram=True),
    Format("pdf", "Diagrams as PDF", ".pdf", figures.write_pdf, _TREES, binary=True,
           is_diagram=True),
    Format("png", "Diagrams as PNG", ".png", figures.write_png, _TREES, binary=True,
           is_diagram=True),
    Format("tikz", "Diagrams as TikZ", ".tex", tikz.write, _TREES, is_diagram=True),
    Format("text", "Diagrams as text", ".txt", text_diagram.write, Wants(parse=True),
           is_diagram=True),
)  # fmt: skip
_BY_NAME = {known.name: known for known in FORMATS}
_BY_SUFFIX = {known.suffix: known.name for known in reversed(FORMATS)} | {
    ".key.txt": "keys", ".keys": "keys", ".json": "jsonl", ".vert": "vertical", ".tikz": "tikz",
}  # fmt: skip
_GOLD = re.compile(r"(?i)(?<![a-z])gold([-_. ]?(standard|keys?|data))*(\.[a-z]+)?$")
"""As in `ALL.gold.key.txt` and `test_gold.xml`, but not `gold-rush.xml`."""


def format_for(name: str | None, path: Path | None) -> Format:
    """The format named, else the one that the path's extension implies, else JSON Lines."""
    choices = ", ".join(_BY_NAME)
    if name is None and path is not None:
        endings = [suffix for suffix in _BY_SUFFIX if path.name.lower().endswith(suffix)]
        if not endings:
            raise WorkbenchError(f"{path.name} implies no format. Give --to one of {choices}.")
        name = _BY_SUFFIX[max(endings, key=len)]
    if (name := (name or "jsonl").lower()) not in _BY_NAME:
        raise WorkbenchError(f"There is no format {name}. Choose one of {choices}.")
    return _BY_NAME[name]


def check_without_links(chosen: Format) -> None:
    """Refuse a format that has nothing to show where the link parser is skipped."""
    if chosen.wants.phrases or (chosen.wants.parse and not chosen.wants.tree):
        raise WorkbenchError(
            f"The format {chosen.name} shows a linkage, but links are off. "
            "Turn them on, or choose a format for trees, such as conllu or svg."
        )


def is_picture(chosen: Format) -> bool:
    return chosen.name in _PICTURES


def with_picture(chosen: Format, options: PictureOptions) -> Format:
    """A picture's format, set to draw what `options` ask for."""
    if options == DEFAULT:
        return chosen
    if not is_picture(chosen):
        raise WorkbenchError(f"{chosen.name} is no picture. Choose svg, pdf, png or tikz.")
    wants = replace(chosen.wants, senses=options.senses)
    writer: Callable[..., None] = chosen.writer
    return replace(chosen, writer=partial(writer, options=options), wants=wants, picture=options)


def is_named_gold(path: Path | None) -> bool:
    return path is not None and bool(_GOLD.search(path.name))


def is_confirmed_only(chosen: Format, path: Path | None, asked: bool | None = None) -> bool:
    """Unless `asked`, a project's export leaves suggestions out where they would pass for tags."""
    return (not chosen.marks_source or is_named_gold(path)) if asked is None else asked


def _refuse_gold(chosen: Format, path: Path | None, confirmed_only: bool) -> None:
    if path and chosen.wants.senses and not confirmed_only and is_named_gold(path):
        raise WorkbenchError(
            f"{path.name} is named gold, and would hold a model's tags. Name another file."
        )


def files_written(
    path: Path | None, chosen: Format | None = None, confirmed_only: bool = False
) -> list[Path]:
    if path is None:
        return []
    beside = chosen and (chosen.gold if confirmed_only and chosen.gold else chosen.beside)
    return [path, beside(path)] if beside else [path]


def check_destination(
    path: Path | None,
    inputs: Iterable[Path],
    chosen: Format | None = None,
    confirmed_only: bool = False,
) -> None:
    """Refuse to write over an input or the answers that are read with one, or to pass for gold."""
    if chosen:
        _refuse_gold(chosen, path, confirmed_only)
    existing = [file for file in files_written(path, chosen, confirmed_only) if file.exists()]
    if not existing:
        return
    for source in inputs:
        has_keys = source.suffix in (".xml", ".pos")
        answers = [raganato.key_file(source), source.with_suffix(".key")] if has_keys else []
        for file in existing:
            if any(read.exists() and file.samefile(read) for read in (source, *answers)):
                raise WorkbenchError(f"{file} is one of the inputs. Name another file to write.")
    if any(file.suffix.lower() == ".wbp" for file in existing) and chosen:
        raise WorkbenchError(f"{path} is a project, and no export replaces one. Name another file.")


def check_writable(folder: Path) -> None:
    """Refuse a folder that could not be made or filled, before the work and not after it."""
    nearest = next(parent for parent in (folder, *folder.resolve().parents) if parent.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise WorkbenchError(f"Cannot write in {folder}. Choose another folder.")


def _opened(path: Path, binary: bool) -> IO[Any]:
    return path.open("wb") if binary else path.open("w", encoding="utf-8", newline="")


def write_documents(
    chosen: Format,
    documents: Iterable[AnalysedDocument],
    path: Path | None,
    confirmed_only: bool = False,
) -> None:
    """Write to a file, or with no path to standard output. Text is in UTF-8."""
    _refuse_gold(chosen, path, confirmed_only)
    paths = files_written(path, chosen, confirmed_only)
    with ExitStack() as stack:
        # Every file is complete and closed before any takes its place.
        drafts = [stack.enter_context(written_whole(file)) for file in paths]
        files = [stack.enter_context(_opened(draft, chosen.binary)) for draft in drafts]
        if path is None:
            if chosen.binary and sys.stdout.isatty():
                raise WorkbenchError(f"{chosen.name} is not for a terminal. Name a file with -o.")
            files = [sys.stdout.buffer if chosen.binary else sys.stdout]
            if chosen.beside:
                files.append(stack.enter_context(_opened(Path(os.devnull), chosen.binary)))
        # Libraries make the binary formats, and a full disk breaks their own cleaning up.
        outs = [BytesIO() for _ in files] if chosen.binary else files
        chosen.writer(documents, outs[0], confirmed_only, *outs[1:])
        for file, out in zip(files, outs, strict=True):
            if isinstance(out, BytesIO):
                file.write(out.getbuffer())
            file.flush()


def write(
    chosen: Format,
    sentences: Iterable[AnalysedSentence],
    path: Path | None,
    confirmed_only: bool = False,
) -> None:
    """`write_documents` for a selection of sentences."""
    write_documents(chosen, by_document(sentences), path, confirmed_only)
