"""Candidate multiwords with their labels: from SemCor, from STREUSLE, and from our own list."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from workbench.analysis.collocations.features import arcs_around
from workbench.analysis.collocations.matches import MultiwordMatch, find_matches
from workbench.analysis.segmentation import segment
from workbench.lexicon.wordnet import WordNet
from workbench.model.text import Sentence, Token
from workbench.training.corpus_files import corpus_bytes, open_corpus
from workbench.training.multiwords.inference import Tagged
from workbench.training.multiwords.plain_text import PlainText

Labels = dict[MultiwordMatch, bool]
"""Whether each match is meant. One that the corpus does not settle is left out."""


class Review(NamedTuple):
    """A document of STREUSLE. Each sentence has its strong multiwords, and its weak ones."""

    sentences: list[Sentence]
    strong: list[list[tuple[int, ...]]]
    weak: list[list[tuple[int, ...]]]


def semcor_labels(wordnet: WordNet, text: PlainText, tagged: Tagged) -> Labels:
    """But for the matches inside a longer multiword, which that one decides."""
    sentence, tags, output = tagged
    matches = find_matches(wordnet, sentence, tags)
    arcs, labels = arcs_around(output, matches), {}
    gold = [text.tags[token.start] for token in sentence.tokens if token.start in text.tags]
    for match in matches:
        tokens = [sentence.tokens[at] for at in match.tokens]
        own = next((tag for tag in gold if tag.covers(tokens, match.lemma)), None)
        inside = any(tag.start <= tokens[0].start and tokens[-1].end <= tag.end for tag in gold)
        # SemCor overlooks half of the particles that follow an object: `take it out`.
        overlooked = match.parted and arcs[match.tokens[1]].relation == "compound:prt"
        if (text.complete or match.pos == "VERB") and (own or not (inside or overlooked)):
            labels[match] = own is not None and own.pos == match.pos
    return labels


def reviews_in(treebank: Path) -> set[str]:
    """The numbers of the reviews in a part of the English Web Treebank."""
    text = corpus_bytes(treebank).decode()
    return set(re.findall(r"(?m)^# newdoc id = reviews-(\d+)", text))


def _sentence(forms: Sequence[str]) -> Sentence:
    text, tokens = "", []
    for form in forms:
        text += "" if form == "-" or not text or text.endswith("-") else " "
        tokens.append(Token(form, len(text), len(text) + len(form)))
        text += form
    return Sentence(text, 0, tuple(tokens))


def read_streusle(path: Path, wanted: Collection[str]) -> list[Review]:
    """Those reviews, from the `.sst` file of version 3."""
    with open_corpus(path) as file:
        rows = [line.split("\t") for line in file]
    reviews: dict[str, Review] = {}
    for name, _, data in sorted(rows, key=lambda row: int(row[0].split(".")[3])):
        if (number := name.split(".")[2]) in wanted:
            review, found = reviews.setdefault(number, Review([], [], [])), json.loads(data)
            review.sentences.append(_sentence([form for form, _ in found["words"]]))
            for groups, mark in (review.strong, "_"), (review.weak, "~"):
                groups.append([tuple(n - 1 for n in group) for group in found[mark]])
    return [reviews[number] for number in sorted(reviews)]


def streusle_labels(wordnet: WordNet, review: Review, at: int, tags: Sequence[str]) -> Labels:
    """Weak multiwords settle nothing, nor do strong ones that only share words with a match."""
    strong, labels = review.strong[at], {}
    groups = [set(group) for group in (*strong, *review.weak[at])]
    for match in find_matches(wordnet, review.sentences[at], tags):
        if match.tokens in strong or all(len(g.intersection(match.tokens)) < 2 for g in groups):
            labels[match] = match.tokens in strong
    return labels


def read_uses(path: Path) -> Iterator[tuple[Sentence, set[tuple[int, ...]], bool]]:
    """From `multiword-uses.txt`: each sentence, its marked tokens, and whether they are one."""
    for line in path.read_text("utf-8").splitlines():
        if line.startswith(("+", "-")):
            (sentence,) = segment(re.sub(r"[][]", "", line[2:]), "lines")
            marks = enumerate(re.finditer(r"\[.*?\]", line[2:]))
            spans = [range(m.start() - 2 * n, m.end() - 2 * n - 2) for n, m in marks]
            groups = [
                tuple(at for at, token in enumerate(sentence.tokens) if token.start in span)
                for span in spans
            ]
            yield sentence, {*groups, sum(groups, ())}, line[0] == "+"
