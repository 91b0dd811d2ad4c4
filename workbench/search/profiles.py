"""A word's profile: its uses by sense and by document, with names and multiwords apart."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from workbench.editing.project import Project
from workbench.lexicon.names import spelling
from workbench.search.counting.senses import Glossary, SenseCategory, sense_codes
from workbench.search.index.rows import MULTIWORD, NAME
from workbench.search.index.tables import Mask
from workbench.search.matches import Matches


@dataclass(frozen=True, slots=True, eq=False)
class ProfileRow:
    """A word's uses in one sense, or else all those in names or in multiwords."""

    name: str
    """Such as `bank#n#2`."""
    key: str
    """Names and multiwords have none."""
    gloss: str
    lines: Matches
    confirmed: Counter[int]
    """By the document's place in the corpus, as is `suggested`."""
    suggested: Counter[int]


class Profile:
    """All of a lemma's uses, each of them in exactly one of `senses`."""

    def __init__(self, project: Project, lemma: str, uses: Matches) -> None:
        corpus, at = uses.corpus, uses.targets
        self.lemma, self.uses, self._glossary = " ".join(lemma.split()), uses, Glossary(project)
        self.in_names = corpus.having("unit", at, NAME)
        in_other = ~corpus.having("entry", at, spelling(lemma))
        self.in_multiwords = corpus.having("unit", at, MULTIWORD) & in_other
        self.own = ~(self.in_names | self.in_multiwords)
        """The uses of the word by itself."""
        codes, identities = sense_codes(corpus, at)
        counts = np.bincount(codes[self.own])
        self.senses = [
            self._sense(SenseCategory.of(identities[code]), self.own & (codes == code))
            for code in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        ]
        """The commonest first, and then names and multiwords."""
        for name, rows in (("in names", self.in_names), ("in multiwords", self.in_multiwords)):
            self.senses += [self._sense(SenseCategory("", name), rows)] if rows.any() else []

    def _sense(self, label: SenseCategory, rows: Mask) -> ProfileRow:
        lines = self.uses[rows]
        decided = lines.corpus.is_decided(lines.targets)
        documents = lines.corpus.document_of(lines.targets)
        confirmed, suggested = (Counter(documents[some].tolist()) for some in (decided, ~decided))
        gloss = self._glossary.gloss(label)
        return ProfileRow(label.name, label.key, gloss, lines, confirmed, suggested)

    @property
    def summary(self) -> str:
        total = len(self.uses)
        return f"{total:,} use{'s' * (total != 1)}" + _of_which(self.in_names, self.in_multiwords)


def _of_which(names: Mask, multiwords: Mask) -> str:
    counts = ((int(names.sum()), "names"), (int(multiwords.sum()), "multiwords"))
    parts = " and ".join(f"{count:,} in {unit}" for count, unit in counts if count)
    return f" ({parts})" if parts else ""


def units_among(matches: Matches) -> str:
    """Such as ` (30 in names and 9 in multiwords)`, to follow their number."""
    corpus, at = matches.corpus, matches.targets
    return _of_which(corpus.having("unit", at, NAME), corpus.having("unit", at, MULTIWORD))
