from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench
from workbench.analysis.taggers.catalogue import neural_models
from workbench.neural.model import load_model

model = cache(load_model)
PLANT = "Water the plant twice a week or its leaves will wilt ."
RATES = "The bank raised its interest rates ."
LOAN = "The bank approved the loan for the new factory ."
LENT = "The bank lent the company money to expand its operations ."
DEBT = "Borrowers now pay more for loans and mortgages ."
WORKERS = "The plant employs nine hundred steel workers ."


def sense_of_plant(text, name):
    *_, last = workbench.analyse(text, model=name)
    (target,) = (target for target in last.analysis.targets if target.lemma == "plant")
    return max(target.senses, key=lambda sense: sense[1])[0]


UNRELATED = [LOAN], [LENT], [WORKERS], [RATES, LOAN, LENT]
MISSED = pytest.mark.xfail(reason="This model reads every passage whole.")


@pytest.mark.parametrize(
    ("name", "before"),
    [
        *(("fast", before) for before in UNRELATED),
        *(pytest.param("best", b, marks=MISSED) for b in UNRELATED),
    ],
)
def test_unrelated_examples_do_not_choose_the_sense(name, before):
    assert sense_of_plant("\n".join([*before, PLANT]), name) == "plant%1:03:00::"


@pytest.mark.parametrize("name", neural_models())
@pytest.mark.parametrize(
    ("before", "key"),
    [
        ("The gardener watered the ferns and pruned the roses.", "plant%1:03:00::"),
        ("The company closed the factory and dismissed the workers.", "plant%1:06:01::"),
    ],
)
def test_a_related_neighbour_still_does(name, before, key):
    assert sense_of_plant(f"{before} The plant was old.", name) == key


@pytest.mark.parametrize(
    "around",
    [
        (RATES, DEBT),
        pytest.param(
            (LOAN, "Investors fear that the firm cannot repay its debts ."),
            marks=pytest.mark.xfail(reason="These three pass as related."),
        ),
    ],
)
def test_a_stray_sentence_is_read_as_if_alone_and_the_rest_as_if_it_were_not_there(around):
    rates, plant, debt = (sentence.split() for sentence in (around[0], PLANT, around[1]))
    first, last = model().read_whole([rates, debt])
    expected = [first, *model().read_whole([plant]), last]
    for output, wanted in zip(model().read([rates, plant, debt]), expected, strict=True):
        assert np.array_equal(output.words, wanted.words)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.lists(st.sampled_from(f"{PLANT} {LOAN} 🙂".split()), max_size=25), max_size=8))
def test_each_sentence_is_read_once_and_in_order(passage):
    groups = model().groups(passage)
    assert sorted(at for group in groups for at in group) == list(range(len(passage)))
    assert all(group == sorted(group) for group in groups)
