"""A lexicographer meets uses that WordNet lacks."""

from workbench.editing.inventories import SetInventory
from workbench.model.inventory import Grain, InventorySpec

TEXT = (
    "That clip is viral on YouTube, and her photo went viral on Instagram too. "
    "The doctor diagnosed a viral infection of the lungs. Her cough is viral, not bacterial."
)


def test_no_fit_is_shown_and_an_added_sense_does_not_overreach(user):
    window = user.start_on(TEXT)
    window.desk.apply(SetInventory("drop the supplement", InventorySpec(), Grain()))
    user.wait()
    user.click_word("viral")
    assert "none\N{NO-BREAK SPACE}fits" in window.senses.leaders.text()
    assert "Probably no sense fits" in window.senses.remark.text()
    user.press("Ctrl+N")
    user.type("spreading fast on the internet")
    user.press("Return")
    user.wait()
    user.until(lambda: not user.session.backlog.states.adapter.scorer.busy)
    _, second = (target for target in user.state.targets if target.lemma == "viral")
    assert ":own:" in second.likeliest[0] and second.likeliest[1] > 0.7
    user.press("PgDown")
    user.wait()
    assert user.target("viral").likeliest[0] == "viral_infection%1:26:00::"
    user.press("PgDown")
    user.wait()
    key, confidence = user.target("viral").likeliest
    assert key == "viral%3:01:00::" and confidence > 0.7
