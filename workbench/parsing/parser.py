"""Loading the parser."""

from collections.abc import Sequence

import numpy as np

from workbench.data.sources import link_dictionary_folder
from workbench.model.linkage import label_matches
from workbench.model.progress import Progress, silent
from workbench.model.text import Token
from workbench.parsing.chart import Chart
from workbench.parsing.dictionary import Dictionary, load_dictionary
from workbench.parsing.kernels.jit import load_kernels
from workbench.parsing.scores import Scores

_REHEARSAL = (
    "I saw the man in the park with a dog on a hill near the river at dawn in the rain on Monday"
)
"""Too ambiguous to list, so that parsing it runs every kernel."""


class Parser:
    """The link-grammar parser: it makes a `Chart` for each sentence."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self.labels = dictionary.labels
        """Every label that a link can have."""

    def chart(
        self, tokens: Sequence[Token], scores: Scores | None = None, expected: Sequence[str] = ()
    ) -> Chart:
        """With no `scores`, linkages go by the dictionary's cost, and then by their links' length.

        `expected` has a UPOS tag or "" for each token. A word whose entries never allow its tag
        also gets those of a word of that class, as it does when a person gives it the tag.
        """
        return Chart(self._dictionary, tokens, scores, expected)

    def label_classes(self, prefixes: Sequence[str]) -> np.ndarray:
        """For each of `labels`, the index of the longest of the prefixes that covers it, or -1."""
        indexes = {prefix: index for index, prefix in enumerate(prefixes)}

        def longest(label: str) -> int:
            starts = (label[:length] for length in range(len(label), -1, -1))
            return next(
                (indexes[s] for s in starts if s in indexes and label_matches(s, label)), -1
            )

        return np.array(list(map(longest, self.labels)))


def load_parser(progress: Progress = silent) -> Parser:
    """The first call for a user compiles the dictionary and the kernels, which takes a minute."""
    parser = Parser(load_dictionary(link_dictionary_folder(progress), progress))

    def rehearse() -> None:
        words = _REHEARSAL.split()
        chart = parser.chart(
            [Token(word, 9 * i, 9 * i + len(word)) for i, word in enumerate(words)]
        )
        chart.parse(checkers=True)
        chart.marginals()

    load_kernels(rehearse, progress)
    return parser
