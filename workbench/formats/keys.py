"""Key files: lines of an instance id and its sense keys."""

from collections.abc import Iterable
from typing import TextIO

from workbench.formats.prose.plain_text import decode
from workbench.formats.sense_tags import by_document, sense_tags, tag_id
from workbench.model.corpus import AnalysedSentence


def read_keys(data: bytes, name: str) -> dict[str, tuple[str, ...]]:
    answers: dict[str, tuple[str, ...]] = {}
    for line in decode(data, name).splitlines():
        if fields := line.split():
            answers[fields[0]] = (*answers.get(fields[0], ()), *fields[1:])
    return answers


def write(sentences: Iterable[AnalysedSentence], out: TextIO, confirmed_only: bool) -> None:
    for number, document in enumerate(by_document(sentences)):
        for analysed in document:
            for tag in sense_tags(analysed, confirmed_only):
                if tag.keys:
                    print(tag_id(number, analysed, tag), *tag.keys, file=out)
