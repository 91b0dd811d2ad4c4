"""The ways to get language data other than apt. Each raises OSError when it fails.

Their libraries are slow to import and are needed once, so each function imports its own.
"""

import io
import shutil
import tempfile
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


@contextmanager
def _system_certificates() -> Iterator[None]:
    """For urllib, which trusts no server under python.org's Python for macOS."""
    import truststore

    truststore.inject_into_ssl()
    try:
        yield
    finally:
        truststore.extract_from_ssl()


def copy_from_nltk(files: Sequence[str], folder: Path, roots: Sequence[str | Path]) -> None:
    """Copies WordNet from the first of NLTK's data folders that has it, zipped or not."""
    for root in roots:
        corpora = Path(root, "corpora")
        if (corpora / "wordnet" / files[0]).is_file():
            for file in files:
                shutil.copyfile(corpora / "wordnet" / file, folder / file)
            return
        if (corpora / "wordnet.zip").is_file():
            try:
                with zipfile.ZipFile(corpora / "wordnet.zip") as archive:
                    for file in files:
                        (folder / file).write_bytes(archive.read(f"wordnet/{file}"))
            except (zipfile.BadZipFile, KeyError, zlib.error) as error:
                raise OSError(f"{corpora / 'wordnet.zip'} is damaged") from error
            return
    raise FileNotFoundError("not there")


def from_nltk_path(files: Sequence[str], folder: Path, percent: Percent) -> None:
    import nltk.data

    copy_from_nltk(files, folder, nltk.data.path)


def from_nltk_server(files: Sequence[str], folder: Path, percent: Percent) -> None:
    """NLTK's downloader checks the archive against the hash in its index."""
    from nltk.downloader import Downloader, ErrorMessage, ProgressMessage

    with _system_certificates(), tempfile.TemporaryDirectory() as root:
        for message in Downloader(download_dir=root).incr_download("wordnet", root):
            if isinstance(message, ErrorMessage):
                raise OSError(message.message)
            if isinstance(message, ProgressMessage):
                percent(int(message.progress))
        copy_from_nltk(files, folder, [root])


def from_address(address: str, hashes: Mapping[str, str], folder: Path, percent: Percent) -> None:
    """Downloads the files under `address` that `hashes` names, and checks their SHA-256."""
    from http.client import HTTPException
    from urllib.request import urlopen

    for done, (file, expected) in enumerate(hashes.items()):
        percent(100 * done // len(hashes))
        try:
            with _system_certificates(), urlopen(f"{address}/{file}", timeout=30) as response:
                content = response.read()
        except HTTPException as error:
            raise OSError(f"the download of {file} broke off") from error
        if sha256(content).hexdigest() != expected:
            raise OSError(f"{file} has the wrong hash")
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
        # With no network this fails at once. A download would first try again for half a minute.
        get_hf_file_metadata(hf_hub_url(hub_name, files[0], revision=revision))
        paths = list(map(fetch, files))
    except Exception as error:  # Its HTTP and storage libraries raise kinds of their own.
        raise OSError(f"Hugging Face: {first_line(error)}") from error
    return paths[-1].parent
