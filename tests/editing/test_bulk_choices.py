from contextlib import closing

from workbench.analysis.jobs import Settings
from workbench.editing.bulk_choices import ChosenWord, set_on_words
from workbench.editing.project import Project
from workbench.editing.suggestions.sentences import analyse_missing
from workbench.editing.suggestions.states import StateBuilder
from workbench.model.decisions import PosDecision
from workbench.model.steps import finished


def test_a_line_is_set_while_its_sentence_still_awaits_its_links(tmp_path):
    with Project.create(tmp_path / "a.wbp") as project:
        (sentence,) = project.document(project.add_text("note", "She saw the bank.")).sentences
        with closing(StateBuilder(project, Settings())) as states:
            analyse_missing(states.analyses, {sentence: ()}, parse=False)
            words = [ChosenWord(sentence, 4)]
            edit, left_out = finished(set_on_words(states.cached, words, "part of speech", "PROPN"))
    assert (edit.made, left_out) == ([(sentence, PosDecision(4, "PROPN"))], 0)
