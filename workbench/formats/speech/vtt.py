"""WebVTT subtitles, whose voices are speakers."""

import re
from collections.abc import Iterator
from pathlib import Path

import webvtt

from workbench.formats.files import decode_lines
from workbench.formats.prose.plain_text import from_parts
from workbench.formats.speech.subtitles import parts_of, with_standard_times
from workbench.formats.speech.tiers import Utterance
from workbench.model.corpus import Imported
from workbench.model.text import SentenceMode

_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
_WORD_TIME = re.compile(r"<[\d:.]+><c>")
"""Automatic captions have these, and show each line again above the next."""
_TAG = re.compile(r"<rt>[^<]*</rt>|<[^<>]*>")


def _cues(text: str) -> Iterator[Utterance]:
    rolls, shown = bool(_WORD_TIME.search(text)), ""
    if rolls:  # A line of one space holds the place of the line above, and ends no cue.
        text = text.replace("\n \n", "\n")
    for cue in webvtt.from_string(text.lstrip()).captions:
        lines = cue.lines
        if rolls and lines:
            plain = [_TAG.sub("", line).strip() for line in lines]
            lines, shown = lines[plain[0] == shown :], plain[-1]
        start, end = (time.in_milliseconds() / 1000 for time in (cue.start_time, cue.end_time))
        pieces = ["", *_VOICE.split("\n".join(lines))]
        for voice, words in zip(pieces[::2], pieces[1::2], strict=True):
            yield Utterance(_TAG.sub("", words), voice.strip(), start, end)


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    text = with_standard_times(decode_lines(data, name), name)
    yield from_parts(name, parts_of(list(_cues(text))), sentences)
