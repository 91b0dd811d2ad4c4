"""Short ways to make decisions and to wait for a session."""

import time

from workbench.editing.edits import Decide
from workbench.model.decisions import SenseDecision

RIVER, MONEY = "bank%1:17:01::", "bank%1:14:00::"


def sense(token, key):
    return SenseDecision((token,), key.partition("%")[0], "NOUN", "senses", (key,))


def decide(project, sentence, *decisions):
    project.apply(Decide("decide", [(sentence, decision) for decision in decisions]))


def add(project, text, name="text"):
    """Gives the ids of the new document's sentences."""
    return project.document(project.add_text(name, text)).sentences


def contents(project):
    """All that a project holds, to compare."""
    return [
        (
            document.name,
            project.text(document.id),
            [(s, project.sentence(s), project.file.decisions.of(s)) for s in document.sentences],
        )
        for document in project.documents
    ], project.own_senses


def wait(session, until=None):
    """Poll until the condition holds, by default until all is done. Gives the news."""
    news, deadline = [], time.monotonic() + 600
    while True:
        news.append(session.poll())
        assert not session.setup_error
        if until() if until else not session.busy:
            return news
        assert time.monotonic() < deadline
        time.sleep(0.005)
