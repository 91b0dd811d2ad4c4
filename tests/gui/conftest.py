import faulthandler
import os
from contextlib import closing

import pytest

from tests.gui.user import User
from workbench.analysis.jobs import Settings
from workbench.session.session import Session

os.environ["QT_QPA_PLATFORM"] = "offscreen"
_LONGEST_SECONDS = 900


@pytest.fixture(autouse=True)
def watchdog(capfd):
    """In a deadlock, print the stacks and end the run. Qt's loop would swallow an exception."""
    with capfd.disabled():
        terminal = os.dup(2)
    faulthandler.dump_traceback_later(_LONGEST_SECONDS, exit=True, file=terminal)
    yield
    faulthandler.cancel_dump_traceback_later()
    os.close(terminal)


@pytest.fixture(scope="package")
def session():
    """The real parser and model, loaded once."""
    with closing(Session()) as started:
        yield started


@pytest.fixture
def user(qtbot, session, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    person = User(qtbot, session, tmp_path)
    yield person
    person.quit()
    if session.settings != Settings():
        session.warm_up(Settings())
        session.switch()
