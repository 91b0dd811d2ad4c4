"""Parts of speech: the universal tags, and WordNet's four."""

UPOS = (
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM",
    "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X",
)  # fmt: skip
"""Every array over parts of speech has this order."""

WORDNET_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
"""The content words' tags, with WordNet's letter for each."""
POS_OF_LETTER = {letter: pos for pos, letter in WORDNET_POS.items()}
