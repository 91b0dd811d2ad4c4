from contextlib import suppress

import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.parsing.patterns import compile_pattern

PARTS = (
    r"(?L) (?u) (?a) (?V0) (?V1) (?r) (?x) ( ) [ ] { } {e<=1} {9999999999} \ \p{ \N{ \g< a 1 , *"
)


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PARTS.split()), max_size=6).map("".join))
def test_any_pattern_compiles_or_raises_the_one_error_that_callers_report(pattern):
    with suppress(regex.error):
        assert compile_pattern(pattern).pattern == pattern
