import pytest

from workbench.editing.session import Session


@pytest.fixture(scope="package")
def workers():
    shared = Session()
    yield shared
    shared.close()


@pytest.fixture
def session(workers, project):
    """Real worker processes, on the test's project."""
    workers.open(project)
    yield workers
    workers.open(None)
