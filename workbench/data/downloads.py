"""The ways to get language data other than apt. Each raises OSError when it fails.

Their libraries are slow to import and are needed once, so each function imports its own.
"""

import io
import os
import shutil
import threading
import time
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from workbench.data.digests import remembered_digest
from workbench.data.resources import Percent, first_line

_ABANDONED_AFTER = 10 * 60
_BLOCK = 1 << 18


@contextmanager
def _system_certificates() -> Iterator[None]:
    """For urllib, which trusts no server under python.org's Python for macOS."""
    import truststore

    truststore.inject_into_ssl()
    try:
        yield
    finally:
        truststore.extract_from_ssl()


@contextmanager
def _without_socks() -> Iterator[None]:
    """GNOME names a SOCKS proxy beside the HTTPS one, and the hub's client refuses the pair."""
    names = ("all_proxy", "ALL_PROXY") if "https_proxy" in map(str.lower, os.environ) else ()
    hidden = {name: os.environ.pop(name) for name in names if name in os.environ}
    try:
        yield
    finally:
        os.environ.update(hidden)


def _unzip_wordnet(source: Path | io.BytesIO, files: Sequence[str], folder: Path) -> None:
    try:
        with zipfile.ZipFile(source) as archive:
            for file in files:
                (folder / file).write_bytes(archive.read(f"wordnet/{file}"))
    except (zipfile.BadZipFile, KeyError, zlib.error) as error:
        raise OSError("its wordnet.zip is damaged") from error


def from_nltk_path(files: Sequence[str], folder: Path, percent: Percent) -> None:
    """Copies WordNet from the first of NLTK's data folders that has it, zipped or not."""
    import nltk.data

    for root in nltk.data.path:
        corpora = Path(root, "corpora")
        if (corpora / "wordnet" / files[0]).is_file():
            for file in files:
                shutil.copyfile(corpora / "wordnet" / file, folder / file)
            return
        if (corpora / "wordnet.zip").is_file():
            _unzip_wordnet(corpora / "wordnet.zip", files, folder)
            return
    raise FileNotFoundError("not there")


def _download(address: str, expected: str, percent: Percent) -> bytes:
    """Through the system's proxy, if it has one. The SHA-256 must be as `expected`."""
    from http.client import HTTPException
    from urllib.request import build_opener

    name, content = address.rpartition("/")[2], bytearray()
    try:
        # A new opener, as `urlopen` keeps the proxy settings that it first saw.
        with _system_certificates(), build_opener().open(address, timeout=30) as response:
            size = int(response.headers.get("Content-Length", 0))
            while block := response.read(_BLOCK):
                content += block
                percent(100 * len(content) // size if size else 0)
        if len(content) < size:
            raise HTTPException
    except HTTPException as error:
        raise OSError(f"the download of {name} broke off") from error
    if sha256(content).hexdigest() != expected:
        raise OSError(f"{name} has the wrong hash")
    return bytes(content)


def from_nltk_archive(
    address: str, expected: str, files: Sequence[str], folder: Path, percent: Percent
) -> None:
    """Downloads NLTK's `wordnet.zip`. NLTK's own downloader refuses to work behind a proxy."""
    _unzip_wordnet(io.BytesIO(_download(address, expected, percent)), files, folder)


def from_address(address: str, hashes: Mapping[str, str], folder: Path, percent: Percent) -> None:
    """Downloads the files under `address` that `hashes` names, and checks their SHA-256."""
    for done, (file, expected) in enumerate(hashes.items()):
        percent(100 * done // len(hashes))
        content = _download(f"{address}/{file}", expected, lambda _: None)
        (folder / file).parent.mkdir(exist_ok=True)
        (folder / file).write_bytes(content)


def in_hub_cache(hub_name: str, revision: str, files: Sequence[str]) -> Path | None:
    """The folder in the Hugging Face cache that has all the files. It never uses the network."""
    from huggingface_hub import try_to_load_from_cache

    paths = [try_to_load_from_cache(hub_name, file, revision=revision) for file in files]
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None


def _drop_abandoned(hub_name: str) -> None:
    """A download that is killed leaves its part of a file, which the hub's client never resumes."""
    from huggingface_hub.constants import HF_HUB_CACHE

    blobs = Path(HF_HUB_CACHE, f"models--{hub_name.replace('/', '--')}", "blobs")
    for part in blobs.glob("*.incomplete"):
        with suppress(OSError):
            if part.stat().st_mtime < time.time() - _ABANDONED_AFTER:
                part.unlink()


def from_hub(
    hub_name: str, revision: str, files: Sequence[str], hashes: Mapping[str, str], percent: Percent
) -> Path:
    """Downloads into the Hugging Face cache, and replaces any wrong file that is there."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(**options, file=io.StringIO())

        def display(self, *_: Any, **__: Any) -> None:
            percent(int(100 * self.n / self.total) if self.total else 0)

    def fetch(file: str) -> Path:
        for afresh in (False, True):
            path = Path(
                hf_hub_download(
                    hub_name, file, revision=revision, tqdm_class=Bar, force_download=afresh
                )
            )
            if file not in hashes or remembered_digest(path).hex() == hashes[file]:
                return path
            path.unlink()
        raise OSError(f"{file} has the wrong hash")

    # tqdm's own lock is a system semaphore, which a process that is killed would leak.
    Bar.set_lock(threading.RLock())
    _drop_abandoned(hub_name)
    try:
        with _without_socks():
            # With no network this fails at once. A download would try again for half a minute.
            get_hf_file_metadata(hf_hub_url(hub_name, files[0], revision=revision))
            paths = list(map(fetch, files))
    except Exception as error:  # Its HTTP and storage libraries raise kinds of their own.
        raise OSError(f"Hugging Face: {first_line(error)}") from error
    return paths[-1].parent
