from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.neural.passages import PASSAGE_TOKENS, passages


@settings(derandomize=True)
@given(st.lists(st.integers(0, 200)))
def test_every_sentence_is_in_one_passage_that_is_as_full_as_the_limit_allows(lengths):
    runs = passages(lengths)
    assert [index for run in runs for index in run] == list(range(len(lengths)))
    for run in runs:
        total = sum(lengths[index] for index in run)
        assert total <= PASSAGE_TOKENS or len(run) == 1
        assert run.stop == len(lengths) or total + lengths[run.stop] > PASSAGE_TOKENS
