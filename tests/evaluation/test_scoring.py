import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.evaluation.scoring import answer_on, score
from workbench.formats.corpora.keys import read_key_lines
from workbench.formats.corpora.sense_map import read_sense_map
from workbench.model.errors import WorkbenchError

MAP = read_sense_map(b"a\na1 2 a\na2 2 a\na11 4 a1 2 a\nb\n", "map")


def answers(text):
    return [answer_on(line) for line in read_key_lines(text.encode(), "key")]


@pytest.mark.parametrize(
    ("right", "answer", "fine", "mixed", "coarse"),
    [
        ("a1", "a1", 1, 1, 1),
        ("a", "a11", 0, 1, 1),
        ("a1", "a", 0, 1 / 2, 1),
        ("a11", "a", 0, 1 / 8, 1),
        ("a1 a2", "a", 0, 1, 1),
        ("a1", "a2", 0, 0, 1),
        ("a1", "b", 0, 0, 0),
        ("a1 b", "b", 1, 1, 1),
        ("a1", "a1 b", 1 / 2, 1 / 2, 1 / 2),
        ("a1", "a1/3 a/1", 3 / 4, 7 / 8, 1),
    ],
)
def test_credit_at_each_grain(right, answer, fine, mixed, coarse):
    gold, predicted = answers(f"w w.1 {right}"), answers(f"w w.1 {answer}")
    credits = [score(gold, predicted, grain, MAP).credit for grain in ("fine", "mixed", "coarse")]
    assert credits == pytest.approx([fine, mixed, coarse])


def test_an_instance_left_out_costs_recall_and_coverage_but_not_precision():
    gold = answers("1 a\n2 a\n3 b\n4 b")
    result = score(gold, answers("1 a\n2 b !! a guess\n3\n9 a"))
    assert (result.precision, result.recall, result.coverage) == (0.5, 0.25, 0.5)
    assert result.f1 == pytest.approx(1 / 3)


SENSES = st.lists(st.sampled_from(["a", "a1", "a2", "a11", "b"]), min_size=1, max_size=3)


@given(SENSES, SENSES)
def test_a_broader_grain_never_earns_less(right, answer):
    gold, predicted = (answers(f"w w.1 {' '.join(senses)}") for senses in (right, answer))
    fine, mixed, coarse = (score(gold, predicted, g, MAP).f1 for g in ("fine", "mixed", "coarse"))
    assert 0 <= fine <= mixed <= coarse <= 1


def test_both_kinds_of_key_file_give_the_word_and_its_part_of_speech():
    (sample,) = answers("art art.7\t P work_of_art%1:06:00::")
    (running,) = answers("d0.s0.t0 km/h%1:28:00:: km/h%1:28:01::/0.5")
    assert (sample.id, sample.lemma, sample.pos, sample.keys[0]) == ("art.7", "art", "NOUN", "P")
    assert (running.id, running.lemma, running.weights) == ("d0.s0.t0", "km/h", (1, 0.5))


@pytest.mark.parametrize("weight", ["x", "-1", "nan", "inf"])
def test_a_bad_weight_names_its_line(weight):
    with pytest.raises(WorkbenchError, match="line 2"):
        answers(f"1 a\n2 art%1:06:00::/{weight}")


def test_a_circular_sense_map_ends_and_a_malformed_one_is_refused():
    circular = read_sense_map(b"a 2 b\nb 2 a", "map")
    assert score(answers("1 a"), answers("1 c"), "coarse", circular).credit == 0
    with pytest.raises(WorkbenchError, match="line 1"):
        read_sense_map(b"a 0 b", "map")
