"""A file's documents as a project takes them in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.editing.edits import sign
from workbench.model.corpus import Imported
from workbench.model.decisions import CollocationDecision, SenseDecision, Signed
from workbench.model.inventory import InventorySpec, inventory_title
from workbench.storage.database import Row, to_json
from workbench.storage.document_rows import DocumentRows
from workbench.storage.history import ImportRecord, short_hash


@dataclass(frozen=True, slots=True)
class PreparedDocument:
    """A document that is ready to store, and what the user should be told of it."""

    rows: DocumentRows
    notes: Sequence[str]
    annotator: str
    """The name on the tags that its file leaves unsigned."""
    named: bool
    """Whether the user chose that name."""
    record: ImportRecord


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


def tag_hash(decision: Row, default: str) -> str:
    """The same for a file's tag at each import, whatever name is given to unsigned tags."""
    index, _, kind, body, _, annotator, *_ = decision
    return short_hash((index, kind, body, "" if annotator == default else annotator))


def described_hash(index: int, sentence: Row) -> str:
    return short_hash((index, sentence[-1]))


def prepare_document(imported: Imported, annotator: str | None = None) -> PreparedDocument:
    """A tag that names no annotator gets `annotator`, or else the name of its file."""
    name = annotator or Path(imported.source).name or "imported"
    rows = DocumentRows.of(imported.document, imported.source, _signed(imported, name))
    described = any(sentence.metadata for sentence in imported.document.sentences)
    record = ImportRecord(
        short_hash((rows.fields, rows.sentences)),
        frozenset(tag_hash(row, name) for row in rows.decisions),
        frozenset(time for *_, time, _ in rows.decisions),
        imported.document.metadata,
        frozenset(described_hash(*at) for at in enumerate(rows.sentences) if described),
    )
    history = {"import": [(name, to_json(record))]} if imported.source else {}
    rows = replace(rows, own_senses=imported.own_senses, history=history)
    return PreparedDocument(rows, imported.notes, name, bool(annotator), record)


def noting_foreign_tags(
    imports: Sequence[Imported], spec: InventorySpec | None = None
) -> list[Imported]:
    """The documents, with a note on the first if the inventory lacks any tag. All are kept."""
    tags = (tag for imported in imports for found in imported.decisions.values() for tag in found)
    keys = [key for tag in tags if isinstance(tag, SenseDecision) for key in tag.keys]
    if not keys:
        return list(imports)
    from workbench.lexicon.inventory import load_inventory

    inventory = load_inventory(spec)
    own = {sense.key for imported in imports for sense in imported.own_senses}
    unknown = {key for key in set(keys) - own if not inventory.knows(key)}
    if not unknown:
        return list(imports)
    note = (
        f"{sum(key in unknown for key in keys):,} of {len(keys):,} tags are not "
        f"{inventory_title(inventory.name)} keys, "
        f"such as {', '.join(sorted(unknown)[:3])}. They are kept as they are."
    )
    return [replace(imports[0], notes=(*imports[0].notes, note)), *imports[1:]]
