import pytest

import workbench


def relations(text):
    (found,) = workbench.parse(text)
    return dict(zip(found.sentence.forms, (a.relation for a in found.analysis.tree), strict=True))


@pytest.mark.parametrize(
    "text", ["Sue sent Bill roses.", "We showed Peter stones.", "They lent Ann old maps."]
)
def test_a_given_name_before_a_bare_noun_is_the_recipient(text):
    *_, name = (word for word in text.split() if word.istitle())
    found = relations(text)
    assert (found[name], found[text.split()[-1].rstrip(".")]) == ("iobj", "obj")


@pytest.mark.parametrize(
    "text", ["Sue sent Christmas cards.", "Sue sent Bill Stone.", "Sue sent Bill's roses."]
)
def test_other_names_stay_in_their_phrase(text):
    assert "iobj" not in relations(text).values()
