"""SubRip and SubStation subtitles, and the spoken words of any cues. A sentence may span cues."""

import html
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from workbench.formats.files import decode_lines
from workbench.formats.metadata import spoken
from workbench.formats.prose.plain_text import Part, from_parts
from workbench.formats.speech.tiers import Utterance
from workbench.model.corpus import Imported
from workbench.model.text import SentenceMode

_STYLING = re.compile(r"</?[A-Za-z\d][^<>]*>|\{\\[^{}]*\}")
_SOUND = re.compile(
    r"(?m)\[[^\[\]]*\]|\((?=[A-Z]{2})[^()a-z]*\)|(?:^|(?<=^-)|(?<=^- ))\([^()]*\)|[♪♫♬]"
)
_TURN = re.compile(r"(?:[-–](?![-\d])|>>+)\s*")
_LABEL = re.compile(r"([A-Z][\w.'’-]*(?: [A-Z\d#][\w.'’-]*){0,3}) ?:(?:\s+|$)")
_PAUSE = 5
"""In seconds. A longer silence ends a sentence."""


def _lines(cue: Utterance) -> list[str]:
    text = _SOUND.sub("", html.unescape(_STYLING.sub("", cue.text)))
    return [words for line in text.split("\n") if (words := " ".join(line.split()))]


def _turns(cues: Sequence[Utterance]) -> Iterator[tuple[Utterance, bool]]:
    """Each line, and whether it starts a turn. `Ann:` is a name only if most cues have one."""
    cleaned = [(cue, lines) for cue in cues if (lines := _lines(cue))]
    named = 2 * sum(1 for _, lines in cleaned if _LABEL.match(lines[0])) > max(len(cleaned), 2)
    speaker, voice, end, waiting = "", "", 0.0, False
    for cue, lines in cleaned:
        paused = (cue.start or 0) - end > _PAUSE
        if cue.speaker != voice or paused:
            speaker, voice, waiting = cue.speaker, cue.speaker, True
        for line in lines:
            if dash := _TURN.match(line):
                speaker, line, waiting = voice, line[dash.end() :], True
            if (label := _LABEL.match(line)) and (named or label[1].isupper()):
                speaker, line, waiting = label[1], line[label.end() :], True
            if line:
                yield Utterance(line, speaker, cue.start, cue.end), waiting
                waiting = False
        end = cue.end or 0


def parts_of(cues: Sequence[Utterance]) -> list[Part]:
    """Without styling, descriptions of sounds, and the dashes and names that mark turns."""
    turns = list(_turns(cues))
    parts = []
    for at, (line, _) in enumerate(turns, 1):
        following, starts_turn = turns[min(at, len(turns) - 1)]
        space = "\n\n" if starts_turn else " " if following.start == line.start else "\n"
        text = line.text + (space if at < len(turns) else "")
        parts.append((text, spoken(line.speaker, line.start, line.end)))
    return parts


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    from pysubs2 import SSAFile

    text = decode_lines(data, name)
    file = SSAFile.from_string(text, "ass" if "[Script Info]" in text else "srt")
    events = sorted(file.get_text_events(), key=lambda event: event.start)
    if not file.events and text.strip():
        raise ValueError("it has no line of times")
    cues = [Utterance(e.plaintext, e.name, e.start / 1000, e.end / 1000) for e in events]
    yield from_parts(name, parts_of(cues), sentences)
