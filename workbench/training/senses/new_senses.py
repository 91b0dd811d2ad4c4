"""Senses that WordNet lacks, each with uses in that sense and in the word's old ones."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from workbench.analysis.segmentation import segment
from workbench.model.inventory import DictionarySense
from workbench.training.senses.uses import TaggedUse

if TYPE_CHECKING:
    from workbench.neural.model import Model


class NewSense(NamedTuple):
    """A sense, the uses that have it, and uses of its word that do not."""

    sense: DictionarySense
    modern: list[TaggedUse]
    plain: list[TaggedUse]
    mixed: list[TaggedUse]
    """The plain uses again, each read in one passage with a modern one."""


def _marked(text: str) -> tuple[list[str], int]:
    before, form, after = re.split(r"[][]", text)
    left, right = ([f for s in segment(part) for f in s.forms] for part in (before, after))
    return [*left, form, *right], len(left)


def read_new_senses(path: Path, model: "Model", half: str | None = None) -> Iterator[NewSense]:
    """From a file like `resources/senses/fitting-uses.toml`, where brackets mark the word."""

    def use(lemma: str, pos: str, *texts: str) -> TaggedUse:
        """The one in the last sentence."""
        passage, places = zip(*map(_marked, texts), strict=True)
        return TaggedUse(lemma, pos, (), model.read(passage)[-1].words[places[-1]])

    for word in tomllib.loads(path.read_text("utf-8"))["word"]:
        if word.get("half") == half:
            entry = word["lemma"], word["pos"]
            modern, plain = ([use(*entry, text) for text in word[k]] for k in ("modern", "plain"))
            sense = DictionarySense("new", *entry, word["gloss"], tuple(word["examples"]))
            pairs = zip(word["modern"], word["plain"], strict=False)
            yield NewSense(sense, modern, plain, [use(*entry, *pair) for pair in pairs])
