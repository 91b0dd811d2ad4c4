import zipfile

import pytest

from workbench.model.errors import WorkbenchError
from workbench.training.semcor import SemcorTag, read_semcor, split_word

DOCUMENT = """<contextfile><context><p><s>
<punc>``</punc>
<wf lemma="person" lexsn="1:03:00::" pn="person">Mrs._Okafor</wf>
<wf lemma="give_up" lexsn="2:40:00::;2:40:01::">gave_up</wf>
<punc>-</punc>
<wf lemma="late" lexsn="5:00:00:past(a):00">late</wf>
</s></p></context></contextfile>"""


@pytest.mark.parametrize(
    ("word", "forms"),
    [
        ("won't", "wo n't"),
        ("cannot", "can not"),
        ("middle-aged", "middle - aged"),
        ("non-stop", "non-stop"),
        ("New_York's", "New York 's"),
        ("'s", "'s"),
    ],
)
def test_words_are_split_as_in_running_text(word, forms):
    assert split_word(word) == forms.split()


def test_tags_and_names_point_at_the_split_words(tmp_path):
    with zipfile.ZipFile(tmp_path / "semcor.zip", "w") as archive:
        archive.writestr("semcor/brownv/tagfiles/br-b01.xml", DOCUMENT)
        archive.writestr("semcor/brown1/tagfiles/br-a01.xml", DOCUMENT)
    complete, verbs = read_semcor(tmp_path / "semcor.zip")
    assert (complete.name, complete.complete, verbs.complete) == ("br-a01", True, False)
    (sentence,) = complete.sentences
    assert " ".join(sentence.forms) == '" Mrs. Okafor gave up -- late'
    assert sentence.names == (range(1, 3),)
    assert sentence.tags == (
        SemcorTag(3, 5, "give_up", ("give_up%2:40:00::", "give_up%2:40:01::")),
        SemcorTag(6, 7, "late", ("late%5:00:00:past:00",)),
    )
    assert list(read_semcor(tmp_path / "semcor.zip", only={"br-b01"})) == [verbs]


def test_another_kind_of_file_is_refused(tmp_path):
    (tmp_path / "semcor.zip").write_text("not an archive")
    with pytest.raises(WorkbenchError, match="Cannot read"):
        list(read_semcor(tmp_path / "semcor.zip"))


def test_an_archive_of_another_corpus_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "other.zip", "w") as archive:
        archive.writestr("hard.pos", "<corpus/>")
    with pytest.raises(WorkbenchError, match="is not SemCor"):
        list(read_semcor(tmp_path / "other.zip"))
