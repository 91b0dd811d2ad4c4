"""Cuts a sentence that is past the parser's budget, and puts its chunks' parses together."""

import heapq
import math
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from operator import attrgetter

from workbench.model.decisions import LinkageDecision, LinkDecision
from workbench.model.linkage import Link, Linkage, LinkTally, Parse, TagTally
from workbench.parsing.constraints import Constraint
from workbench.parsing.words import ParserWord

MOST_WORDS = 100
"""A longer sentence is cut without a try."""
_MOST_COUNTED = 10**300
_STOPS = frozenset([";", ":", "--", ".", "!", "?"])
_CONJUNCTIONS = frozenset(["and", "but", "or", "so", "yet", "then", "because", "while", "although"])
_SUBJECTS = frozenset(["i", "you", "he", "she", "it", "we", "they", "there", "the", "a", "this"])


def initial_chunks(words: list[ParserWord]) -> list[list[ParserWord]]:
    """The longer a sentence is the shorter its chunks, which keeps its time and memory down."""
    length = len(words)
    return _split(words, MOST_WORDS if length <= MOST_WORDS else 50 if length <= 500 else 20)


def _split(words: list[ParserWord], most: int) -> list[list[ParserWord]]:
    if len(words) <= most:
        return [words]
    cut = best_cut(words)
    return _split(words[:cut], most) + _split(words[cut:], most)


def best_cut(words: Sequence[ParserWord]) -> int:
    """Where the second chunk starts: at the likeliest start of a clause, near the middle."""
    texts = [word.text.lower() for word in words] + [""]

    def merit(at: int) -> float:
        before, text, after = texts[at - 1 : at + 2]
        clause = text in _CONJUNCTIONS
        strength = 4 * (before in _STOPS) + 1.5 * (before == ",") + clause
        strength += (clause and after in _SUBJECTS) + 0.5 * (text in _SUBJECTS)
        return strength - 8 * abs(at / len(words) - 0.5)

    return max(range(1, len(words)), key=merit)


def decisions_within(
    decisions: Sequence[Constraint], words: Sequence[ParserWord]
) -> list[Constraint]:
    """The decisions for one chunk. A link belongs to the chunk that has its right end."""
    tokens = range(words[0].first, words[-1].last + 1)
    within: list[Constraint] = []
    for decision in decisions:
        if isinstance(decision, LinkageDecision):
            if decision.accepted:
                links = tuple(link for link in decision.links if link.right in tokens)
                within.append(LinkageDecision(links, True))
        elif (decision.right if isinstance(decision, LinkDecision) else decision.token) in tokens:
            within.append(decision)
    return within


def combine(parses: Sequence[Parse], rejected: set[tuple[Link, ...]], top: int) -> Parse:
    """The chunks are independent, so their counts multiply. Each has its own links to the wall."""
    product = min(math.prod(parse.count for parse in parses), _MOST_COUNTED)
    candidates = list(islice(_best_first(parses), top + len(rejected)))
    linkages = [linkage for linkage in candidates if linkage.links not in rejected] or candidates
    count = product - (len(candidates) - len(linkages))
    links, tags = [], []
    for parse in parses:
        links += [
            LinkTally(t.link, t.share, t.p, t.label, t.count * count // parse.count, t.kind_p)
            for t in parse.links
        ]
        tags += [TagTally(t.token, t.pos, t.count * count // parse.count, t.p) for t in parse.tags]
    return Parse(
        count,
        all(parse.exact for parse in parses) and not rejected and product < _MOST_COUNTED,
        tuple(linkages[:top]),
        tuple(sorted(links, key=attrgetter("link.left", "link.right", "link.label"))),
        tuple(tags),
        cuts=tuple(parse.linkages[0].words[0].first for parse in parses[1:]),
        level=sum(parse.level for parse in parses),
        error=math.hypot(*(parse.error for parse in parses)),
    )


def _best_first(parses: Sequence[Parse]) -> Iterator[Linkage]:
    heap = [(0.0, (0,) * len(parses), 0)]
    while heap:
        loss, choice, changed = heapq.heappop(heap)
        parts = [parse.linkages[index] for parse, index in zip(parses, choice, strict=True)]
        yield Linkage(
            tuple(sorted(chain.from_iterable(part.links for part in parts))),
            tuple(chain.from_iterable(part.unlinked for part in parts)),
            tuple(chain.from_iterable(part.words for part in parts)),
            tuple(chain.from_iterable(part.tags for part in parts)),
            round(sum(part.cost for part in parts), 3),
            math.prod(part.p for part in parts),
        )
        for chunk in range(changed, len(parses)):
            for following in parses[chunk].linkages[choice[chunk] + 1 :][:1]:
                more = math.log(parts[chunk].p or 1e-300) - math.log(following.p or 1e-300)
                moved = (*choice[:chunk], choice[chunk] + 1, *choice[chunk + 1 :])
                heapq.heappush(heap, (loss + more, moved, chunk))
