"""A file's documents as a project takes them in."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.editing.edits import sign
from workbench.model.corpus import Imported
from workbench.model.decisions import CollocationDecision, SenseDecision, Signed
from workbench.storage.document_rows import DocumentRows
from workbench.storage.documents import DocumentEntry


@dataclass(frozen=True, slots=True)
class Incoming:
    """A document that is ready to store, and what the user should be told of it."""

    rows: DocumentRows
    notes: Sequence[str]


def _signed(imported: Imported, default: str) -> Iterator[tuple[int, Signed]]:
    for index, tags in imported.decisions.items():
        subjects = {tag.subject for tag in tags}
        for signed in sign(tags, default):
            tag = signed.decision
            time = imported.times.get((index, tag.subject))
            author = imported.annotators.get((index, tag.subject), default)
            signed = Signed(tag, author, time or signed.time)
            yield index, signed
            # A sense on several words joins them. An export that records decisions says so itself.
            if isinstance(tag, SenseDecision) and len(tag.tokens) > 1 and time is None:
                joined = CollocationDecision(tag.tokens, tag.lemma, tag.pos, True)
                if joined.subject not in subjects:
                    yield index, replace(signed, decision=joined)


def incoming(imported: Imported, annotator: str | None = None) -> Incoming:
    """A tag that names no annotator gets `annotator`, or else the name of its file."""
    tags = _signed(imported, annotator or Path(imported.source).name or "imported")
    rows = DocumentRows.of(imported.document, imported.source, tags)
    return Incoming(replace(rows, own_senses=imported.own_senses), imported.notes)


def noting_foreign_tags(imports: Sequence[Imported]) -> list[Imported]:
    """The documents, with a note on the first if any tag is no WordNet 3.0 key. All are kept."""
    tags = (tag for imported in imports for found in imported.decisions.values() for tag in found)
    keys = [key for tag in tags if isinstance(tag, SenseDecision) for key in tag.keys]
    if not keys:
        return list(imports)
    from workbench.lexicon.wordnet import load_wordnet

    own = {sense.key for imported in imports for sense in imported.own_senses}
    unknown = {key for key in set(keys) - own if load_wordnet().ordinal(key) is None}
    if not unknown:
        return list(imports)
    note = (
        f"{sum(key in unknown for key in keys):,} of {len(keys):,} tags are not WordNet 3.0 keys, "
        f"such as {', '.join(sorted(unknown)[:3])}. They are kept as they are."
    )
    return [replace(imports[0], notes=(*imports[0].notes, note)), *imports[1:]]


def unseen(
    documents: Iterable[Incoming], held: Sequence[DocumentEntry], text_of: Callable[[int], str]
) -> tuple[list[DocumentRows], list[str]]:
    """The documents that a project does not have already, and all that the user should be told."""
    same = {(entry.source, entry.name): entry.id for entry in held if entry.source}
    new, notes = [], []
    for document in documents:
        rows = document.rows
        twin = same.get((rows.source, rows.name))
        if twin and text_of(twin) == rows.text:
            notes.append(f"{Path(rows.source).name} is in the project already.")
        else:
            new.append(rows)
            notes += document.notes
    return new, list(dict.fromkeys(notes))
