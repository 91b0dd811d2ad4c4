"""Simulated users, who know the target linkage and decide on links until its tree comes first."""

from collections.abc import Callable

from workbench.analysis.dependencies import dependency_tree
from workbench.model.decisions import LinkDecision
from workbench.model.linkage import Linkage, LinkTally, Parse
from workbench.parsing.scores import Scores
from workbench.training.ranker.examples import RankerExample

PATIENCE = 40
"""A user gives up after so many decisions, and they all count."""

User = Callable[[Parse, Linkage], LinkDecision]


def _answer(tally: LinkTally, target: Linkage) -> LinkDecision:
    """The truth about an arc, under the label that a click on it stores."""
    left, right = tally.link.left, tally.link.right
    wanted = any(map(LinkDecision(left, right, tally.label, True).covers, target.links))
    return LinkDecision(left, right, tally.label, wanted)


def rejects_arcs(parse: Parse, target: Linkage) -> LinkDecision:
    """Rejects the most doubtful wrong arc, or accepts a missing one if none is wrong."""
    shown = set(parse.linkages[0].links)
    joined = {(link.left, link.right) for link in target.links}
    wrong = [t for t in parse.links if t.link in shown and not _answer(t, target).accepted]
    if wrong:
        # An arc that joins the wrong words is plainer to see than one with a wrong label.
        worst = min(wrong, key=lambda t: ((t.link.left, t.link.right) in joined, t.kind_p))
        return _answer(worst, target)
    link = min(set(target.links) - shown or shown - set(target.links) or shown)
    return LinkDecision(link.left, link.right, link.label, link in target.links)


def answers_questions(parse: Parse, target: Linkage) -> LinkDecision:
    """Answers whatever the link checker marks."""
    asked = [tally for tally in parse.links if tally.link == parse.question]
    return _answer(asked[0], target) if asked else rejects_arcs(parse, target)


def answers_or_rejects(parse: Parse, target: Linkage) -> LinkDecision:
    """Answers the marked question, unless the diagram has that right already."""
    answer = answers_questions(parse, target)
    agrees = any(map(answer.covers, parse.linkages[0].links)) == answer.accepted
    return rejects_arcs(parse, target) if agrees else answer


def answers_most_frequent(parse: Parse, target: Linkage) -> LinkDecision:
    """Dionisio's (2004) checker asks first about the link that most linkages have."""
    undecided = [tally for tally in parse.links if tally.count < parse.count]
    if not undecided:
        return rejects_arcs(parse, target)
    return _answer(max(undecided, key=lambda tally: tally.count), target)


def count_decisions(example: RankerExample, scores: Scores | None, user: User) -> int:
    """How many decisions `user` makes, up to PATIENCE, with the linkages ranked by `scores`."""

    def tree(linkage: Linkage) -> list[tuple[int, str]]:
        arcs = dependency_tree(example.gold.sentence, linkage, example.tags, (), example.output)
        return [(arc.head, arc.relation) for arc in arcs]

    wanted = tree(example.target)
    example.chart.rescore(scores)
    decisions: list[LinkDecision] = []
    while len(decisions) < PATIENCE:
        parse = example.chart.parse(decisions, checkers=True)
        if tree(parse.linkages[0]) == wanted:
            break
        decisions.append(user(parse, example.target))
    return len(decisions)
