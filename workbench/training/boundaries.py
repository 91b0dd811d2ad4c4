"""Trains the sentence boundary classifier, on a treebank's web text and SemCor's edited prose."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import Path

import conllu

from workbench.analysis.boundaries import BOUNDARIES, BoundaryClassifier, BoundaryModel
from workbench.analysis.segmentation import split_by_rules
from workbench.formats.files import decode, read_bytes
from workbench.model.progress import Progress
from workbench.training.corpus_files import open_corpus
from workbench.training.linear import fit_weights, write_model
from workbench.training.multiwords.plain_text import detokenised
from workbench.training.semcor import HELD_OUT, TaggedDocument, read_semcor

Paragraph = list[str]
"""Its sentences' texts."""

_FEWEST_USES = 4
_INVERSE_PENALTY = 1.0
_BOOK_SAMPLE = 100_000


def treebank_paragraphs(trees: Sequence[conllu.TokenList]) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    for tree in trees:
        if not paragraphs or any(key.startswith(("newpar", "newdoc")) for key in tree.metadata):
            paragraphs.append([])
        paragraphs[-1].append(tree.metadata["text"])
    return paragraphs


def semcor_paragraphs(document: TaggedDocument) -> Iterator[Paragraph]:
    """Of five sentences at most. One that has no closing mark, such as a heading, ends one."""
    paragraph: Paragraph = []
    for sentence in document.sentences:
        paragraph.append(detokenised(sentence.forms))
        if len(paragraph) == 5 or not paragraph[-1].rstrip("\"')]").endswith((".", "?", "!")):
            yield paragraph
            paragraph = []
    if paragraph:
        yield paragraph


def word_classes(
    trees: Sequence[conllu.TokenList], prose: Sequence[TaggedDocument]
) -> dict[str, str]:
    tags: dict[str, Counter[str]] = defaultdict(Counter)
    sentences: list[Sequence[str]] = [s.forms for document in prose for s in document.sentences]
    for tree in trees:
        words = [word for word in tree if isinstance(word["id"], int)]
        sentences.append([word["form"] for word in words])
        for word in words:
            tags[word["form"].lower()][word["xpos"] or word["upos"]] += 1
    inner = Counter(form for forms in sentences for form in forms[1:] if form.isalpha())
    classes = defaultdict(list)
    for lower in sorted({form.lower() for form in inner}):
        capitals = inner[lower.title()]
        if (uses := inner[lower] + capitals) >= _FEWEST_USES:
            tag = tags[lower].most_common(1)[0][0] if tags[lower] else ""
            band = sum(capitals / uses > bound for bound in (0.04, 0.3, 0.8))
            classes[f"{tag}{band}"].append(lower)
    return {name: " ".join(words) for name, words in sorted(classes.items())}


def examples(
    classifier: BoundaryClassifier, paragraphs: Sequence[Paragraph]
) -> Iterator[tuple[list[str], bool]]:
    for paragraph in paragraphs:
        starts = set(accumulate(len(text) + 1 for text in paragraph))
        for pieces in split_by_rules(" ".join(paragraph), classifier.classes):
            for token, features in classifier.doubtful(pieces):
                yield features, token.start in starts


def book_paragraphs(text: str, words: Mapping[str, str]) -> list[Paragraph]:
    """A sample, split by the rules. It teaches what to leave alone in older prose."""
    text = text[len(text) // 2 :][:_BOOK_SAMPLE]
    return [
        [" ".join(text[piece[0].start : piece[-1].end].split()) for piece in pieces]
        for pieces in split_by_rules(text, words)
    ]


def train_boundaries(corpora: Sequence[Path], folder: Path, progress: Progress) -> None:
    """Writes `boundaries.json`, from `semcor.zip`, then treebanks and `.txt` books."""
    progress("Reading the corpora", 0, 0)
    prose = [document for document in read_semcor(corpora[0]) if document.name not in HELD_OUT]
    trees: list[conllu.TokenList] = []
    books = [path for path in corpora[1:] if path.suffix == ".txt"]
    for path in (path for path in corpora[1:] if path not in books):
        with open_corpus(path) as file:
            trees += conllu.parse_incr(file, fields=("id", "form", "lemma", "upos", "xpos"))
    classes = word_classes(trees, prose)
    classifier = BoundaryClassifier(BoundaryModel({}, classes))
    paragraphs = treebank_paragraphs(trees)
    paragraphs += [p for document in prose for p in semcor_paragraphs(document)]
    for path in books:
        paragraphs += book_paragraphs(decode(read_bytes(path), path.name), classifier.classes)
    found = list(examples(classifier, paragraphs))
    progress("Fitting", 0, 0)
    rows = [dict.fromkeys(features, 1.0) for features, _ in found]
    weights = fit_weights(rows, [label for _, label in found], _INVERSE_PENALTY)
    write_model(BoundaryModel(weights, classes), folder / BOUNDARIES)
