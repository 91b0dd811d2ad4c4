import pytest

import workbench
from tests.tagged import FISH, corpus
from workbench.formats.reading import files_in


def mixed_folder(parent):
    """Three texts, three other files, and two hidden ones."""
    folder = parent / "field"
    (folder / ".git").mkdir(parents=True)
    for name in ("a.txt", "chat.log", "README", ".git/HEAD", "~$a.docx"):
        (folder / name).write_text("Rain fell.")
    (folder / "film.sub").write_text("{1}{25}Rain fell.")
    (folder / "photo.jpg").write_bytes(b"\xff\xd8\xff\xe0\0")
    (folder / "sound").write_bytes(bytes(range(256)))
    return folder


TEXTS = ["README", "a.txt", "chat.log"]
NOTE = "Left out of field: film.sub (subtitles); photo.jpg, sound (not text)."


def test_a_script_reads_a_folders_texts_and_is_warned_of_the_rest(tmp_path):
    folder = mixed_folder(tmp_path)
    with pytest.warns(UserWarning, match="Left out") as caught:
        assert sorted(s.document for s in workbench.analyse_files(folder)) == TEXTS
    assert NOTE in [str(warning.message) for warning in caught]
    with workbench.Project.create(tmp_path / "a.wbp") as project:
        with pytest.warns(UserWarning, match=r"film\.sub"):
            project.add_files([folder])
        assert sorted(document.name for document in project.documents) == TEXTS


def test_keys_are_named_as_left_out_only_where_their_corpus_is_missing(tmp_path):
    corpus(tmp_path, "gold", ["a bass/F"], {"F": FISH})
    (tmp_path / "lost.gold.key.txt").write_text(f"d0.s0.t0 {FISH}")
    assert files_in(tmp_path).left_out == {"sense keys": ["lost.gold.key.txt"]}


def test_a_folder_with_no_text_says_what_it_holds(tmp_path):
    for number in range(12):
        (tmp_path / f"{number:02}.sub").touch()
    with pytest.raises(workbench.WorkbenchError, match=r"09\.sub and 2 more \(subtitles\)"):
        files_in(tmp_path)


@pytest.mark.parametrize("suffix", [".json", ".jsonl"])
def test_metadata_is_named_as_left_out_and_our_own_json_is_read(suffix, project, tmp_path):
    (folder := tmp_path / "texts").mkdir()
    (folder / f"metadata{suffix}").write_text('{"file": "a.txt", "year": 1813}')
    project.add_text("a", "Rain fell.")
    workbench.export(project, folder / f"ours{suffix}", to="jsonl")
    listing = files_in(folder)
    assert [name for _, name in listing.files] == [f"ours{suffix}"]
    assert listing.note() == f"Left out of texts: metadata{suffix} (code or data)."
