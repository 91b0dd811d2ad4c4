"""The sense tag that an export gives each target, and whose it is."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import chain, groupby
from typing import TYPE_CHECKING

from workbench.model.analysis import Target
from workbench.model.corpus import AnalysedDocument, AnalysedSentence
from workbench.model.decisions import Verdict
from workbench.model.inventory import WORDNET_30, InventorySpec
from workbench.model.text import REMEMBERED_WORDS

if TYPE_CHECKING:
    from workbench.lexicon.inventory import Inventory

HUMAN = "human"
BULK = "human-bulk"


@dataclass(frozen=True, slots=True)
class SenseTag:
    """The senses that an export gives a target, with their provenance: a person or a model."""

    target: Target
    keys: tuple[str, ...]
    source: str
    """`HUMAN`, or the tagger's name."""
    verdict: Verdict = "senses"
    p: float | None = None
    annotator: str = ""
    gloss: str = ""
    """Of a sense that the project added."""
    inventory: InventorySpec | None = None

    @property
    def human(self) -> bool:
        return self.source == HUMAN

    @property
    def bulk(self) -> bool:
        return self.target.decision is not None and self.target.decision.bulk

    @property
    def origin(self) -> str:
        """The source, for formats with one field to say it in."""
        return BULK if self.bulk else self.source

    @property
    def whose(self) -> dict[str, str]:
        """As XML attributes, which `corpora.tokenised` reads back. With an added sense's gloss."""
        found = {"annotator": self.annotator, "gloss": self.gloss}
        return {"source": self.origin} | {name: value for name, value in found.items() if value}

    @property
    def written_p(self) -> str:
        return "" if self.p is None else f"{self.p:.4f}"

    @property
    def numbers(self) -> list[int]:
        """Each key's sense number, or 0 where the wordnet lacks it."""
        return [_sense_number(key, self.inventory) for key in self.keys]

    @property
    def short_names(self) -> list[str]:
        """As the window has them: a number in the inventory's list, or a group's name, or `own`."""
        listed = _inventory(self.inventory).keys(self.target.lemma, self.target.pos)

        def name(key: str, in_wordnet: int) -> str:
            number = listed.index(key) + 1 if key in listed else in_wordnet
            return str(number or ("own" if ":own:" in key else key))

        return list(map(name, self.keys, self.numbers))

    @property
    def label(self) -> str:
        """The keys, else a person's verdict, for formats with one field to say it in."""
        return ";".join(self.keys) or (self.verdict if self.human else "")


@cache
def _inventory(inventory: InventorySpec | None) -> "Inventory":
    from workbench.lexicon.inventory import load_inventory

    return load_inventory(inventory)


@lru_cache(REMEMBERED_WORDS)
def _sense_number(key: str, inventory: InventorySpec | None) -> int:
    wordnet = _inventory(inventory).wordnet
    ordinal = wordnet.ordinal(key)
    return 0 if ordinal is None else int(wordnet.sense_numbers[ordinal])


def sense_tags(analysed: AnalysedSentence, confirmed_only: bool = False) -> list[SenseTag]:
    """A tag for each target: the person's, else the likeliest sense, if WordNet has any."""
    annotators = {s.decision.subject: s.annotator for s in analysed.decisions}
    tagger = analysed.analysis.tagger
    tags = []
    for target in analysed.analysis.targets or ():
        if decision := target.decision:
            who = annotators.get(decision.subject, "")
            tags.append(
                SenseTag(target, target.decided_keys, HUMAN, decision.verdict, annotator=who)
            )
        elif not confirmed_only:
            key, p = target.likeliest or ("", None)
            tags.append(SenseTag(target, (key,) if key else (), tagger, p=p))
    if analysed.inventory.base:
        tags = [replace(tag, inventory=analysed.inventory) for tag in tags]
    glosses = {sense.key: sense.gloss for sense in analysed.own_senses}
    if glosses:
        return [
            replace(t, gloss="; ".join(glosses[k] for k in t.keys if k in glosses)) for t in tags
        ]
    return tags


def named_inventory(
    documents: Iterable[AnalysedDocument],
) -> tuple[str, Iterator[AnalysedDocument]]:
    """For a file's header: the name of the first sentence's inventory, and the same documents."""
    rest = iter(documents)
    if (document := next(rest, None)) is None:
        return WORDNET_30, rest
    first = next(document)
    return first.inventory_name, chain([chain([first], document)], rest)


def ungrouped(analysed: AnalysedSentence) -> AnalysedSentence:
    """With the senses that lie beneath its groups."""
    if not analysed.grain:
        return analysed
    fine = tuple(target.fine for target in analysed.analysis.targets or ())
    return replace(analysed, analysis=replace(analysed.analysis, targets=fine))


def by_token(tags: Iterable[SenseTag]) -> dict[int, SenseTag]:
    """Each token of a collocation has its tag."""
    return {token: tag for tag in tags for token in tag.target.tokens}


def tag_id(document: int, analysed: AnalysedSentence, tag: SenseTag) -> str:
    """The id that the input gave a target, else one from its place."""
    return tag.target.id or instance_id(document, analysed.number - 1, tag.target.tokens[0] - 1)


def instance_id(document: int, sentence: int, token: int) -> str:
    """An id for a word that the input gave none: its document, sentence and token, from 0."""
    return f"d{document:03}.s{sentence:03}.t{token:03}"


def by_document(sentences: Iterable[AnalysedSentence]) -> Iterator[AnalysedDocument]:
    """Groups loose sentences, such as a script's list. Two documents may have the same name."""
    count, last = 0, ("", 0)

    def document(analysed: AnalysedSentence) -> int:
        nonlocal count, last
        again = analysed.number <= last[1] and not analysed.analysis.linkage
        count += again or analysed.document != last[0]
        last = analysed.document, analysed.number
        return count

    return (group for _, group in groupby(sentences, document))
