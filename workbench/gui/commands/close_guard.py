"""Asking before unfinished work is given up, however the user leaves the project."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from workbench.gui.background.task_banner import TaskBanner
from workbench.gui.desk import Desk
from workbench.gui.dialogs.questions import ask_to_confirm


def unfinished(window: QWidget, desk: Desk, quitting: bool = False) -> str:
    """What would be lost by leaving the project, or the program, now. Or ""."""
    if desk.is_open and desk.project.displaced:
        return "Saving your work"
    if desk.session.exporting:
        return "An export"
    if desk.session.reading:
        return "Reading your texts"
    tasks = (task for task in window.findChildren(TaskBanner) if quitting or task.of_project)
    return next((task.title for task in tasks if task.busy), "")


def leave_project(window: QWidget, desk: Desk, then: Callable[[], object]) -> None:
    """Call `then`, which closes the open project, once the user agrees to what that gives up."""

    def go() -> None:
        with desk.reporting():
            then()

    with desk.reporting():
        if work := unfinished(window, desk):
            question = f"{work} is not finished. Close the project without it?"
            ask_to_confirm(window, question, "Close Project", go)
        else:
            then()
