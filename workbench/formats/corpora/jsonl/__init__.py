"""JSON Lines: an object for each sentence. `docs/formats.md` lists the fields."""

from workbench.formats.corpora.jsonl.reading import read
from workbench.formats.corpora.jsonl.writing import write

__all__ = ["read", "write"]
