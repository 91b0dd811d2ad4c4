"""Trains the classifier that tells which multiwords are meant, on SemCor as plain text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from workbench.analysis.collocations.classifier import MultiwordModel
from workbench.analysis.collocations.features import (
    arcs_around,
    context_features,
    count_features,
    entry_name,
)
from workbench.analysis.collocations.matches import MultiwordMatch, find_matches
from workbench.data.files import written_whole
from workbench.lexicon.wordnet import WordNet, load_wordnet
from workbench.model.progress import Progress
from workbench.neural.model import Model, load_model
from workbench.training.multiwords.inference import tagged
from workbench.training.multiwords.plain_text import PlainText, plain_text
from workbench.training.semcor import HELD_OUT, read_semcor

_INVERSE_PENALTY = 0.3
_FEWEST_USES = 3
_SMALLEST_WEIGHT = 0.03


class MultiwordExample(NamedTuple):
    """A candidate multiword, its context features, and whether SemCor tags it as one."""

    document: str
    match: MultiwordMatch
    context: list[str]
    joined: bool


def examples(wordnet: WordNet, model: Model, text: PlainText) -> Iterator[MultiwordExample]:
    """The text's matches, but for those inside a longer multiword, which that one decides."""
    for sentence, tags, output in tagged(model, text.sentences):
        matches = find_matches(wordnet, sentence, tags)
        arcs = arcs_around(output, matches)
        gold = [text.tags[token.start] for token in sentence.tokens if token.start in text.tags]
        for match in matches:
            tokens = [sentence.tokens[at] for at in match.tokens]
            own = next((tag for tag in gold if tag.covers(tokens, match.lemma)), None)
            inside = any(tag.start <= tokens[0].start and tokens[-1].end <= tag.end for tag in gold)
            # SemCor overlooks half of the particles that follow an object: `take it out`.
            overlooked = match.parted and arcs[match.tokens[1]].relation == "compound:prt"
            if (text.complete or match.pos == "VERB") and (own or not (inside or overlooked)):
                context = context_features(wordnet, match, sentence.forms, tags, arcs)
                joined = own is not None and own.pos == match.pos
                yield MultiwordExample(text.name, match, context, joined)


def fit(found: Sequence[MultiwordExample]) -> MultiwordModel:
    totals = Counter((entry_name(example.match), example.joined) for example in found)
    own = Counter((e.document, entry_name(e.match), e.joined) for e in found)
    uses = Counter(name for example in found for name in example.context)
    rows = []
    for document, match, context, _ in found:
        # A new text is never in the counts, so an example's own document is left out of them.
        name = entry_name(match)
        counts = [totals[name, joined] - own[document, name, joined] for joined in (True, False)]
        common = (feature for feature in context if uses[feature] >= _FEWEST_USES)
        rows.append(count_features(match, *counts) | dict.fromkeys(common, 1.0))
    columns = DictVectorizer()
    regression = LogisticRegression(C=_INVERSE_PENALTY, fit_intercept=False, max_iter=1000)
    regression.fit(columns.fit_transform(rows), [example.joined for example in found])
    weights = zip(columns.feature_names_, regression.coef_[0].tolist(), strict=True)
    return MultiwordModel(
        {name: round(weight, 2) for name, weight in weights if abs(weight) >= _SMALLEST_WEIGHT},
        {name: count for (name, joined), count in sorted(totals.items()) if joined},
        {name: count for (name, joined), count in sorted(totals.items()) if not joined},
    )


def train_multiwords(semcor: Path, folder: Path, progress: Progress) -> None:
    """Writes `multiwords.json`. The `fast` model supplies the parts of speech and the arcs."""
    wordnet, model = load_wordnet(progress), load_model(progress=progress)
    documents = [document for document in read_semcor(semcor) if document.name not in HELD_OUT]
    found: list[MultiwordExample] = []
    for done, document in enumerate(documents):
        progress("Finding multiwords", done, len(documents))
        found += examples(wordnet, model, plain_text(document))
    folder.mkdir(parents=True, exist_ok=True)
    with written_whole(folder / "multiwords.json") as draft:
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(fit(found)), indent=1) + b"\n")
