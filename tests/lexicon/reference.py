"""NLTK's reader over the same files that our index was compiled from."""

import shutil
import warnings

import nltk
from nltk.corpus.reader import WordNetCorpusReader

from workbench.data.sources import WORDNET, wordnet_folder
from workbench.lexicon.names import LEXICOGRAPHER_FILES


class _Reader(WordNetCorpusReader):
    def map_wn(self, version="wordnet"):
        """It would look for NLTK's own copy, to map other languages onto this one."""


def nltk_wordnet(root):
    """NLTK reads only from its data path and wants `lexnames`, so the files go to `root`."""
    for file in WORDNET.files:
        shutil.copyfile(wordnet_folder() / file, root / file)
    rows = (f"{number:02} {name} 0\n" for number, name in enumerate(LEXICOGRAPHER_FILES))
    (root / "lexnames").write_text("".join(rows))
    nltk.data.path.append(str(root))
    with warnings.catch_warnings(action="ignore"):
        return _Reader(str(root), None)
