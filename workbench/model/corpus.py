"""What readers give and writers take."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from workbench.model.analysis import Analysis, OwnSense
from workbench.model.decisions import Decision, Kind, Signed, of_kind
from workbench.model.inventory import Grain, InventorySpec
from workbench.model.text import Document, Fields, Metadata, Sentence


@dataclass(frozen=True, slots=True)
class Imported:
    """A document as a file held it."""

    document: Document
    source: str = ""
    """The path of the file."""
    decisions: Mapping[int, tuple[Decision, ...]] = field(default_factory=dict)
    """The file's own tags, by the index of their sentence."""
    suggested: Mapping[int, tuple[Decision, ...]] = field(default_factory=dict)
    """Likewise, the tags that the file marks as a tagger's. They are scored, but never stored."""
    notes: tuple[str, ...] = ()
    """What the user should know of the reading, a line each."""
    annotators: Mapping[tuple[int, str], str] = field(default_factory=dict)
    """By sentence index and subject, who made a decision, where the file says."""
    times: Mapping[tuple[int, str], str] = field(default_factory=dict)
    """Likewise when, for the decisions that one of our exports records."""
    own_senses: tuple[OwnSense, ...] = ()
    """The senses that the file's own project added."""
    parts: tuple[tuple[int, Metadata], ...] = ()
    """Of running text: where each row or utterance starts, and its sentences' metadata."""

    def with_notes(self, *notes: str) -> "Imported":
        return replace(self, notes=(*self.notes, *notes))


@dataclass(frozen=True, slots=True)
class AnalysedSentence:
    """A sentence with its suggestions and decisions."""

    document: str
    number: int
    """Its place in the document, from 1."""
    sentence: Sentence
    analysis: Analysis
    decisions: tuple[Signed, ...] = ()
    own_senses: tuple[OwnSense, ...] = ()
    """Those of the project's own senses that its targets are offered."""
    document_fields: Fields = ()
    corpus_fields: frozenset[tuple[str, str]] = frozenset()
    """Those of all the project's documents that are written with it."""
    document_text: str = field(default="", repr=False)
    in_project: bool = False
    inventory: InventorySpec = field(default_factory=InventorySpec, kw_only=True, repr=False)
    grain: Grain = field(default_factory=Grain, kw_only=True, repr=False)
    document_metadata: Metadata = field(default=(), kw_only=True)
    metadata_names: tuple[str, ...] = field(default=(), kw_only=True, repr=False)
    """All that its project has, for the header of a table."""

    @property
    def metadata(self) -> dict[str, str]:
        """Its document's, under its own."""
        return dict(self.document_metadata + self.sentence.metadata)

    @property
    def inventory_name(self) -> str:
        """As exports give it: `3.0`, `oewn:2025`, `3.0+modern@supersenses`."""
        return f"{self.inventory.name}@{self.grain.name}" if self.grain else self.inventory.name

    def decided(self, kind: type[Kind]) -> list[Kind]:
        return of_kind((signed.decision for signed in self.decisions), kind)


AnalysedDocument = Iterator[AnalysedSentence]
"""A document's sentences as a stream: at least one, and read before the next document is."""
