"""The sense tag that an export gives each target, and whose it is."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, groupby

from workbench.model.analysis import Target
from workbench.model.corpus import AnalysedSentence
from workbench.model.decisions import Verdict

HUMAN = "human"
WORDNET = "3.0"


@dataclass(frozen=True, slots=True)
class SenseTag:
    target: Target
    keys: tuple[str, ...]
    source: str
    """`HUMAN`, or the tagger's name."""
    verdict: Verdict = "senses"
    p: float | None = None
    annotator: str = ""

    @property
    def human(self) -> bool:
        return self.source == HUMAN


def sense_tags(analysed: AnalysedSentence, confirmed_only: bool = False) -> list[SenseTag]:
    """A tag for each target: the person's, else the likeliest sense, if WordNet has any."""
    annotators = {s.decision.subject: s.annotator for s in analysed.decisions}
    tagger = analysed.analysis.tagger
    tags = []
    for target in analysed.analysis.targets or ():
        if decision := target.decision:
            who = annotators.get(decision.subject, "")
            tags.append(SenseTag(target, decision.keys, HUMAN, decision.verdict, annotator=who))
        elif not confirmed_only:
            key, p = target.likeliest or ("", None)
            tags.append(SenseTag(target, (key,) if key else (), tagger, p=p))
    return tags


def instance_id(document: int, sentence: int, token: int) -> str:
    """An id for a word that the input gave none: its document, sentence and token, from 0."""
    return f"d{document:03}.s{sentence:03}.t{token:03}"


def by_document(sentences: Iterable[AnalysedSentence]) -> Iterator[Iterator[AnalysedSentence]]:
    """The sentences of each document in turn. Two documents may have the same name."""
    starts = count()
    current = 0

    def document(analysed: AnalysedSentence) -> int:
        nonlocal current
        if analysed.number == 1 and not analysed.analysis.linkage:
            current = next(starts)
        return current

    return (group for _, group in groupby(sentences, document))
