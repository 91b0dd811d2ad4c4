"""Finding the examples in the manual's pages."""

import re
import shlex
from pathlib import Path
from textwrap import dedent

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

_FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.DOTALL | re.MULTILINE)
_OURS = r"(?:workbench|python3?) "


def blocks(page, language):
    found = _FENCE.findall(page.read_text("utf-8"))
    return [dedent(text) for marked, text in found if marked == language]


def anchors(page):
    """Those of its headings, as GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.*)", _FENCE.sub("", page.read_text("utf-8")))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def _words(line):
    """A checkout's way to start the program is the program."""
    return shlex.split(re.sub(r"^python3 packaging/run\.py", "workbench", line))


def shell_commands(page):
    """The words of each command in the page's `sh` blocks, less comments and variables."""
    text = "\n".join(blocks(page, "sh")).replace("\\\n", " ")
    lines = re.split(r"\n|&&| \| ", re.sub(r"(?m)(^|\s)# .*", "", text))
    return [_words(re.sub(r"^\s*(\w+=\S+ )*", "", line)) for line in lines if line.strip()]


def quoted_commands(page):
    """Those in running text and in tables, which may be only the beginning of one."""
    prose = _FENCE.sub("", page.read_text("utf-8"))
    quoted = (" ".join(text.split()) for text in re.findall(r"`([^`]+)`", prose))
    return [_words(text) for text in quoted if re.match(_OURS, text)]


def unmarked_commands(page):
    return re.findall(rf"(?m)^(?:\w+=\S+ )*{_OURS}.*", "\n".join(blocks(page, "")))
