from hypothesis import given
from hypothesis import strategies as st

from workbench.formats.corpora.keys import read_key_lines, read_keys

IDS = st.from_regex(r"d[0-9]\.s[0-9]", fullmatch=True)
SENSES = st.sampled_from(["bank%1:17:01::", "km/h%1:28:00::", "HARD1", "and/or", "café"])
ANSWERS = st.dictionaries(IDS, st.lists(SENSES, min_size=1, max_size=3).map(tuple))


@given(ANSWERS, st.sampled_from([" ", "\t"]), st.sampled_from(["\n", "\r\n", " !! why\n\n"]))
def test_a_key_file_gives_back_its_answers_however_it_is_spaced(answers, gap, end):
    text = "".join(gap.join([id_, *senses]) + end for id_, senses in answers.items())
    assert read_keys(text.encode(), "key") == answers


def test_an_instance_on_several_lines_has_all_their_senses():
    (line,) = read_key_lines(b"art 7 a/2\nart 7 b\n", "key", items=True)
    assert (line.id, line.senses, line.weights) == ("art.7", ("a", "b"), (2, 1))
