"""Constituent trees in Penn brackets, one to a line."""

from collections.abc import Iterable
from typing import TextIO

from workbench.model.corpus import AnalysedSentence


def write(sentences: Iterable[AnalysedSentence], out: TextIO, confirmed_only: bool) -> None:
    for analysed in sentences:
        print(analysed.analysis.phrases or "(X )", file=out)
