"""Random use of the window, with exports and merges going on meanwhile.

A seed fixes the random choices, but not when a worker answers. A failure prints the moves made.
"""

import sys
from contextlib import closing

import pytest

from tests.gui.monkey import Monkey
from workbench.session.session import Session


@pytest.fixture
def session(capfd):
    """Its workers start inside the test, so that their standard error is captured too."""
    with closing(Session()) as started:
        yield started


@pytest.mark.parametrize(
    ("seed", "steps"),
    [(0, 120), *(pytest.param(seed, 800, marks=pytest.mark.on_demand) for seed in range(1, 13))],
)
def test_random_use_keeps_undo_and_exports_right_and_raises_nothing(
    user, capfd, monkeypatch, seed, steps
):
    raised = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: raised.append(error))
    monkey = Monkey(user, seed)
    for move in [monkey.export, monkey.merge, *[monkey.step] * steps, monkey.finish]:
        move()
        if raised:
            raise raised[0]
    assert monkey.undos and monkey.exports and monkey.merges
    assert capfd.readouterr().err == ""
