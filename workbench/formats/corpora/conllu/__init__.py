"""CoNLL-U. Links and sense keys go in MISC, as `docs/formats.md` describes."""

from workbench.formats.corpora.conllu.reading import read
from workbench.formats.corpora.conllu.writing import write

__all__ = ["read", "write"]
