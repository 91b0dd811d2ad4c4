"""A limit on the size of files stands in for a full disk: a write fails part of the way through."""

import gc
from contextlib import contextmanager

import pytest

from workbench import Project, WorkbenchError
from workbench.editing.suggestions.sentences import analysed_sentences
from workbench.formats.writing import FORMATS, write

resource = pytest.importorskip("resource")


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    with pytest.MonkeyPatch.context() as patch, Project.create(folder / "a.wbp") as project:
        patch.setenv("WORKBENCH_HOME", str(folder))
        # Only a PDF page that outgrows the file's buffer fails while it is being compressed.
        project.add_text("text", "The old dog broke the glass, " * 25 + "and ran.")
        return list(analysed_sentences(project))


@contextmanager
def room_for(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("chosen", FORMATS, ids=lambda chosen: chosen.name)
def test_an_export_that_runs_out_of_room_says_so_and_keeps_the_old_file(corpus, tmp_path, chosen):
    write(chosen, corpus, path := tmp_path / f"out{chosen.suffix}")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    for share in (0.1, 0.9):
        room = room_for(int(share * len(before[path])))
        with pytest.raises(WorkbenchError, match=r"Cannot write .*out.*: File too large"), room:
            write(chosen, corpus, path)
    gc.collect(1)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
