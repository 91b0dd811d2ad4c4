from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

from workbench.editing.project import Project
from workbench.session.session import Session

INPUTS = Path(__file__).parent / "inputs"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate],  # Shrinking a failure can take minutes.
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test sees or leaves the user's work, settings or suggestions. Language data is shared."""
    monkeypatch.setenv("WORKBENCH_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture
def project(tmp_path):
    with Project.create(tmp_path / "corpus.wbp", "first") as made:
        yield made


@pytest.fixture(scope="module")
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
