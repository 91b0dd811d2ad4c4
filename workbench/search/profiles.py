"""What a corpus says of a word: its senses by document, and its typical partners."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from workbench.lexicon.names import spelling
from workbench.search.concordance import Concordance
from workbench.search.plain import Query


@dataclass(frozen=True, slots=True)
class Collocate:
    """A collocate of a word in one grammatical relation, with its frequency and logDice."""

    lemma: str
    count: int
    log_dice: float


@dataclass(slots=True)
class Profile:
    """A word sketch: a lemma's sense distribution by document, and its collocates by relation."""

    lemma: str
    pos: str
    uses: int = 0
    confirmed: Counter[tuple[int, str]] = field(default_factory=Counter)
    """Uses by document id and sense key, as is `suggested`."""
    suggested: Counter[tuple[int, str]] = field(default_factory=Counter)
    partners: dict[str, list[Collocate]] = field(default_factory=dict)
    """By relation, the commonest relation and the most typical partner first."""


def log_dice(together: int, one: int, other: int) -> float:
    """Rychlý's (2008) score: 14 where two words are never apart, and 1 less for each halving."""
    return 14 + math.log2(2 * together / (one + other))


def word_profile(concordance: Concordance, lemma: str, pos: str = "") -> Iterator[Profile | None]:
    """None after each small step of the work, and at last the profile."""
    profile = Profile(spelling(lemma), pos)
    met: dict[str, Counter[str]] = defaultdict(Counter)
    for lines in concordance.search(Query("lemma", lemma, pos)):
        for line in lines:
            if line.target and line.is_of(profile.lemma, pos):
                profile.uses += 1
                senses = profile.confirmed if line.target.decision else profile.suggested
                senses.update((line.document, key) for key in line.keys)
                for relation in line.target.context:
                    met[relation.name][relation.lemma] += 1
        yield None
    frequencies: Counter[str] = Counter()
    corpus = concordance.corpus
    counts = np.bincount(corpus.tokens["lemma"]).tolist()
    for other, count in zip(corpus.attributes["lemma"].names.shown, counts, strict=False):
        frequencies[spelling(other)] += count
    for name, partners in sorted(met.items(), key=lambda relation: -relation[1].total()):
        total = partners.total()
        scored = (
            # A multiword, or `person` for a name, may stand in no token's lemma.
            Collocate(other, count, log_dice(count, total, max(frequencies[other], count)))
            for other, count in partners.items()
        )
        profile.partners[name] = sorted(scored, key=lambda p: (-p.log_dice, -p.count, p.lemma))
    yield profile
