"""CoNLL-U. Links and sense keys go in MISC, as `docs/formats.md` describes."""

from workbench.formats.conllu.reading import read
from workbench.formats.conllu.writing import write

__all__ = ["read", "write"]
