"""Suggests a project's own senses from their glosses."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from typing import TYPE_CHECKING

from workbench.analysis.jobs import Settings
from workbench.analysis.learning import unpacked_vector, with_unscored_senses
from workbench.analysis.taggers.catalogue import choose
from workbench.editing.suggestions.analyses import ProjectAnalyses
from workbench.execution.analysers import analyser_for
from workbench.model.analysis import OwnSense, Target
from workbench.model.inventory import DictionarySense

if TYPE_CHECKING:
    from workbench.analysis.analyser import Analyser
    from workbench.analysis.senses.scorer import Senses, SenseScorer

_EncodedGlosses = tuple["SenseScorer", "Senses", "Senses"]
"""A scorer that has read an entry's senses: the inventory's, and the project's own."""


@lru_cache(2)
def _scorer(analyser: "Analyser") -> "SenseScorer":
    from workbench.analysis.senses.scorer import SenseScorer, load_sense_heads

    heads = load_sense_heads(choose(analyser.settings.model).encoder)
    return SenseScorer(analyser.inventory, analyser.model, heads)


def _encode_glosses(settings: Settings, own: Sequence[OwnSense]) -> _EncodedGlosses:
    analyser = analyser_for(settings)
    scorer, senses = _scorer(analyser), analyser.inventory.senses(own[0].lemma, own[0].pos)
    added = tuple(DictionarySense(s.key, s.lemma, s.pos, s.gloss, s.examples) for s in own)
    for group in filter(None, (senses, added)):
        scorer.glosses(group)
    return scorer, senses, added


class OwnSenseScorer:
    """Lays own senses over an analysis, by the word vectors in it. Nothing is analysed again."""

    def __init__(self, analyses: ProjectAnalyses) -> None:
        self._analyses = analyses
        self.waits = True
        """If not, glosses are read in a thread, and their senses are unscored until they are."""
        self._thread = ThreadPoolExecutor(1, "glosses")
        self._encodings: dict[tuple[Settings, tuple[OwnSense, ...]], Future[_EncodedGlosses]] = {}
        self._awaited: dict[Future[_EncodedGlosses], str] = {}
        """The encodings that were wanted too soon, with their lemmas."""
        self.late: Counter[str] = Counter()
        """How often each lemma was `newly_read`, for whoever stores what is offered."""

    @property
    def busy(self) -> bool:
        return bool(self._awaited)

    def offer(self, target: Target, own: Sequence[OwnSense]) -> Target:
        """`target` with the senses `own` after the inventory's."""
        if own and target.vector:
            if (key := (self._analyses.settings, tuple(own))) not in self._encodings:
                self._encodings[key] = self._thread.submit(_encode_glosses, *key)
            encoding = self._encodings[key]
            if not (self.waits or encoding.done()):
                self._awaited[encoding] = target.lemma
            elif self.waits or not encoding.exception():
                scorer, senses, added = encoding.result()
                if [sense.key for sense in senses] == [key for key, _ in target.senses]:
                    return scorer.with_added(target, unpacked_vector(target.vector), senses, added)
        return with_unscored_senses(target, [sense.key for sense in own])

    def newly_read(self) -> list[str]:
        """The lemmas that were offered unscored, and can now be scored."""
        lemmas = [
            self._awaited.pop(encoding) for encoding in list(self._awaited) if encoding.done()
        ]
        self.late.update(lemmas)
        return lemmas
