"""The real sentences that the parser's benchmarks share: half edited prose, half web text."""

import gzip
import random
import re
import zipfile

from lxml import etree

_NO_SPACE = re.compile(r" (?=[,.;:!?)%]|n't|'(s|re|ve|ll|d|m)\b|'')|(?<=s) (?=')|(?<=[($`]) ")


def real_sentences(semcor, treebank, count, seed=0):
    """From NLTK's `semcor.zip`, and from a gzipped CoNLL-U file."""
    choose = random.Random(seed).sample
    with gzip.open(treebank, "rt", encoding="utf-8") as lines:
        web = [line[9:].strip() for line in lines if line.startswith("# text = ")]
    prose = []
    with zipfile.ZipFile(semcor) as archive:
        for name in choose(sorted(n for n in archive.namelist() if n.endswith(".xml")), 100):
            for sentence in etree.fromstring(archive.read(name)).iter("s"):
                text = _running_text(word.text or "" for word in sentence)
                # These marks stand for formulae and Greek letters that the corpus left out.
                prose += [] if "**" in text or "|" in text else [text]
    # link-parser takes a line that starts with ! for a command, and with % for a comment.
    web, prose = (
        [text for text in texts if text and text[0] not in "!%"] for texts in (web, prose)
    )
    return choose(prose, count // 2) + choose(web, count - count // 2)


def _running_text(words):
    text = _NO_SPACE.sub("", " ".join(words).replace("_", " "))
    return text.replace("``", '"').replace("''", '"').strip()
