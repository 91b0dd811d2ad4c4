"""Adding a sense, from any page or dialog."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from workbench.editing import own_senses
from workbench.editing.own_senses import Place
from workbench.gui import wording
from workbench.gui.desk import Desk
from workbench.gui.senses.sense_dialog import SenseDialog
from workbench.model.analysis import OwnSense
from workbench.model.errors import WorkbenchError
from workbench.search.uses import examples_from

_IN_VIEW = 25
"""More lines than a screen holds count as confirmed in bulk."""


def ask_to_add_sense(
    parent: QWidget,
    desk: Desk,
    lemma: str,
    pos: str,
    places: Sequence[Place],
    *,
    splitting: str = "",
    tags: bool = True,
    then: Callable[[OwnSense], object] = lambda sense: None,
) -> None:
    """`places` give it examples and, with `tags`, take it. `splitting` names their old sense."""
    project, bulk = desk.project, len(places) > _IN_VIEW
    texts = {sentence: project.sentence(sentence).text for sentence, _ in places[:_IN_VIEW]}
    draft = OwnSense("", lemma, pos, "", tuple(examples_from(list(texts.values()))))
    uses = wording.counted(len(places), "use")
    given = f", and given to {uses}" + f" of {splitting}" * bool(splitting) + " in bulk" * bulk
    remark = f"The sense is added to this project{given * bool(places and tags)}."

    def add(lemma: str, pos: str, gloss: str, examples: Sequence[str]) -> None:
        with desk.reporting():
            if not (desk.is_open and desk.project is project) or any(
                sentence not in project for sentence, _ in places
            ):
                raise WorkbenchError("The text has changed meanwhile. Choose the uses again.")
            sense = own_senses.new_sense(lemma, pos, gloss, examples)
            make = own_senses.split if splitting else own_senses.add
            project.apply(make(sense, places if tags else (), bulk))
            then(sense)

    title = "Split a Sense" if splitting else "Add a Sense"
    SenseDialog(parent, title, draft, remark, add, any_word=not places).open()
