import pytest

from workbench.formats.tables.word_lists import (
    RatedPair,
    read_groups,
    read_labelled_groups,
    read_pairs,
)
from workbench.model.errors import WorkbenchError

SCORED = [RatedPair("cup", "mug", 3.5), RatedPair("ice cream", "sorbet", 3)]


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "list.txt").write_bytes(text.encode(encoding))
        return tmp_path / "list.txt"

    return save


@pytest.mark.parametrize(
    "text",
    [
        "cup\tmug\t3.5\nice cream\tsorbet\t3\n",
        "word1\tword2\tscore\r\ncup\tmug\t3.5\r\n\r\nice cream\tsorbet\t3",
        "left,right,Human (mean)\ncup, mug, 3.5\nice cream, sorbet, 3\n",
        "# Ratings\ncup;mug;3,5\nice cream;sorbet;3\n;;\n",
        'cup  mug 3.5\n"ice cream" sorbet 3\n',
        "score|word2||word1\n3.5|mug||cup\n3|sorbet||ice cream\n",
        "Ratings, 2nd round\n\n,id,Word 1,Word 2,mean\n,1,cup,mug,3.5\n,2,ice cream,sorbet,3\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_pairs_are_read_however_they_were_saved(saved, text, encoding):
    assert read_pairs(saved(text, encoding)) == SCORED


def test_a_first_pair_is_not_taken_for_a_header(saved):
    assert read_pairs(saved("word term\ncup mug\n")) == [
        RatedPair("word", "term"),
        RatedPair("cup", "mug"),
    ]
    assert read_pairs(saved("cup\tmug\t\nrun\tjog\t3\n"))[0] == RatedPair("cup", "mug")


def test_a_column_of_parts_of_speech_is_used(saved):
    text = "word1\tword2\tPOS\tscore\tsd\nrun\tjog\tV\t8\t1\nhot\twarm\tA\t7\t2\n"
    assert read_pairs(saved(text)) == [
        RatedPair("run", "jog", 8, "VERB"),
        RatedPair("hot", "warm", 7, "ADJ"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no pairs"),
        ("word1\tword2\n", "no pairs"),
        ("cup\tmug\nrun\tjog\nalone\n", "Line 3"),
        ("cup mug\nice cream sorbet\n", "Line 2"),
        ("cup mug 3\nice cream sorbet 3\nrun jog 4\n", "Line 2 .* “sorbet” for a score"),
        ("cup\t3\nmug\t4\n", "numbers for second words"),
        ("\0\1\2", "binary"),
    ],
)
def test_what_is_no_list_of_pairs_is_refused_with_its_line(saved, text, cause):
    with pytest.raises(WorkbenchError, match=cause):
        read_pairs(saved(text))


def test_groups_keep_their_lines(saved):
    text = "oak  silver_birch\r\n\r\nice cream, sorbet\r\n"
    assert read_groups(saved(text)) == [["oak", "silver_birch"], [], ["ice cream", "sorbet"]]


def test_labelled_groups_need_their_header(saved):
    (group,) = read_labelled_groups(saved("group\tnoun\tkeys\n1\toak\ta b\n1\telm\t\n"))
    assert group == [("oak", {"a", "b"}), ("elm", set())]
    with pytest.raises(WorkbenchError, match="group, noun and keys"):
        read_labelled_groups(saved("oak elm\nash yew\n"))
