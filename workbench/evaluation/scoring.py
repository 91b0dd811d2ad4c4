"""Scoring sense tags against a gold standard, by Melamed and Resnik's scheme for Senseval."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain
from operator import attrgetter
from typing import Literal, NamedTuple

from workbench.data.digests import digest
from workbench.formats.corpora.keys import KeyLine
from workbench.formats.corpora.sense_map import SenseMap
from workbench.formats.sense_tags import by_document, instance_id, sense_tags
from workbench.lexicon.grouping import Grouping
from workbench.lexicon.inventory import Inventory
from workbench.lexicon.names import POS_OF_KEY_DIGIT
from workbench.model.corpus import AnalysedSentence, Imported
from workbench.model.decisions import SenseDecision, of_kind
from workbench.model.tags import POS_OF_LETTER
from workbench.model.text import Sentence

Grain = Literal["fine", "coarse", "mixed"]

_KEY = re.compile(r"(.+)%([1-5]):(\d\d):")


class SourceDocument(NamedTuple):
    """What tells a document in another corpus, which may have only some of the same ones."""

    number: int
    name: str
    letters: bytes
    """A hash of its letters and digits."""


@dataclass(frozen=True, slots=True)
class Answer:
    """The sense keys that a system or a gold standard gives one instance."""

    id: str
    keys: tuple[str, ...]
    place: tuple[SourceDocument, int, str] | None = None
    """Its document, the letters and digits before it there, and its first few. This finds the same
    word in a corpus that is tokenised another way. A key file has none."""
    weights: tuple[float, ...] = ()
    """One for each key. Without them the keys weigh the same."""
    lemma: str = ""
    pos: str = ""


@dataclass(frozen=True, slots=True)
class Score:
    """The counts that precision, recall, F1 and coverage are computed from."""

    instances: int
    attempted: int
    credit: float

    @property
    def precision(self) -> float:
        return self.credit / self.attempted if self.attempted else 0.0

    @property
    def recall(self) -> float:
        return self.credit / self.instances if self.instances else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.credit / (self.instances + self.attempted) if self.credit else 0.0

    @property
    def coverage(self) -> float:
        return self.attempted / self.instances if self.instances else 0.0

    def figures(self) -> dict[str, float]:
        names = ("precision", "recall", "f1", "coverage", "instances", "attempted")
        return {name: getattr(self, name) for name in names}


_Tagged = tuple[Sentence, Mapping[tuple[int, ...], tuple[tuple[str, ...], str, str]]]
"""A sentence, and by their tokens its tags: keys, lemma and part of speech."""


def _answers(number: int, name: str, sentences: Iterable[_Tagged]) -> list[Answer]:
    """One document's."""
    found, text, before = [], [], 0
    for index, (sentence, tags) in enumerate(sentences):
        letters = ["".join(filter(str.isalnum, form)) for form in sentence.forms]
        text.append("".join(letters).lower())
        *starts, before = accumulate(map(len, letters), initial=before)
        ids = {instance.tokens: instance.id for instance in sentence.instances or ()}
        for tokens, (keys, lemma, pos) in tags.items():
            first = tokens[0] - 1
            id_ = ids.get(tokens) or instance_id(number, index, first)
            if keys:
                found.append((id_, keys, (starts[first], letters[first][:1].lower()), lemma, pos))
    source = SourceDocument(number, name, digest("".join(text)))
    return [Answer(id_, keys, (source, *at), (), *entry) for id_, keys, at, *entry in found]


def answers_in(corpus: Iterable[Imported], suggested: bool) -> list[Answer]:
    """A tagged corpus's own tags: a person's, and if `suggested` a tagger's too."""

    def sentences(imported: Imported) -> Iterator[_Tagged]:
        for index, sentence in enumerate(imported.document.sentences):
            tags = imported.suggested.get(index, ()) * suggested + imported.decisions.get(index, ())
            yield (
                sentence,
                {t.tokens: (t.keys, t.lemma, t.pos) for t in of_kind(tags, SenseDecision)},
            )

    documents = enumerate(imported for imported in corpus if imported.document.sentences)
    return [a for n, i in documents for a in _answers(n, i.document.name, sentences(i))]


def answers_of(sentences: Iterable[AnalysedSentence]) -> list[Answer]:
    """The tags that an export of these sentences would hold."""

    def tagged(analysed: AnalysedSentence) -> _Tagged:
        tags = [(tag.target, tag.keys) for tag in sense_tags(analysed)]
        return analysed.sentence, {t.tokens: (keys, t.lemma, t.pos) for t, keys in tags}

    found = []
    for number, document in enumerate(by_document(sentences)):
        first = next(document)
        found += _answers(number, first.document, map(tagged, chain([first], document)))
    return found


def answer_on(line: KeyLine) -> Answer:
    """The word is the one that opens a lexical sample's line, or else that of the first key."""
    key = next(filter(None, map(_KEY.match, line.senses)), None)
    lemma, pos = (key[1], POS_OF_KEY_DIGIT[key[2]]) if key else ("", "")
    if sample := re.match(r"(\D+?)(?:[.-]([nvar]))?(?:\.|$)", line.item or line.id * (not key)):
        lemma = sample[1]
        pos = POS_OF_LETTER.get(sample[2], pos)
    return Answer(line.id, line.senses, None, line.weights, lemma, pos)


