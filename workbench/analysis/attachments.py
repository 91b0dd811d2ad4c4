"""What follows from accepting one attachment of a phrase. It is worked out, and never stored."""

from collections.abc import Sequence

from workbench.model.decisions import Decision, LinkDecision, of_kind
from workbench.model.linkage import link_type

# A phrase can modify a noun (M) and a verb (MV) in the same linkage.
_OTHER_ATTACHMENT = {"M": "MV", "MV": "M"}


def other_attachments(decisions: Sequence[Decision]) -> list[LinkDecision]:
    """Rejections of each accepted phrase's other attachments, but for those accepted too."""
    accepted = [d for d in of_kind(decisions, LinkDecision) if d.accepted and not d.by_hand]
    kept = {(d.left, d.right) for d in accepted}
    return [
        LinkDecision(left, d.right, other, False)
        for d in accepted
        if (other := _OTHER_ATTACHMENT.get(link_type(d.label)))
        for left in range(1, d.right)
        if (left, d.right) not in kept
    ]
