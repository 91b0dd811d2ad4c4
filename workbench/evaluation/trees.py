"""Scores trees and morphology by the measures of the CoNLL 2018 shared task, as `udeval` does."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, takewhile
from typing import Any, NamedTuple

from workbench.analysis.ud_rules import universal
from workbench.formats.corpora.conllu.fields import as_read, one_line
from workbench.formats.reports import Table
from workbench.model.corpus import AnalysedSentence
from workbench.model.errors import WorkbenchError
from workbench.model.features import parse_features
from workbench.model.text import Sentence
from workbench.model.trees import arcs_of

_FUNCTIONAL = frozenset(("aux", "case", "cc", "clf", "cop", "det", "mark"))
_UNIVERSAL_FEATURES = frozenset(
    "Abbr Animacy Aspect Case Definite Degree Evident Foreign Gender Mood NumType "  # noqa: SIM905
    "Number Person Polarity Polite Poss PronType Reflex Tense VerbForm Voice".split()
)
TREE_MEASURES = ("Sentences", "Words", "UAS", "LAS", "CLAS")
"""Those that need no tag or lemma."""

Span = tuple[int, int]


class TreebankWord(NamedTuple):
    """A line of a treebank. In a gold standard, a sentence that lacks a head is not scored."""

    form: str
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"
    head: int | None = None
    relation: str = "_"


def words_as_read(sentence: Sentence) -> list[TreebankWord]:
    """The columns that a sentence had in its CoNLL-U file, whoever filled them."""
    words = []
    for token in sentence.tokens:
        row = defaultdict(lambda: "_", as_read(token))
        tags = row["lemma"], row["upos"], row["xpos"], row["feats"]
        head = int(row["head"]) if row["head"].isdecimal() else None
        words.append(TreebankWord(token.text, *tags, head, row["deprel"]))
    return words


def words_of(analysed: AnalysedSentence) -> list[TreebankWord]:
    found, forms = analysed.analysis, [token.text for token in analysed.sentence.tokens]
    if not (found.tree and found.xpos and found.feats):
        return list(map(TreebankWord, forms))
    heads, relations = zip(*arcs_of(found.tree), strict=True)
    return list(
        map(
            TreebankWord, forms, found.lemmas, found.tags, found.xpos, found.feats, heads, relations
        )
    )


@dataclass(frozen=True, slots=True)
class Counts:
    """How many items each side has, and how many of them match."""

    correct: int
    gold: int
    predicted: int

    @property
    def precision(self) -> float:
        return self.correct / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return self.correct / max(self.gold, 1)

    @property
    def f1(self) -> float:
        return 2 * self.correct / max(self.gold + self.predicted, 1)


@dataclass(frozen=True, slots=True)
class TreeScores:
    """A parser's scores against a treebank, by the names that `udeval` gives its measures."""

    measures: dict[str, Counts]

    def figures(self) -> dict[str, Any]:
        """For JSON: each measure's F1 under its name in lower case, and all else under `trees`."""
        names = "correct", "gold", "predicted", "precision", "recall", "f1"
        full = {m: {n: getattr(found, n) for n in names} for m, found in self.measures.items()}
        return {m.lower(): found.f1 for m, found in self.measures.items()} | {"trees": full}

    def __str__(self) -> str:
        rows = [
            (name, c.gold, c.predicted, c.correct, 100 * c.precision, 100 * c.recall, 100 * c.f1)
            for name, c in self.measures.items()
        ]
        columns = "", "gold", "predicted", "correct", "precision", "recall", "F1"
        return str(Table("trees", "", columns, rows, decimals=2))


class _Placed(NamedTuple):
    """A word among the text's characters, so that two tokenisations can be compared."""

    word: TreebankWord
    head: Span | None
    relation: str
    features: frozenset[tuple[str, str]]
    function_words: list[Span]


def _placed(sentences: Iterable[Sequence[TreebankWord]]) -> tuple[str, list[dict[Span, _Placed]]]:
    """The text with no spaces, and each sentence's words by their spans in it."""
    text, found, at = [], [], 0
    for sentence in sentences:
        forms = [one_line(word.form).replace(" ", "") for word in sentence]
        ends = list(accumulate(map(len, forms), initial=at))
        spans: list[Span] = [(0, 0), *pairwise(ends)]
        words = {}
        for span, word in zip(spans[1:], sentence, strict=True):
            features = (
                f for f in parse_features(word.feats).items() if f[0] in _UNIVERSAL_FEATURES
            )
            head = None if word.head is None or word.head >= len(spans) else spans[word.head]
            words[span] = _Placed(word, head, universal(word.relation), frozenset(features), [])
        for span, placed in words.items():
            if placed.relation in _FUNCTIONAL and placed.head in words:
                words[placed.head].function_words.append(span)
        text += forms
        found.append(words)
        at = ends[-1]
    return "".join(text), found


def _extent(words: dict[Span, _Placed]) -> Span:
    return min(words)[0], max(words)[1]


def score_trees(
    gold: Iterable[Sequence[TreebankWord]], predicted: Iterable[Sequence[TreebankWord]]
) -> TreeScores:
    """Words match where they have the same characters. Subtypes of relations do not count."""
    (text, golds), (other_text, others) = _placed(gold), _placed(predicted)
    if text != other_text:
        at = sum(takewhile(bool, map(str.__eq__, text, other_text)))
        ours, theirs = (side[at : at + 30] for side in (text, other_text))
        raise WorkbenchError(
            f"The two are not of one text: spaces aside, the gold standard has “{ours}” "
            f"where the other has “{theirs}”. Give the same sentences."
        )
    golds = [words for words in golds if all(placed.head for placed in words.values())]
    scored = {at for words in golds for at in range(*_extent(words))}
    right = {span: placed for words in golds for span, placed in words.items()}
    found = {
        span: placed for words in others for span, placed in words.items() if span[0] in scored
    }

    def morphology(words: dict[Span, _Placed], span: Span) -> Hashable:
        return span, words[span].relation, words[span].word.upos, words[span].features

    def counts(
        *keys: Callable[[dict[Span, _Placed], Span], object], content: bool = False
    ) -> Counts:
        ones, twos = (
            [s for s, w in side.items() if not content or w.relation not in (*_FUNCTIONAL, "punct")]
            for side in (right, found)
        )
        same = sum(s in found and all(key(right, s) == key(found, s) for key in keys) for s in ones)
        return Counts(same, len(ones), len(twos))

    upos, xpos, feats, head, relation, lemma, function_words = (
        lambda words, span: words[span].word.upos,
        lambda words, span: words[span].word.xpos,
        lambda words, span: words[span].features,
        lambda words, span: words[span].head,
        lambda words, span: words[span].relation,
        lambda words, span: right[span].word.lemma == "_" or words[span].word.lemma,
        lambda words, span: [morphology(words, child) for child in words[span].function_words],
    )
    extents = [{_extent(words) for words in side} for side in (golds, others)]
    begun = sum(start in scored for start, _ in extents[1])
    return TreeScores(
        {
            "Sentences": Counts(len(extents[0] & extents[1]), len(golds), begun),
            "Words": counts(),
            "UPOS": counts(upos),
            "XPOS": counts(xpos),
            "UFeats": counts(feats),
            "AllTags": counts(upos, xpos, feats),
            "Lemmas": counts(lemma),
            "UAS": counts(head),
            "LAS": counts(head, relation),
            "CLAS": counts(head, relation, content=True),
            "MLAS": counts(head, relation, upos, feats, function_words, content=True),
            "BLEX": counts(head, relation, lemma, content=True),
        }
    )
