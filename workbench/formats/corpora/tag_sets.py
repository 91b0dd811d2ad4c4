"""The parts of speech that corpora give, as UPOS tags."""

from collections.abc import Sequence

from workbench.model.tags import UPOS

_OTHER_TAGS = {
    "ADJ": "JJ JJR JJS",
    "ADP": "IN RP",
    "ADV": "RB RBR RBS WRB",
    "AUX": "MD MD|VB",
    "CCONJ": "CC CONJ",
    "DET": "DT PDT WDT",
    "INTJ": "UH",
    "NOUN": "NN NNS",
    "NUM": "CD LS",
    "PART": "POS TO PRT",
    "PRON": "EX PRP PRP$ WP WP$ PP PR",
    "PROPN": "NNP NNPS NP NPS",
    "VERB": "VB VBD VBG VBN VBP VBZ",
}
"""The Penn Treebank's, and the first universal tags, which Raganato's files have."""
_UNIVERSAL = {tag: upos for upos in UPOS for tag in [upos, *_OTHER_TAGS.get(upos, "").split()]}
_NO_PENN_TAG = {
    "AUX": "VB",
    "PART": "RP",
    "PRON": "PRP",
    "PUNCT": "SYM",
    "SCONJ": "IN",
    "SYM": "SYM",
    "X": "FW",
}
"""Where the first of `_OTHER_TAGS` would not do."""
_FIRST_UNIVERSAL = {
    "AUX": "VERB",
    "CCONJ": "CONJ",
    "INTJ": "X",
    "PART": "PRT",
    "PROPN": "NOUN",
    "PUNCT": ".",
    "SCONJ": "ADP",
    "SYM": ".",
}
_AUXILIARIES = frozenset(
    "am are be been being is was were 'm 're 's had has have having 've 'd did do does "  # noqa: SIM905
    "ca can could may might must shall should will wo would 'll".split()
)


def universal_tags(forms: Sequence[str], tags: Sequence[str]) -> list[str]:
    """Neither older set tells `has` of `has gone` from a verb, so the next word decides that."""
    found = [
        _UNIVERSAL.get(tag) or ("X" if any(map(str.isalnum, form)) else "PUNCT")
        for form, tag in zip(forms, tags, strict=True)
    ]
    for at, form in enumerate(forms):
        if found[at] == "VERB" and form.lower() in _AUXILIARIES:
            following = [tag for tag in found[at + 1 : at + 4] if tag not in ("ADV", "PRON")]
            found[at] = "AUX" if following[:1] == ["VERB"] else "VERB"
    return found


def is_known_tag(tag: str) -> bool:
    return tag in _UNIVERSAL


def penn_tag(upos: str) -> str:
    """The plainest of the Penn Treebank's tags for a UPOS tag."""
    return _NO_PENN_TAG.get(upos) or _OTHER_TAGS[upos].split()[0]


def first_universal_tag(upos: str) -> str:
    """The tag of Petrov, Das and McDonald's (2012) set."""
    return _FIRST_UNIVERSAL.get(upos, upos)
