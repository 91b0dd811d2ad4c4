"""What a user can choose about a word's XPOS and FEATS, as one edit."""

from workbench.editing.choices import sentence_edit
from workbench.editing.edits import Decide
from workbench.editing.state import SentenceState
from workbench.model.decisions import Decision, FeatsDecision, XposDecision
from workbench.model.errors import WorkbenchError
from workbench.model.features import format_features, is_well_formed, parse_features


def set_morphology(
    state: SentenceState, token: int, xpos: str | None = None, feats: str | None = None
) -> Decide:
    """Set a word's Penn tag, its features or both. What is None stays as it is."""
    made: list[Decision] = []
    if xpos is not None:
        if len(xpos.split()) != 1:
            raise WorkbenchError("An XPOS tag is one word, such as NNS. Write _ for none.")
        made.append(XposDecision(token, xpos.strip()))
    if feats is not None:
        if not is_well_formed(feats := format_features(parse_features(feats))):
            raise WorkbenchError(f"{feats} is not FEATS. Write it as Number=Sing|Person=3.")
        made.append(FeatsDecision(token, feats))
    return sentence_edit(state, "set features", made, token=token)


def clear_morphology(state: SentenceState, token: int) -> Decide:
    """Go back to the suggestions."""
    undone = XposDecision(token, ""), FeatsDecision(token, "")
    return sentence_edit(state, "clear features", dropped=undone, token=token)
