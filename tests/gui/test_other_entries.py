"""A form that could belong to several entries offers the senses of them all."""


def test_a_sense_of_another_entry_sets_the_lemma_in_one_step(user):
    senses = user.start_on("He cannot read without his glasses.").senses
    user.click_word("glasses")
    assert [row.name for row in senses.list.rows[:3]] == ["glasses#1", "glass#1", "glass#2"]
    user.press("3")
    user.wait()
    target = user.target("glasses")
    assert (target.lemma, target.decision.keys) == ("glass", ("glass%1:06:00::",))
    assert user.state.analysis.lemmas[-2] == "glass"
    user.click_word("glasses")
    assert senses.list.current.name == "glass#2"
    assert senses.list.rows[-1].name == "glasses#1"
    user.press("Ctrl+Z")
    user.wait()
    assert (user.target("glasses").lemma, user.state.decisions) == ("glasses", ())
