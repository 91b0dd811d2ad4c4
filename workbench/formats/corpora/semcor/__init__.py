"""SemCor, as NLTK ships it in XML and as Princeton did. WordNet's cxtfile(5) has the attributes."""

from workbench.formats.corpora.semcor.reading import is_unquoted, read, read_unquoted
from workbench.formats.corpora.semcor.writing import write

__all__ = ["is_unquoted", "read", "read_unquoted", "write"]
