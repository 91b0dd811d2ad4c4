import pytest

from workbench.parsing.parser import load_parser


@pytest.fixture(scope="session")
def parser():
    return load_parser()
