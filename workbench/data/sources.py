"""Where each piece of language data is. Whatever is missing is fetched on first use."""

from functools import partial
from hashlib import sha256
from pathlib import Path

from workbench.data import apt, downloads
from workbench.data.compiled import bundled
from workbench.data.folders import resource
from workbench.data.pieces import (
    WITH_THE_PROGRAM,
    Piece,
    Source,
    first_line,
    first_missing,
    pointed_folder,
)
from workbench.model.errors import WorkbenchError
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

_DICTIONARY_HASHES = {
    file: digest
    for line in resource("data/link-dictionary.sha256").read_text("ascii").splitlines()
    for digest, file in [line.split()]
}
_DEBIAN_DICTIONARY = "/usr/share/link-grammar/en"
_UPSTREAM_DICTIONARY = (
    "https://raw.githubusercontent.com/opencog/link-grammar"
    "/66f215a45a921660a6ae402f7f8dab74bed90b9e/data/en"
)

ENCODER_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_ENCODERS_VARIABLE = "WORKBENCH_ENCODERS"
_HUB = "Hugging Face"


def _is_wordnet_30(folder: Path) -> bool:
    with (folder / "data.noun").open("rb") as file:
        return b"WordNet 3.0 Copyright" in file.read(2000)


def _is_dictionary_512(folder: Path) -> bool:
    """Other releases give other linkages, and the dictionary's own version number lags behind."""
    return not first_missing(folder, list(_DICTIONARY_HASHES)) and all(
        sha256((folder / file).read_bytes()).hexdigest() == digest
        for file, digest in _DICTIONARY_HASHES.items()
    )


WORDNET = Piece(
    "WordNet 3.0",
    "WORKBENCH_WORDNET",
    _WORDNET_FILES,
    _is_wordnet_30,
    Path(_DEBIAN_WORDNET),
    "wordnet-3.0",
    [
        ("NLTK's data path", partial(downloads.from_nltk_path, _WORDNET_FILES)),
        ("apt", partial(apt.unpack, ["wordnet-base", "wordnet-sense-index"], _DEBIAN_WORDNET)),
        ("NLTK's downloader", partial(downloads.from_nltk_server, _WORDNET_FILES)),
    ],
)

LINK_DICTIONARY = Piece(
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
)


def _short(hub_name: str) -> str:
    return hub_name.rpartition("/")[2]


def _encoder_here(hub_name: str) -> tuple[Path, str] | None:
    """Its folder and origin, if no download is needed. The user's folder is the only one tried."""
    if encoders := pointed_folder(_ENCODERS_VARIABLE):
        if missing := first_missing(encoders / _short(hub_name), ENCODER_FILES):
            raise WorkbenchError(
                f"{_ENCODERS_VARIABLE} is {encoders}, which has no {_short(hub_name)}/{missing}. "
                f"Put the files of {hub_name} there, or unset it."
            )
        return encoders / _short(hub_name), _ENCODERS_VARIABLE
    if folder := bundled(hub_name):
        return folder, WITH_THE_PROGRAM
    folder = downloads.in_hub_cache(hub_name, ENCODER_FILES)
    return (folder, _HUB) if folder else None


def has_encoder(hub_name: str) -> bool:
    """Whether `encoder_folder` would give it with no download. This never uses the network."""
    try:
        return _encoder_here(hub_name) is not None
    except WorkbenchError:
        return False


def encoder_source(hub_name: str, progress: Progress = silent) -> Source:
    name = f"encoder {hub_name}"
    if here := _encoder_here(hub_name):
        return Source(name, *here)
    try:
        folder = downloads.from_hub(
            hub_name, ENCODER_FILES, lambda done: progress(f"Fetching {name}", done, 100)
        )
    except OSError as error:
        raise WorkbenchError(
            f"Cannot fetch {name} ({first_line(error)}). Check the network and try again, "
            f"or set {_ENCODERS_VARIABLE} to a folder that holds {_short(hub_name)}/."
        ) from error
    return Source(name, folder, _HUB)


def wordnet_folder(progress: Progress = silent) -> Path:
    """The folder of WordNet 3.0's database files."""
    return WORDNET.source(progress).folder


def link_dictionary_folder(progress: Progress = silent) -> Path:
    """The folder that holds the English `4.0.dict` and its `words/`."""
    return LINK_DICTIONARY.source(progress).folder


def encoder_folder(hub_name: str, progress: Progress = silent) -> Path:
    """The folder of an encoder's `config.json`, `tokenizer.json` and `model.safetensors`."""
    return encoder_source(hub_name, progress).folder
