"""Any English wordnet in WN-LMF, compiled once into the same index as WordNet 3.0."""

import gc
import gzip
import re
import zlib
from dataclasses import replace
from functools import cached_property, lru_cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from workbench.data.compiled import compiled, versioned
from workbench.data.digests import code_digest
from workbench.data.sources import wordnet_folder
from workbench.lexicon.compile import compile_index
from workbench.lexicon.lmf_conversion import MINTED, Conversion, Element
from workbench.lexicon.sources import keep_packed, packed_copy
from workbench.lexicon.tables import StringArray, load_numbers, save_numbers, save_strings
from workbench.lexicon.wordnet import Sense, WordNet
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import Source
from workbench.model.progress import Progress

_LARGEST = 500_000_000
"""In bytes of XML. Open English WordNet has 90 million."""
_MOST_SYNSETS = 1 << 17
"""What the similarity measures' tables can number."""
_HEADER = (
    b'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE LexicalResource SYSTEM '
    b'"http://globalwordnet.github.io/schemas/WN-LMF-1.%b.dtd">\n'
)
"""`wn` reads only files that open with just these two lines."""


class LmfWordNet(WordNet):
    """A wordnet from a WN-LMF file. A sense that has no sense key goes by its id."""

    def __init__(self, folder: Path, name: str, wordnet30: WordNet) -> None:
        super().__init__(folder, name)
        self._wordnet30, self._ids = wordnet30, StringArray(folder, "ids")

    @cached_property
    def wordnet30_ordinals(self) -> NDArray[np.int32]:
        return load_numbers(self.folder, "wordnet30")

    @cached_property
    def _by_id(self) -> dict[str, int]:
        minted = np.flatnonzero(np.diff(load_numbers(self.folder, "ids.starts")))
        return {self._ids[ordinal]: ordinal for ordinal in minted.tolist()}

    def _keys(self, lemma: str, pos: str) -> tuple[str, ...]:
        return tuple(self._ids[o] or self.sense_keys[o] for o in self.ordinals(lemma, pos))

    def ordinal(self, key: str) -> int | None:
        return self._by_id.get(key, super().ordinal(key))

    def sense(self, ordinal: int) -> Sense:
        sense = super().sense(ordinal)
        return replace(sense, key=self._ids[ordinal]) if self._ids[ordinal] else sense

    def wordnet30_key(self, ordinal: int) -> str:
        same = self.wordnet30_ordinals[ordinal]
        return self._wordnet30.sense_keys[same] if same >= 0 else ""


def _not_lmf(name: str, cause: object) -> WorkbenchError:
    return WorkbenchError(f"{name} is not a wordnet in WN-LMF ({cause}). Check the file.")


def keep_wordnet(data: bytes, file_name: str) -> Source:
    """Keep a copy of a file, which may be in gzip, under the name that it gives itself."""
    from lxml import etree

    packed = data if data[:2] == b"\x1f\x8b" else gzip.compress(data, 1, mtime=0)
    try:
        with gzip.open(BytesIO(packed)) as file:
            starts = etree.iterparse(file, ("start",), tag="Lexicon", resolve_entities=False)
            english = (e for _, e in starts if e.get("language", "").lower()[:2] == "en")
            if (lexicon := next(english, None)) is None:
                raise _not_lmf(file_name, "it has no English Lexicon")
    except (etree.XMLSyntaxError, OSError, EOFError, zlib.error) as error:
        raise _not_lmf(file_name, error) from error
    return keep_packed(f"{lexicon.get('id')}:{lexicon.get('version')}", "wordnet", packed)


def _read(source: Source, scratch: Path) -> Element:
    from wn import lmf

    with gzip.open(BytesIO(packed_copy(source))) as file:
        if len(xml := file.read(_LARGEST + 1)) > _LARGEST:
            raise ValueError(f"it is over {_LARGEST // 10**6} MB")
    start = xml.index(b"<LexicalResource")
    version = re.search(rb"WN-LMF-(?:relaxed-)?1\.([0-4])\.dtd", xml[:start])
    (path := scratch / "wordnet.xml").write_bytes(
        _HEADER % (version[1] if version else b"3") + xml[start:]
    )
    lexicons = lmf.load(path, None)["lexicons"]
    return dict(next(x for x in lexicons if f"{x['id']}:{x['version']}" == source.name))


def _compile(source: Source, wordnet30: WordNet, folder: Path, progress: Progress) -> None:
    progress(f"Reading {source.name}", 0, 0)
    with TemporaryDirectory() as scratch:
        conversion = Conversion(_read(source, Path(scratch)), wordnet30)
        if not 0 < len(conversion.synsets) <= _MOST_SYNSETS:
            raise ValueError(
                f"it has {len(conversion.synsets):,} synsets, not 1 to {_MOST_SYNSETS:,}"
            )
        conversion.write(Path(scratch), wordnet_folder())
        senses = sorted(
            (s for each in conversion.entries.values() for s in each), key=lambda s: s.key
        )
        compile_index(Path(scratch), folder, progress, len(senses))
    save_numbers(folder, "wordnet30", (sense.same for sense in senses))
    save_strings(folder, "ids", (s.element["id"] if MINTED in s.key else "" for s in senses))


@lru_cache(4)
def _opened(folder: Path, name: str, wordnet30: WordNet) -> LmfWordNet:
    return LmfWordNet(folder, name, wordnet30)


def load_lmf(source: Source, wordnet30: WordNet, progress: Progress) -> WordNet:
    """The first use takes about half a minute for a wordnet as large as Princeton's."""

    def build(folder: Path) -> None:
        from wn import Error

        gc.disable()  # Millions of objects are made, and none is garbage before the end.
        try:
            _compile(source, wordnet30, folder, progress)
        except KeyError as error:
            raise _not_lmf(source.name, f"{error} is missing") from error
        except AssertionError as error:
            raise _not_lmf(source.name, "an element lacks a required attribute") from error
        except (Error, ValueError, gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise _not_lmf(source.name, error) from error
        finally:
            gc.enable()

    code = code_digest(__file__, "lmf_conversion", "alignment")
    folder = compiled(versioned("lmf-index", source.digest, wordnet30.version, code), build)
    return _opened(folder, source.name, wordnet30)
