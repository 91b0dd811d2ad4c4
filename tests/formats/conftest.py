import pytest

from workbench.formats.reading import read_file


@pytest.fixture
def imported(tmp_path):
    """Saves a file, and reads its documents."""

    def documents(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_file(tmp_path / name)

    return documents


@pytest.fixture
def read(imported):
    """Likewise its sentences, with a space between tokens."""
    return lambda name, content: [
        " ".join(s.forms) for found in imported(name, content) for s in found.document.sentences
    ]


@pytest.fixture
def described(imported):
    """Likewise each sentence's text and metadata."""
    return lambda name, content: [
        (" ".join(s.text.split()), dict(s.metadata))
        for found in imported(name, content)
        for s in found.document.sentences
    ]
