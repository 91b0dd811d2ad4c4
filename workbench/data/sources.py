"""Where WordNet and the link dictionary are. Whatever is missing is fetched on first use."""

from functools import partial
from pathlib import Path

from workbench.data import apt, downloads
from workbench.data.digests import first_mismatch
from workbench.data.folders import resource
from workbench.data.resources import LanguageResource
from workbench.model.progress import Progress, silent

_WORDNET_FILES = (
    "index.sense",
    "cntlist.rev",
    *(
        name.format(pos)
        for name in ("data.{}", "index.{}", "{}.exc")
        for pos in ("noun", "verb", "adj", "adv")
    ),
)
_DEBIAN_WORDNET = "/usr/share/wordnet"
_NLTK_WORDNET = (
    "https://raw.githubusercontent.com/nltk/nltk_data"
    "/550b6625bcef1f2abff2ff770a5a0d272c9c6b2a/packages/corpora/wordnet.zip",
    "cbda5ea6eef7f36a97a43d4a75f85e07fccbb4f23657d27b4ccbc93e2646ab59",
)
"""Its address and its SHA-256."""


def _hashes(name: str) -> dict[str, str]:
    lines = resource(f"data/{name}.sha256").read_text("ascii").splitlines()
    return {file: digest for digest, file in map(str.split, lines)}


_DICTIONARY_HASHES = _hashes("link-dictionary")
_DEBIAN_DICTIONARY = "/usr/share/link-grammar/en"
_UPSTREAM_DICTIONARY = (
    "https://raw.githubusercontent.com/opencog/link-grammar"
    "/66f215a45a921660a6ae402f7f8dab74bed90b9e/data/en"
)


def _is_wordnet_30(folder: Path) -> bool:
    with (folder / "data.noun").open("rb") as file:
        return b"WordNet 3.0 Copyright" in file.read(2000)


def _is_dictionary_512(folder: Path) -> bool:
    """Other releases give other linkages, and the dictionary's own version number lags behind."""
    return not first_mismatch(folder, _DICTIONARY_HASHES)


WORDNET = LanguageResource(
    "WordNet 3.0",
    "WORKBENCH_WORDNET",
    _WORDNET_FILES,
    _is_wordnet_30,
    Path(_DEBIAN_WORDNET),
    "wordnet-3.0",
    [
        ("NLTK's data path", partial(downloads.from_nltk_path, _WORDNET_FILES)),
        ("apt", partial(apt.unpack, ["wordnet-base", "wordnet-sense-index"], _DEBIAN_WORDNET)),
        ("GitHub", partial(downloads.from_nltk_archive, *_NLTK_WORDNET, _WORDNET_FILES)),
    ],
    _hashes("wordnet"),
)

LINK_DICTIONARY = LanguageResource(
    "Link Grammar's English dictionary 5.12",
    "WORKBENCH_LINK_DICTIONARY",
    ("4.0.dict", "4.0.affix", "4.0.regex", "4.0.knowledge", "4.0.constituent-knowledge"),
    _is_dictionary_512,
    Path(_DEBIAN_DICTIONARY),
    "link-dictionary-5.12",
    [
        ("apt", partial(apt.unpack, ["link-grammar-dictionaries-en"], _DEBIAN_DICTIONARY)),
        ("GitHub", partial(downloads.from_address, _UPSTREAM_DICTIONARY, _DICTIONARY_HASHES)),
    ],
    _DICTIONARY_HASHES,
)


def wordnet_folder(progress: Progress = silent) -> Path:
    """The folder of WordNet 3.0's database files."""
    return WORDNET.source(progress).folder


def link_dictionary_folder(progress: Progress = silent) -> Path:
    """The folder that holds the English `4.0.dict` and its `words/`."""
    return LINK_DICTIONARY.source(progress).folder
