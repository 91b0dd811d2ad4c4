"""Inter-annotator agreement: observed agreement and Cohen's kappa."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from workbench.model.decisions import Decision, LinkageDecision, LinkDecision, of_kind
from workbench.model.linkage import Link, link_type


@dataclass(frozen=True, slots=True)
class Agreement:
    """Observed agreement and Cohen's kappa over some items. Each is None where undefined."""

    items: int
    observed: float | None
    kappa: float | None
    """Cohen's. It has no value where there are no items, or both always gave one same answer."""


def agreement(pairs: Sequence[tuple[Hashable, Hashable]]) -> Agreement:
    if not pairs:
        return Agreement(0, None, None)
    ones, others = (Counter(answers) for answers in zip(*pairs, strict=True))
    observed = sum(one == other for one, other in pairs) / len(pairs)
    chance = sum(count * others[answer] for answer, count in ones.items()) / len(pairs) ** 2
    return Agreement(
        len(pairs), observed, (observed - chance) / (1 - chance) if chance < 1 else None
    )


@dataclass(frozen=True, slots=True)
class AgreementReport:
    """Two annotators' agreement on senses, overall and by lemma, and on links."""

    senses: Agreement
    """On the words that both tagged."""
    lemmas: dict[str, Agreement]
    """The same for each lemma, the commonest first."""
    links: Agreement
    """On the links that both accepted or rejected, singly or by accepting a linkage."""


def report(
    senses: Sequence[tuple[str, Hashable, Hashable]], links: Sequence[tuple[bool, bool]] = ()
) -> AgreementReport:
    """`senses` has a lemma and the two answers for each word."""
    by_lemma = defaultdict(list)
    for lemma, one, other in senses:
        by_lemma[lemma].append((one, other))
    ordered = sorted(by_lemma, key=lambda lemma: (-len(by_lemma[lemma]), lemma))
    lemmas = {lemma: agreement(by_lemma[lemma]) for lemma in ordered}
    return AgreementReport(agreement([pair[1:] for pair in senses]), lemmas, agreement(links))


def _judged(decisions: Iterable[Decision]) -> tuple[dict[Link, bool], bool]:
    """What a person said of links, by their type, and whether they ruled out all others."""
    decisions = list(decisions)
    whole = [d for d in of_kind(decisions, LinkageDecision) if d.accepted]
    said = {
        Link(d.left, d.right, link_type(d.label)): d.accepted
        for d in of_kind(decisions, LinkDecision)
    }
    said |= {Link(k.left, k.right, link_type(k.label)): True for d in whole for k in d.links}
    return said, bool(whole)


def link_verdicts(
    one: Iterable[Decision], other: Iterable[Decision]
) -> Iterator[tuple[Link, bool, bool]]:
    """Each link of a sentence that both people judged, and whether each accepted it."""
    (ones, one_whole), (others, other_whole) = _judged(one), _judged(other)
    for link in sorted(ones.keys() | others.keys()):
        if (link in ones or one_whole) and (link in others or other_whole):
            yield link, ones.get(link, False), others.get(link, False)
