"""Inter-annotator agreement: observed agreement with its interval, and Cohen's kappa."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import sqrt

from workbench.analysis.ud_rules import universal
from workbench.evaluation.annotations import Annotation
from workbench.formats.reports import Table

Answers = Sequence[tuple[Hashable, Hashable]]
_Z = 1.96


@dataclass(frozen=True, slots=True)
class Agreement:
    """How far two people agree on some items. Each figure is None where undefined."""

    items: int
    observed: float | None = None
    kappa: float | None = None
    """Cohen's. It needs a fixed set of answers, so heads and links have none. Nor has it a value
    where both always gave one same answer."""
    low: float | None = None
    high: float | None = None
    """The ends of the 95% interval of `observed`."""


def _wilson(share: float, size: float) -> tuple[float, float]:
    middle = share + _Z**2 / (2 * size)
    reach = _Z * sqrt(share * (1 - share) / size + (_Z / (2 * size)) ** 2)
    scale = 1 + _Z**2 / size
    return max((middle - reach) / scale, 0.0), min((middle + reach) / scale, 1.0)


def agreement(pairs: Answers) -> Agreement:
    """Of independent items, with Wilson's interval."""
    if not pairs:
        return Agreement(0)
    ones, others = (Counter(answers) for answers in zip(*pairs, strict=True))
    observed = sum(one == other for one, other in pairs) / len(pairs)
    chance = sum(count * others[answer] for answer, count in ones.items()) / len(pairs) ** 2
    kappa = (observed - chance) / (1 - chance) if chance < 1 else None
    return Agreement(len(pairs), observed, kappa, *_wilson(observed, len(pairs)))


def clustered(sentences: Iterable[Sequence[bool]], items: int | None = None) -> Agreement:
    """The share of verdicts that are true, where those of one sentence go together.

    Wilson's interval is taken at the effective sample size, reduced for the few sentences that it
    is estimated from (Korn and Graubard 1998; Dean and Pagano 2015). It is never less than their
    number, and is that where they show no spread.
    """
    counts = [(sum(verdicts), len(verdicts)) for verdicts in sentences if verdicts]
    if not counts:
        return Agreement(0)
    total, size = sum(length for _, length in counts), float(len(counts))
    items = total if items is None else items
    share = sum(agreed for agreed, _ in counts) / total
    if (spread := sum((agreed - share * length) ** 2 for agreed, length in counts)) > 1e-9:
        from scipy.special import stdtrit

        variance = spread / total**2 * size / (size - 1)
        effective = min(share * (1 - share) / variance, items)
        size = max(size, effective * float(_Z / stdtrit(size - 1, 0.975)) ** 2)
    return Agreement(items, share, None, *_wilson(share, size))


@dataclass(frozen=True, slots=True)
class AgreementReport:
    """Two annotators' agreement on what both decided: senses, links, arcs and parts of speech."""

    senses: Agreement
    lemmas: dict[str, Agreement]
    """The same for each lemma, the commonest first."""
    links: Agreement
    """The share of each one's links that the other has too: on whole linkages, their F1."""
    uas: Agreement
    """Words with the same head."""
    las: Agreement
    """With the same head and relation, whatever its subtype."""
    upos: Agreement

    def rows(self) -> list[tuple[str, Agreement]]:
        """The measures that have any items, by name."""
        found = [("all senses", self.senses), ("all links", self.links), ("UAS", self.uas)]
        found += [("LAS", self.las), ("UPOS", self.upos), *self.lemmas.items()]
        return [(name, figures) for name, figures in found if figures.items]

    def table(self) -> Table:
        cells = [(name, f.items, f.observed, f.kappa, f.low, f.high) for name, f in self.rows()]
        columns = "on", "items", "observed", "kappa", "observed 95% low", "observed 95% high"
        return Table("agreement", "", columns, cells, decimals=3)


def _links(pairs: Sequence[tuple[Annotation, Annotation]]) -> Agreement:
    """Each person's every verdict on a link counts, if the other has one too (Hripcsak and
    Rothschild 2005). Kappa would need the links that neither drew, and is near 0 without them."""
    judged = [[*one.judged_by(other), *other.judged_by(one)] for one, other in pairs]
    items = sum(len({(link.left, link.right) for link, _ in sentence}) for sentence in judged)
    return clustered(([shared for _, shared in sentence] for sentence in judged), items)


def report(
    senses: Sequence[tuple[str, Hashable, Hashable]],
    syntax: Sequence[tuple[Annotation, Annotation]] = (),
) -> AgreementReport:
    """`senses` has a lemma and the two answers for each word, and `syntax` a pair a sentence."""
    by_lemma = defaultdict(list)
    for lemma, one, other in senses:
        by_lemma[lemma].append((one, other))
    ordered = sorted(by_lemma, key=lambda lemma: (-len(by_lemma[lemma]), lemma))
    arcs = [[(a.arcs[t], b.arcs[t]) for t in a.arcs.keys() & b.arcs.keys()] for a, b in syntax]
    tags = [[(a.tags[t], b.tags[t]) for t in a.tags.keys() & b.tags.keys()] for a, b in syntax]
    labelled = (
        [
            (a.head, universal(a.relation)) == (b.head, universal(b.relation))
            for a, b in sentence
            if a.relation and b.relation
        ]
        for sentence in arcs
    )
    upos = clustered([a == b for a, b in sentence] for sentence in tags)
    return AgreementReport(
        agreement([pair[1:] for pair in senses]),
        {lemma: agreement(by_lemma[lemma]) for lemma in ordered},
        _links(syntax),
        clustered([a.head == b.head for a, b in sentence] for sentence in arcs),
        clustered(labelled),
        replace(upos, kappa=agreement([pair for sentence in tags for pair in sentence]).kappa),
    )
