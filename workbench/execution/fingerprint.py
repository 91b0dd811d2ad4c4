"""The fingerprint of all that an analysis depends on, beside its text and decisions.

It goes by content, so it is the same on every machine that would give the same results.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from workbench.analysis.jobs import Settings
from workbench.analysis.taggers.catalogue import choose
from workbench.data.digests import content_digest, digest, files_under
from workbench.data.folders import PACKAGE, resource
from workbench.data.resources import pointed_folder
from workbench.data.sources import LINK_DICTIONARY, WORDNET
from workbench.model.errors import WorkbenchError

_NO_BEARING = ("gui", "cli", "bundled", "resources")


@dataclass(frozen=True, slots=True)
class LanguageData:
    """A digest of each part that a linguist can edit."""

    resources: bytes
    """The rule tables, the shipped weights and the pins of their encoders."""
    link_dictionary: bytes
    wordnet: bytes

    def difference(self, other: "LanguageData") -> str | None:
        """What to call the first part that differs."""
        if self.resources != other.resources:
            return "rule table or shipped model"
        if self.link_dictionary != other.link_dictionary:
            return "link dictionary"
        return "WordNet" if self.wordnet != other.wordnet else None


@cache
def code_fingerprint() -> bytes:
    """It is read once, as the code itself is."""
    return content_digest(
        f for f in files_under(PACKAGE, _NO_BEARING) if f.suffix in (".py", ".sql")
    )


def _on_disk() -> LanguageData:
    resources = content_digest(files_under(resource("")))
    return LanguageData(resources, LINK_DICTIONARY.digest(), WORDNET.digest())


@cache
def _as_first_seen(*folders: Path | None) -> LanguageData:
    return _on_disk()


def language_data() -> LanguageData:
    """As this process first saw it, since it loads each table only once."""
    return _as_first_seen(*(pointed_folder(p.variable) for p in (LINK_DICTIONARY, WORDNET)))


def refuse_if_edited(since: LanguageData) -> None:
    """Otherwise results of the old data and of the new would be mixed under one fingerprint."""
    if part := since.difference(_on_disk()):
        raise WorkbenchError(
            f"The {part} has changed since Sense Workbench started. Start it again."
        )


def model_fingerprint(settings: Settings) -> bytes:
    """Of the user's own folders that `settings` names, which may be trained again at any time."""
    choice = choose(settings.model)
    folders = [Path(part.name).absolute() for part in (choice, choice.statistical) if part]
    return digest([content_digest(folder.glob("[!.]*")) for folder in folders])


def fingerprint(settings: Settings) -> bytes:
    """Names every cache of analyses. A cluster's worker must have the same."""
    return digest(code_fingerprint(), language_data(), model_fingerprint(settings), settings)
