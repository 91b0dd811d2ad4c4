"""Documents, sentences and tokens. Offsets count code points from the start of the document."""

import unicodedata
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import repeat
from operator import add
from typing import Literal

SentenceMode = Literal["auto", "lines"]

REMEMBERED_WORDS = 1 << 14
"""The size of each cache of what depends on a word alone. Larger ones gain little but memory."""

Fields = tuple[tuple[str, str], ...]
"""Names and values that an imported file had and we do not use, kept for its format's writer."""

Metadata = tuple[tuple[str, str], ...]
"""What is known about a text, such as its `author` or a sentence's `speaker`. No name comes twice,
and no value is empty."""

_TYPOGRAPHIC = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ′´", "'")
    | dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‐‑−", "-")
    | dict.fromkeys("—―", "--")
    | {"–": "-"}
)


@lru_cache(REMEMBERED_WORDS)
def plain_form(text: str) -> str:
    """`text` as analysis sees it: composed, with no ligature, curly quote or invisible mark."""
    if "`" in text and text.strip("`"):  # Typed for an apostrophe: n`t.
        text = text.replace("`", "'")
    if text.isascii():
        return text
    visible = "".join(c for c in text if unicodedata.category(c) != "Cf")
    return unicodedata.normalize("NFKC", visible.translate(_TYPOGRAPHIC)) or text


@dataclass(frozen=True, slots=True, init=False)
class Token:
    """A Universal Dependencies word. Within a sentence tokens are numbered from 1."""

    text: str
    start: int
    end: int
    fields: Fields = ()

    def __init__(self, text: str, start: int, end: int, fields: Fields = ()) -> None:
        # A frozen dataclass's own is much slower, and a corpus has millions of tokens.
        _set_text(self, text)
        _set_start(self, start)
        _set_end(self, end)
        _set_fields(self, fields)

    @property
    def form(self) -> str:
        return plain_form(self.text)


_set_text, _set_start, _set_end, _set_fields = (
    vars(Token)[name].__set__ for name in ("text", "start", "end", "fields")
)


def tokens_at(texts: Sequence[str], starts: Sequence[int]) -> list[Token]:
    """Many tokens at once, in a third of the time that making each would take."""
    tokens = list(map(object.__new__, repeat(Token, len(texts))))
    deque(map(_set_text, tokens, texts), 0)
    deque(map(_set_start, tokens, starts), 0)
    deque(map(_set_end, tokens, map(add, starts, map(len, texts))), 0)
    deque(map(_set_fields, tokens, repeat(())), 0)
    return tokens


@dataclass(frozen=True, slots=True)
class Instance:
    """A target that the input file names, with the lemma and part of speech that it gives."""

    id: str
    tokens: tuple[int, ...]
    lemma: str
    pos: str


@dataclass(frozen=True, slots=True)
class Sentence:
    """A span of a document's text, with its tokens."""

    text: str
    start: int
    tokens: tuple[Token, ...]
    id: str = ""
    """The id that an imported corpus gave it."""
    instances: tuple[Instance, ...] | None = None
    """The only words to tag, or None where finding them is up to us."""
    given: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)
    """Each token's lemma (or "") and UPOS tag, if the input has them. They spare the classic
    taggers the encoder. A project does not store them."""
    fields: Fields = ()
    metadata: Metadata = ()

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def forms(self) -> list[str]:
        return [plain_form(token.text) for token in self.tokens]


@dataclass(frozen=True, slots=True)
class Document:
    """A named text, segmented into sentences."""

    name: str
    text: str
    sentences: tuple[Sentence, ...]
    fields: Fields = ()
    metadata: Metadata = ()


@dataclass(frozen=True, slots=True)
class DocumentEntry:
    """A document without its text. The tuples have an item for each sentence, in order."""

    id: int
    name: str
    source: str
    fields: Fields
    sentences: tuple[int, ...]
    """The sentences' ids."""
    spans: tuple[tuple[int, int], ...]
    lengths: tuple[int, ...]
    digests: tuple[bytes, ...]
    metadata: Metadata = ()
    sentence_metadata: tuple[Metadata, ...] = ()
    """Empty if no sentence has any."""
