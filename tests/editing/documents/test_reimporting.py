"""Importing a file again, and handing out a blind copy of an imported corpus."""

import pytest

from tests.editing.making import MONEY, RIVER, contents, decide, sense
from workbench import Project
from workbench.editing.annotators.handing_out import hand_out
from workbench.editing.annotators.merging import merge
from workbench.editing.documents import corrections
from workbench.editing.documents.edits import RenameDocument
from workbench.editing.documents.importing import prepare_document
from workbench.editing.documents.reimporting import import_documents
from workbench.editing.edits import Decide
from workbench.formats.reading import read_file
from workbench.model.decisions import SenseDecision, of_kind


def conllu(folder, keys):
    (path := folder / "gold.conllu").write_text(
        "".join(
            f"# answer = {key}\n1\tThe\tthe\tDET\tDT\t_\t2\tdet\t_\t_\n"
            f"2\tbank\tbank\tNOUN\tNN\t_\t3\tnsubj\t3:nsubj\t{f'Sense={key}' if key else '_'}\n"
            f"3\t{verb}\t{verb}\tVERB\tVBD\t_\t0\troot\t_\t_\n\n"
            for key, verb in zip(keys, ["rose", "fell", "slid"], strict=True)
        )
    )
    return path


def semcor(folder, keys):
    tags = [key and f' lemma="bank" lexsn="{key[5:]}"' for key in keys]
    body = "".join(f'<s><wf>The</wf><wf pos="NN"{tag}>bank</wf><wf>rose</wf></s>' for tag in tags)
    path = folder / "br-a01.xml"
    path.write_text(f'<contextfile><context filename="a"><p>{body}</p></context></contextfile>')
    return path


def raganato(folder, keys):
    body = "".join(
        f'<sentence id="s{n}"><wf>The</wf><instance id="t{n}" lemma="bank" pos="NOUN" wn="{key}">'
        "bank</instance><wf>rose</wf></sentence>"
        for n, key in enumerate(keys)
    )
    (folder / "a.gold.key.txt").write_text("".join(f"t{n} {k}\n" for n, k in enumerate(keys) if k))
    (path := folder / "a.data.xml").write_text(f'<corpus><text id="d">{body}</text></corpus>')
    return path


CORPORA = pytest.mark.parametrize("write", [conllu, semcor, raganato])


def take(project, path, annotator=None):
    return import_documents(
        project, [prepare_document(found, annotator) for found in read_file(path)]
    )


def keys(project):
    (document,) = project.documents
    senses = (of_kind(project.decisions(s), SenseDecision) for s in document.sentences)
    return ["".join(key for tag in found for key in tag.keys) for found in senses]


@CORPORA
def test_changed_added_and_removed_tags_are_taken_and_can_be_undone(project, tmp_path, write):
    take(project, write(tmp_path, [RIVER, RIVER, ""]))
    before = contents(project)
    for _ in range(2):
        outcome = take(project, path := write(tmp_path, [MONEY, "", RIVER]))
        assert keys(project) == [MONEY, "", RIVER]
        assert "new or changed 2, removed 1" in outcome.notes[-1]
        assert RIVER[5:] not in repr(project.sentence(2))
        assert take(project, path).notes == [f"{path.name} is in the project already."]
        project.undo()
        assert contents(project) == before


@CORPORA
def test_my_corrections_and_decisions_stay(project, tmp_path, write):
    take(project, path := write(tmp_path, [RIVER] * 3))
    project.apply(corrections.retype_sentence(project, 1, "The low bank rose"))
    project.apply(RenameDocument(1, "renamed"))
    decide(project, 2, sense(2, RIVER))
    project.apply(Decide("take back", dropped=[(3, "sense 2")]))
    before = contents(project)
    take(project, path)
    assert contents(project) == before
    take(project, write(tmp_path, [MONEY, MONEY, RIVER]))
    assert keys(project) == [MONEY, RIVER, ""]
    assert sense(3, MONEY) in project.decisions(1)


def test_the_tags_keep_the_name_given_and_another_name_is_another_annotator(project, tmp_path):
    take(project, raganato(tmp_path, [RIVER] * 3), "one")
    take(project, raganato(tmp_path, [MONEY] * 3))
    take(project, raganato(tmp_path, [RIVER] * 3), "other")
    assert (project.annotators(), keys(project)) == (["one", "other"], [MONEY] * 3)


def test_a_corrected_text_is_not_doubled_but_another_text_is_added(project, tmp_path):
    (path := tmp_path / "a.txt").write_text("The bank floded.")
    take(project, path)
    project.apply(corrections.retype_sentence(project, 1, "The bank flooded."))
    assert not take(project, path).new
    path.write_text("The bank flooded.")
    assert not take(project, path).new
    path.write_text("Rain fell.")
    assert "second document" in take(project, path).notes[0]
    assert [project.text(d.id) for d in project.documents] == ["The bank flooded.", "Rain fell."]


def test_a_document_stored_by_format_1_is_known_too(project, tmp_path):
    take(project, conllu(tmp_path, [RIVER] * 3))
    project.apply(corrections.retype_sentence(project, 1, "The low bank rose"))
    with project.file.transaction():
        project.file.rows("UPDATE document SET original = NULL")
        project.file.rows("DELETE FROM import")
    take(project, conllu(tmp_path, [MONEY, "", RIVER]))
    assert keys(project) == [MONEY, "", RIVER]


@CORPORA
def test_a_blind_copy_is_the_same_whatever_the_gold_tags_and_merges_back(project, tmp_path, write):
    take(project, write(tmp_path, [RIVER, MONEY, RIVER]))
    hand_out(project, tmp_path / "blind.wbp", "second")
    data = (tmp_path / "blind.wbp").read_bytes()
    gold = [RIVER[5:], MONEY[5:], "nsubj", "VBD", '"NN"', str(tmp_path)]
    assert [tag for tag in gold if tag.encode() in data] == []
    with Project.create(tmp_path / "other.wbp") as other:
        take(other, write(tmp_path, [MONEY, "", ""]))
        hand_out(other, tmp_path / "also.wbp", "second")
    with Project(tmp_path / "blind.wbp") as blind, Project(tmp_path / "also.wbp") as also:
        assert (blind.documents, contents(blind)) == (also.documents, contents(also))
        assert blind.sentence(1).instances == project.sentence(1).instances
        decide(blind, 1, sense(2, MONEY))
        blind.apply(corrections.retype_sentence(blind, 3, "The low bank rose"))
    kept = project.sentence(3).tokens[1].fields
    project.apply(merge(project, blind.path).edit)
    assert keys(project) == [RIVER, MONEY, RIVER]
    assert [s.decision for s in project.signed(1, "second")] == [sense(2, MONEY)]
    assert project.sentence(3).tokens[2].fields == kept != ()


def test_a_script_that_adds_a_file_again_gets_the_id_that_it_has(project, tmp_path):
    files = [tmp_path / name for name in ("a.txt", "b.txt", "c.txt")]
    for file in files:
        file.write_text(f"This is {file.stem}.")
    (held,) = project.add_files(files[1:2])
    ids = project.add_files(files)
    assert ids[1] == held and len(project.documents) == 3
    assert [project.document(id_).name for id_ in ids] == ["a.txt", "b.txt", "c.txt"]
    assert project.add_files(files) == ids
