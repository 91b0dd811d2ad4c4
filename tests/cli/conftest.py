import json
from dataclasses import dataclass

import pytest

from workbench.cli.main import run


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def objects(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def command(capsys):
    """Runs `workbench ARGUMENTS` in this process."""

    def call(*arguments):
        status = run(list(map(str, arguments)), lambda paths: pytest.fail("opened the window"))
        return Result(status, *capsys.readouterr())

    return call
