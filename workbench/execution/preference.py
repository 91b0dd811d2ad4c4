"""The tagger that the user chose in the window, kept for the next start."""

from contextlib import suppress

from workbench.analysis.jobs import Settings
from workbench.analysis.taggers.catalogue import choose
from workbench.data.files import written_whole
from workbench.data.folders import user_folder
from workbench.model.errors import WorkbenchError

_FILE = "tagger.txt"


def preferred_settings() -> Settings:
    """The defaults, if no tagger was chosen or its folder has gone."""
    with suppress(OSError, ValueError, WorkbenchError):
        model = (user_folder() / _FILE).read_text("utf-8")
        choose(model)
        return Settings(model)
    return Settings()


def prefer(model: str) -> None:
    user_folder().mkdir(parents=True, exist_ok=True)
    with written_whole(user_folder() / _FILE) as draft:
        draft.write_text(model, "utf-8")
