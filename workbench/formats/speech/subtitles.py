"""SubRip and SubStation subtitles, and the spoken words of any cues. A sentence may span cues."""

import html
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from workbench.formats.files import decode_lines
from workbench.formats.metadata import spoken
from workbench.formats.prose.plain_text import Part, from_parts
from workbench.formats.speech.tiers import Utterance
from workbench.model.corpus import Imported
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode

_STYLING = re.compile(r"</?[A-Za-z\d][^<>]*>|\{\\[^{}]*\}")
_SOUND = re.compile(
    r"(?m)\[[^\[\]]*\]|\((?=[A-Z]{2})[^()a-z]*\)|(?:^|(?<=^-)|(?<=^- ))\([^()]*\)|[♪♫♬]"
    r"|[(*] ?(?:[a-z]+ ){0,2}(?:laugh|chuckl|giggl|sigh|gasp|cough|groan|grunt|sob|scoff|sniff"
    r"|whisper|applau|music|inaudible|indistinct|crosstalk)[a-z]*(?: [a-z]+){0,2} ?[)*]"
    r"|(?<!\S)#(?!\S)"
)
_TURN = re.compile(r"(?:[-–](?![-\d])|>>+)\s*")
_NEXT_TURN = re.compile(r"(?<=[.!?]) (?=[-–] ?[A-Z])")
_LABEL = re.compile(r"([A-Z][\w.'’-]*(?: [A-Z\d#][\w.'’-]*){0,3}) ?(?:\([^()]*\))?:(?:\s+|$)")
_CARRIED_OVER = re.compile(r"(?:\.\.\.|…) ?")
_TIME = r"(-?)(?:(\d{1,2}):)?(\d{1,2}):(\d{1,2})(?:[,.:](\d{1,3}))?"
_TIMES = re.compile(rf"{_TIME} *-{{1,2}} ?> *{_TIME}(?!\S)")
_LINE_OF_TIMES = re.compile(r"(?m)^[ \t]*(-?\d+:\d[\d:,. ]*-{1,2} ?> *-?\d.*)")
_OVERRIDE = re.compile(r"\{[^}]*+(\}?)")
_DRAWING = re.compile(r"\\p[1-9]")
_PAUSE = 5
"""In seconds. A longer silence ends a sentence."""


def _lines(cue: Utterance) -> list[str]:
    text = _SOUND.sub("", html.unescape(_STYLING.sub("", cue.text)))
    lines = (words for line in text.split("\n") if (words := " ".join(line.split())))
    return [
        turn for line in lines for turn in (_NEXT_TURN.split(line) if _TURN.match(line) else [line])
    ]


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
    for at in range(1, len(turns) + 1):
        (line, _), (following, starts_turn) = turns[at - 1], turns[min(at, len(turns) - 1)]
        if at < len(turns) and not starts_turn and (dots := _CARRIED_OVER.match(following.text)):
            # Dots on both sides of a break say that the sentence goes on.
            line = replace(line, text=line.text.removesuffix(dots[0].strip()).rstrip())
            turns[at] = replace(following, text=following.text[dots.end() :]), False
        space = "\n\n" if starts_turn else " " if following.start == line.start else "\n"
        text = line.text + (space if at < len(turns) else "")
        parts.append((text, spoken(line.speaker, line.start, line.end)))
    return parts


def _in_full(sign: str, hours: str, minutes: str, seconds: str, fraction: str) -> str:
    return "00:00:00.000" if sign else f"{hours:0>2}:{minutes:0>2}:{seconds:0>2}.{fraction:0<3}"


def with_standard_times(text: str, name: str) -> str:
    """Each cue's times in full. The libraries would drop the cue, or take its times for words."""

    def standard(line: re.Match[str]) -> str:
        if not (times := _TIMES.match(line[1])):
            number = text.count("\n", 0, line.start()) + 1
            raise WorkbenchError(
                f"{name}, line {number} is not two times with --> between. Mend it."
            )
        return f"{_in_full(*times.groups('')[:5])} --> {_in_full(*times.groups('')[5:])}"

    return _LINE_OF_TIMES.sub(standard, text)


def _event_text(source: str) -> str:
    """Nothing, of a drawing. pysubs2's `plaintext` and `is_drawing` take quadratic time."""
    if any(tags[1] and _DRAWING.search(tags[0]) for tags in _OVERRIDE.finditer(source)):
        return ""
    text = _OVERRIDE.sub(lambda tags: "" if tags[1] else tags[0], source)
    return re.sub(r"\\[nN]", "\n", text.replace(r"\h", " "))


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    from pysubs2 import SSAFile

    text = with_standard_times(decode_lines(data, name), name)
    text = re.sub(r"\n{3,}", "\n\n", text)  # pysubs2 takes quadratic time over empty lines.
    kind = "ass" if "[Script Info]" in text else "srt"
    with warnings.catch_warnings(action="ignore"):  # Of fields that we do not read.
        file = SSAFile.from_string(text, kind, keep_html_tags=True)
    events = sorted((e for e in file if not e.is_comment), key=lambda event: event.start)
    if not file.events and text.strip():
        raise ValueError("it has no line of times")
    cues = [Utterance(_event_text(e.text), e.name, e.start / 1000, e.end / 1000) for e in events]
    yield from_parts(name, parts_of(cues), sentences)