def first_senses(inventory: Inventory, gold: Sequence[Answer]) -> list[Answer]:
    """The baseline: WordNet's first sense, or of a corpus's own labels the word's commonest."""
    firsts: dict[tuple[str, str], tuple[str, ...]]
    if has_own_labels(gold, inventory):
        labels: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for answer in gold:
            labels[answer.lemma, answer.pos].update(answer.keys)
        firsts = {entry: (counts.most_common(1)[0][0],) for entry, counts in labels.items()}
    else:
        firsts = {(a.lemma, a.pos): inventory.keys(a.lemma, a.pos)[:1] for a in gold}
    return [replace(a, keys=firsts[a.lemma, a.pos], weights=()) for a in gold]


def with_entries(answers: Iterable[Answer], inventory: Inventory) -> list[Answer]:
    """A key file does not say which word a table's id belongs to, and the table does."""

    def known(answer: Answer) -> Answer:
        unsaid = answer.keys and not inventory.keys(answer.lemma, answer.pos)
        sense = inventory.sense(answer.keys[0]) if unsaid else None
        return replace(answer, lemma=sense.lemma, pos=sense.pos) if sense else answer

    return list(map(known, answers))


def has_own_labels(gold: Iterable[Answer], inventory: Inventory) -> bool:
    return not any(_KEY.match(key) or inventory.knows(key) for a in gold for key in a.keys)


def grouped(answers: Iterable[Answer], grouping: Grouping) -> list[Answer]:
    """With each sense's group in its place."""
    return [
        replace(a, keys=tuple(grouping.label(key, a.lemma, a.pos) for key in a.keys))
        for a in answers
    ]


def parents_of(inventory: Inventory, grouping: Grouping, answers: Iterable[Answer]) -> SenseMap:
    """The answers' groups as a hierarchy, for the mixed grain."""
    parents = {}
    for answer in answers:
        entry = answer.lemma, answer.pos
        members = grouping.members(inventory.keys(*entry), *entry)
        for key in answer.keys:
            if (label := grouping.label(key, *entry)) != key:
                parents[key] = label, len(members.get(label, [key]))
    return parents


def _lineage(sense: str, sense_map: SenseMap) -> dict[str, float]:
    """The sense and its ancestors, each with the probability that it means this sense."""
    probs = {sense: 1.0}
    while sense in sense_map and sense_map[sense][0] not in probs:
        parent, children = sense_map[sense]
        probs[parent], sense = probs[sense] / children, parent
    return probs


def _credit(answer: str, right: Sequence[str], grain: Grain, sense_map: SenseMap) -> float:
    if grain == "fine":
        return float(answer in right)
    above = list(_lineage(answer, sense_map))
    lineages = [_lineage(sense, sense_map) for sense in dict.fromkeys(right)]
    if grain == "coarse":
        return float(any(above[-1] in lineage for lineage in lineages))
    if not set(above).isdisjoint(right):
        return 1.0
    return min(1.0, sum(lineage.get(answer, 0.0) for lineage in lineages))


def _counterparts(
    ours: Iterable[SourceDocument], theirs: Iterable[SourceDocument]
) -> dict[SourceDocument, SourceDocument]:
    """By their text, else their names. Only if neither tells any do they go by their order."""
    ours, left = sorted(ours), sorted(theirs)
    found: dict[SourceDocument, SourceDocument] = {}
    for names in ("letters", "name"), ("letters",), ("name",), ("number",):
        if found and names == ("number",):
            break
        mark, free = attrgetter(*names), defaultdict(list)
        for other in left:
            free[mark(other)].append(other)
        found |= {d: free[mark(d)].pop(0) for d in ours if d not in found and free[mark(d)]}
        left = sorted(chain.from_iterable(free.values()))
    return found


def paired(ones: Sequence[Answer], others: Sequence[Answer]) -> list[tuple[Answer, Answer]]:
    """The answers of the same word: by its place where all have one, and else by its id."""
    places = [[answer.place for answer in answers if answer.place] for answers in (ones, others)]
    if sum(map(len, places)) < len(ones) + len(others):
        by_id = {answer.id: answer for answer in others if answer.keys}
        return [(one, by_id[one.id]) for one in ones if one.id in by_id]
    same = _counterparts(*({place[0] for place in side} for side in places))
    theirs: dict[object, Answer] = {answer.place: answer for answer in others if answer.keys}
    sought = ((same.get(document), *within) for document, *within in places[0])
    return [(one, theirs[at]) for one, at in zip(ones, sought, strict=True) if at in theirs]


def score(
    gold: Sequence[Answer],
    predictions: Sequence[Answer],
    grain: Grain = "fine",
    sense_map: SenseMap | None = None,
) -> Score:
    """An instance earns the share of its answers' weight that is on any of the right senses.

    At the coarse grain, senses with the same top ancestor are the same. At the mixed grain, a
    subsense of a right sense is right, and a parent earns the share of its subsenses that are.
    """
    credits = []
    for right, answer in paired(gold, predictions):
        if sum(weights := answer.weights or [1.0] * len(answer.keys)):
            earned = (_credit(key, right.keys, grain, sense_map or {}) for key in answer.keys)
            credits.append(sum(map(float.__mul__, earned, weights)) / sum(weights))
    return Score(len(gold), len(credits), sum(credits))
