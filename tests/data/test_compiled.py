import pytest

from workbench.data.compiled import compiled

CONTENT = bytes(range(256)) * 100


@pytest.mark.parametrize(
    "spoil",
    [
        lambda folder: (folder / "table").write_bytes(CONTENT[:9000]),
        lambda folder: (folder / "table").write_bytes(bytes(len(CONTENT))),
        lambda folder: (folder / "table").unlink(),
        lambda folder: (folder / "manifest.txt").write_bytes(b""),
    ],
)
def test_damaged_compiled_data_is_built_again(tmp_path, monkeypatch, spoil):
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path))
    builds = []

    def build(folder):
        builds.append((folder / "table").write_bytes(CONTENT))

    compiled("piece", build)
    spoil(compiled("piece", build))
    assert len(builds) == 1
    assert (compiled("piece", build) / "table").read_bytes() == CONTENT


def test_what_came_with_the_program_is_used_unless_it_is_damaged(tmp_path, monkeypatch):
    def build(folder):
        (folder / "table").write_bytes(CONTENT)

    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "program"))
    ready = compiled("piece", build)
    monkeypatch.setattr("workbench.data.compiled.BUNDLED", tmp_path / "program")
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path / "cache"))
    assert compiled("piece", build) == ready
    assert not (tmp_path / "cache").exists()
    (ready / "table").unlink()
    assert compiled("piece", build) == tmp_path / "cache" / "piece"
