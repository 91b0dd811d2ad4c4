"""Parts of speech: the universal tags, and WordNet's four, which its sense keys name."""

import re

UPOS = (
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM",
    "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X",
)  # fmt: skip
"""Every array over parts of speech has this order."""

WORDNET_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
"""The content words' tags, with WordNet's letter for each."""
POS_OF_LETTER = {letter: pos for pos, letter in WORDNET_POS.items()}
POS_OF_NAME = {
    **dict.fromkeys(("n", "noun", "propn"), "NOUN"),
    **dict.fromkeys(("v", "verb", "aux"), "VERB"),
    **dict.fromkeys(("a", "j", "s", "adj", "adjective"), "ADJ"),
    **dict.fromkeys(("r", "adv", "adverb"), "ADV"),
}
"""By what people write in a table, in lower case."""

_ADJECTIVE_KEY = re.compile(r"(.+%)[35](:\d\d:\d\d:([^:]*):\d*)")


def canonical_key(key: str) -> str:
    """A sense key as WordNet writes it. Any other label stays as it is.

    An adjective is a satellite, of type 5, just where its key names a head word (senseidx(5)).
    UFSAC's corpora write 3 for both types.
    """
    found = _ADJECTIVE_KEY.fullmatch(key)
    return f"{found[1]}{5 if found[3] else 3}{found[2]}" if found else key
