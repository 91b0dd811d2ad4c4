"""CHAT, the transcription format of CHILDES and TalkBank (MacWhinney, 2000): its main tiers.

What was said is kept, repetitions and fillers too, in the spelling that the transcriber supplies.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from workbench.formats.files import decode_lines
from workbench.formats.metadata import SPEAKER, metadata_of, spoken
from workbench.formats.prose.plain_text import Part, from_parts
from workbench.model.corpus import Imported
from workbench.model.errors import WorkbenchError
from workbench.model.text import Metadata, SentenceMode

_LINE = re.compile(r"^([@*%])([^:\n]*):?(.*)", re.MULTILINE)
_BULLET = re.compile(r"(?<=[\x15_])(\d{1,12})_(\d{1,12})-?\x15")
_HEADERS = ("Languages", "Date", "Location", "Situation", "Activities", "Types")
_TRAITS = {"age": 3, "sex": 4, "group": 5, "role": 7, "education": 8}
"""Their places in an `@ID` header."""
_CODES = [
    (re.compile(code), words)
    for code, words in (
        (r"\x15[^\x15]*\x15|↫[^↫]*↫", ""),  # Media, and a stutter.
        (r"(?:<[^<>]*>|(?<!\S)\S+) *\[::? ([^\[\]]*)\]", r"\1"),  # `gonna [: going to]`
        (r"\[[^\[\]]*\]|\([\d:.]+\)", " "),  # Comments, scopes and pauses.
        (r"[<>](?<!\+<)", " "),
        (r"(?<!\S)\+[^\s\w]*([.?!])(?!\S)", r"\1"),  # Trailing off, and interruptions.
        (r"(?<!\S)&-", ""),  # A filler.
        (r"(?<!\S)(?:[&+]\S*|0[^\s\d]*|xxx|yyy|www|xx|yy|#+)(?!\S)", ""),  # Not words, or not said.
        (r"@[\w:$*]+|\$\w+", ""),  # Special forms.
        (
            r"(?<=[^\W\d]):+|[()^ˈˌ↑↓≠⌈⌉⌊⌋°∆∇☺⁎⁇§∬▔▁◉∙‹›⇗↗→↘⇘≈≋∞∾Ἡ⤇⤆]",
            "",
        ),  # Prosody, and `(be)cause`.
        (r"(?<=\w)[_+](?=\w)", " "),
        (r"(?<=\w)~(?=['\w])", ""),  # A clitic.
        (r"[„‡]", ","),
        (r"(?<!\s)\s++(?=[.,?!])", ""),
    )
]


def spoken_words(line: str) -> str:
    """A main tier without its codes.

    >>> spoken_words("&-um <I want> [/] I wan(t) doggie@c &=laughs (.) dat [: that] xxx +...")
    'um I want I want doggie that.'
    """
    for code, words in _CODES:
        line = code.sub(words, line)
    return " ".join(line.split()) if any(map(str.isalnum, line)) else ""


def _traits(header: str) -> tuple[str, Metadata]:
    fields = [*header.strip().split("|"), *[""] * 9]
    return fields[2], metadata_of((f"{SPEAKER}_{k}", fields[at]) for k, at in _TRAITS.items())


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    text = decode_lines(data, name)
    lines = _LINE.findall(re.sub(r"\n[\t ]+", " ", text))
    if not lines:
        raise WorkbenchError(f"{name} is not CHAT: no line starts with @ or *. Name it .txt.")
    headers = [(key, value) for mark, key, value in lines if mark == "@"]
    traits = dict(_traits(value) for key, value in headers if key == "ID")
    parts: list[Part] = []
    for speaker, line in ((key, value) for mark, key, value in lines if mark == "*"):
        times = [int(time) / 1000 for bullet in _BULLET.findall(line) for time in bullet]
        about = spoken(speaker, min(times, default=None), max(times, default=None))
        parts.append((f"{spoken_words(line)}\n\n", about + traits.get(speaker, ())))
    metadata = metadata_of((key.lower(), value) for key, value in headers if key in _HEADERS)
    yield from_parts(name, parts, sentences, metadata)
