"""FrameNet's lexical units as a coarse dictionary, whose sentences are its tagged uses."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from workbench.formats.xml_files import parse_xml
from workbench.model.inventory import DictionarySense
from workbench.training.senses.glosses import TableCase
from workbench.training.senses.uses import TaggedUse, is_kept_for_checking

if TYPE_CHECKING:
    from workbench.neural.model import Model

Word = tuple[tuple[str, str], list[str]]
"""A lemma and part of speech, and the ids of its units, from most sentences to fewest."""
Sentence = tuple[list[str], int]
"""Its forms, and the index of the word among them."""
_CLASSES = {"n": "NOUN", "v": "VERB", "a": "ADJ"}
_USES_PER_WORD = 6
_FITTING_WORDS = 150
_INDEX = "luIndex.xml"


def is_framenet(path: Path) -> bool:
    return (path / _INDEX).is_file()


def ambiguous_words(folder: Path) -> list[Word]:
    """Those with several units that have sentences."""
    found = defaultdict(list)
    for unit in parse_xml((folder / _INDEX).read_bytes(), _INDEX).iter("{*}lu"):
        lemma, _, pos = unit.get("name", "").rpartition(".")
        if lemma.isalpha() and pos in _CLASSES and (count := int(unit.get("numAnnotInstances", 0))):
            found[lemma.lower(), _CLASSES[pos]].append((-count, unit.get("ID", "")))
    return [(e, [id_ for _, id_ in sorted(units)]) for e, units in found.items() if len(units) > 1]


def fitting_words(folder: Path) -> list[Word]:
    words = [word for word in ambiguous_words(folder) if not is_kept_for_checking(word[0][0])]
    random.Random(0).shuffle(words)
    return words[:_FITTING_WORDS]


def _read_unit(folder: Path, id_: str) -> tuple[str, list[Sentence]]:
    path = folder / "lu" / f"lu{id_}.xml"
    root = parse_xml(path.read_bytes(), path.name)
    gloss = re.sub(r"^\s*(COD|FN)\s*:?", "", root.findtext("{*}definition", "")).strip()
    sentences = []
    for sentence in root.iter("{*}sentence"):
        label, text = sentence.find(".//{*}label[@name='Target']"), sentence.findtext("{*}text", "")
        if label is not None and (start := label.get("start")):
            sentences.append((text.split(), len(text[: int(start) + 1].split()) - 1))
    return gloss, sentences


def framenet_cases(folder: Path, words: Iterable[Word], model: "Model") -> Iterator[TableCase]:
    """Some uses of each word, drawn at random. A unit's example is a sentence that was not."""
    for entry, ids in words:
        rng, units = random.Random(ids[0]), [_read_unit(folder, id_) for id_ in ids]
        uses = [(at, sentence) for at, (_, found) in enumerate(units) for sentence in found]
        rng.shuffle(uses)
        drawn, rest = uses[:_USES_PER_WORD], uses[_USES_PER_WORD:]
        texts = [forms for _, (forms, _) in drawn]
        examples = {at: (" ".join(forms),) for at, (forms, _) in rest if forms not in texts}
        senses = tuple(
            DictionarySense(id_, *entry, gloss, examples.get(at, ()))
            for at, (id_, (gloss, _)) in enumerate(zip(ids, units, strict=True))
        )
        for right, (forms, index) in drawn:
            use = TaggedUse(*entry, (ids[right],), model.read([forms])[0].words[index])
            yield TableCase(use, senses, np.arange(len(ids)) == right)
