import os
from contextlib import closing

import pytest

from tests.gui.user import User
from workbench.editing.session import Session

os.environ["QT_QPA_PLATFORM"] = "offscreen"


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
