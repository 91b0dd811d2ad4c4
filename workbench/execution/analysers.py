"""This process's analysers. Each loads a part when it is first needed, and keeps it."""

from functools import lru_cache
from typing import TYPE_CHECKING

from workbench.analysis.jobs import Settings
from workbench.execution.fingerprint import fingerprint

if TYPE_CHECKING:
    from workbench.analysis.analyser import Analyser


@lru_cache(maxsize=16)
def _analyser(settings: Settings, made_of: bytes) -> "Analyser":
    from workbench.analysis.analyser import Analyser

    return Analyser(settings)


def analyser_for(settings: Settings) -> "Analyser":
    """A model that was trained again into the same folder gets a new one."""
    return _analyser(settings, fingerprint(settings))
