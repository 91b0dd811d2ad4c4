import os
from contextlib import closing
from pathlib import Path

import pytest

from tests.gui.user import User
from workbench.editing.session import Session

os.environ["QT_QPA_PLATFORM"] = "offscreen"


def pytest_collection_modifyitems(items):
    # The last resort, for a deadlock. Qt's event loop would swallow an exception from a signal.
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.timeout(900, method="thread"))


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
