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


@pytest.mark.parametrize("name", neural_models())
@pytest.mark.parametrize("before", [[LOAN], [LENT], [WORKERS], [RATES, LOAN, LENT]])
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
    "around", [(RATES, DEBT), (LOAN, "Investors fear that the firm cannot repay its debts .")]
)
def test_a_stray_sentence_is_read_apart_from_the_rest(around):
    assert [1] in model().groups([sentence.split() for sentence in (around[0], PLANT, around[1])])


@pytest.mark.parametrize("name", neural_models())
def test_groups_that_share_a_run_do_not_see_each_other(name):
    groups = [[RATES.split(), LOAN.split()], [PLANT.split()], [WORKERS.split()]]
    alone = [output for group in groups for output in model(name).read_apart([group])]
    for output, wanted in zip(model(name).read_apart(groups), alone, strict=True):
        # They share only the scale of their quantisation.
        assert np.linalg.norm(output.words - wanted.words) < 0.15 * np.linalg.norm(wanted.words)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.lists(st.sampled_from(f"{PLANT} {LOAN} 🙂".split()), max_size=25), max_size=8))
def test_each_sentence_is_read_once_and_in_order(passage):
    groups = model().groups(passage)
    assert sorted(at for group in groups for at in group) == list(range(len(passage)))
    assert all(group == sorted(group) for group in groups)
