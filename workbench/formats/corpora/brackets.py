"""Constituent trees in Penn brackets, one to a line."""

from collections.abc import Iterable
from itertools import chain
from typing import TextIO

from workbench.model.corpus import AnalysedDocument


def write(documents: Iterable[AnalysedDocument], out: TextIO, confirmed_only: bool) -> None:
    for analysed in chain.from_iterable(documents):
        print(analysed.analysis.phrases or "(X )", file=out)
