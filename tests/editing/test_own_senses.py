from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench
from workbench.editing import choices, own_senses
from workbench.editing.annotators.handing_out import hand_out
from workbench.editing.annotators.merging import merge
from workbench.editing.edits import Decide
from workbench.editing.project import Project
from workbench.editing.state import SentenceState
from workbench.formats.tables.sense_tables import read_senses, write_table
from workbench.lexicon.new_senses import same_new_senses
from workbench.lexicon.sense_table import table_cells
from workbench.model.decisions import SenseDecision
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import DictionarySense

RIVER, MONEY = "bank%1:17:01::", "bank%1:14:00::"


@pytest.fixture
def places(project):
    document = project.add_text("a", "The bank is here. The bank is there. The bank is gone.")
    return [(sentence, (2,)) for sentence in project.document(document).sentences]


def add(project, gloss, places=(), examples=()):
    sense = own_senses.new_sense("bank", "noun", gloss, examples)
    project.apply(own_senses.add(sense, places))
    return sense


def everything(project):
    return list(project.own_senses.values()), project.file.decisions.senses(), project.grain


def tags(project):
    return [(s.annotator, s.decision.keys) for _, s in project.file.decisions.senses()]


def test_merging_moves_every_annotators_tags_and_the_examples(project, places):
    one, other = add(project, "a row", places[:1], ["One."]), add(project, "a tier", (), ["Two."])
    both = SenseDecision((2,), "bank", "NOUN", "senses", (one.key, other.key))
    project.apply(Decide("", [(places[1][0], both)], annotator="second"))
    project.apply(own_senses.merge(project, [one.key], other.key))
    assert tags(project) == [("first", (other.key,)), ("second", (other.key,))]
    assert list(project.own_senses.values()) == [replace(other, examples=("Two.", "One."))]
    project.apply(own_senses.merge(project, [other.key], RIVER))
    assert tags(project) == [("first", (RIVER,)), ("second", (RIVER,))]


def test_merging_a_copy_brings_back_no_sense_that_was_deleted_or_merged(project, places, tmp_path):
    gone, first, second = (add(project, gloss) for gloss in ("a row", "a tier", "a rank"))
    hand_out(project, copy := tmp_path / "copy.wbp", "second")
    with Project(copy) as theirs:
        for place, sense in zip(places, (gone, first), strict=False):
            theirs.apply(own_senses.add(sense, [place]))
        new = add(theirs, "a slope", places[2:])
    project.apply(merge(project, copy).edit)
    project.undo()
    project.apply(own_senses.merge(project, [first.key], second.key))
    project.apply(own_senses.merge(project, [second.key], RIVER))
    project.apply(own_senses.delete(project, [gone.key]))
    project.apply(merge(project, copy).edit)
    assert list(project.own_senses) == [new.key]
    assert tags(project) == [("second", (RIVER,)), ("second", (new.key,))]
    assert not merge(project, copy).changes
    project.undo()
    project.undo()
    assert merge(project, copy).decisions == 3


def test_a_sense_is_not_merged_into_another_words(project):
    sense = add(project, "a row")
    with pytest.raises(WorkbenchError, match="same word"):
        own_senses.merge(project, [sense.key], "dog%1:05:00::")
    with pytest.raises(WorkbenchError, match="split or grouped"):
        own_senses.delete(project, [RIVER])


@settings(max_examples=10)
@given(st.lists(st.tuples(st.sampled_from("admr"), st.integers(0, 9)), max_size=7))
def test_undo_restores_senses_in_their_order_with_tags_and_groups(project, places, moves):
    while len(project.own_senses) < 3:
        sense = add(project, "first", places[len(project.own_senses) :])
        workbench.group_senses(project, "rows", sense.key)
    states = []
    for move, number in moves:
        states.append(everything(project))
        keys = list(project.own_senses)
        if move == "a" or not keys:
            add(project, f"sense {number}", places[number % 3 :])
            continue
        key = keys[number % len(keys)]
        heir = next((other for other in keys if other != key), RIVER)
        project.apply(
            {
                "d": own_senses.delete(project, [key]),
                "m": own_senses.merge(project, [key], heir),
                "r": own_senses.reword(project, key, "reworded", ["An example."]),
            }[move]
        )
        assert {k for _, named in tags(project) for k in named} <= {RIVER, *project.own_senses}
    for state in reversed(states):
        project.undo()
        assert everything(project) == state


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
def test_a_table_imported_again_rewords_its_senses(project, tmp_path, suffix):
    path = tmp_path / f"senses{suffix}"
    row = DictionarySense("Row 1", "bank", "NOUN", "a row, of keys", ("A bank of keys.", "Banks."))
    write_table(table_cells([row, replace(row, key=RIVER)]), path)
    assert suffix != ".tsv" or "\tNOUN\t" in path.read_text("utf-8")
    assert workbench.import_senses(project, path).added == 1
    write_table(table_cells([replace(row, gloss="a tier")]), path)
    found = own_senses.import_rows(project, read_senses(path))
    project.apply(found.edit)
    (sense,) = project.own_senses.values()
    assert (found.added, found.reworded) == (0, 1)
    assert (sense.gloss, sense.examples) == ("a tier", row.examples)


def test_merging_a_copy_brings_its_groups_but_overrules_none(project, places, tmp_path):
    hand_out(project, copy := tmp_path / "copy.wbp", "second")
    workbench.group_senses(project, "ours", MONEY)
    with Project(copy) as theirs:
        workbench.group_senses(theirs, "theirs", MONEY, RIVER)
        workbench.group_senses(theirs, "animal", "dog%1:05:00::")
    found = merge(project, copy)
    assert found.changes
    project.apply(found.edit)
    assert [group[3] for group in project.grain.groups] == ["ours", "animal"]


def test_a_sense_map_for_another_inventory_is_refused(project, tmp_path):
    (path := tmp_path / "map.csv").write_text("id,group\nbank-1,money\n")
    with pytest.raises(WorkbenchError, match="has no sense of WordNet"):
        workbench.set_inventory(project, sense_map=path)
    with pytest.raises(WorkbenchError, match="such as “bank-1”"):
        workbench.analyse("A bank.", sense_map=path)


def test_only_the_new_sense_that_both_dictionaries_have_is_paired():
    def sense(key, gloss, group):
        return DictionarySense(key, "post", "NOUN", gloss, group=group)

    ours = [sense("a", "a message on a blog", "noun.communication")]
    station, message = sense("b", "a dock", "noun.artifact"), sense("c", "blog message", "noun.act")
    assert same_new_senses(ours, [station, message], new_word=False) == {"a": "c"}
    assert same_new_senses(ours, [station], new_word=False) == {}


def test_a_script_adds_a_sense_for_one_word(project):
    (id_,) = project.document(project.add_text("a", "The bank closed.")).sentences
    (found,) = workbench.sentences(project)
    state = SentenceState(id_, found.sentence, (), found.analysis)
    project.apply(choices.add_sense(state, state.target_at(2), "a store of blood"))
    (sense,), (decision,) = project.own_senses.values(), project.decisions(id_)
    assert (sense.gloss, decision.keys) == ("a store of blood", (sense.key,))
