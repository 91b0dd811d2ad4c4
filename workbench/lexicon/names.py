"""What the symbols and numbers in WordNet's files stand for (wninput(5), lexnames(5))."""

RELATIONS = {
    "@": "hypernym",
    "@i": "instance hypernym",
    "~": "hyponym",
    "~i": "instance hyponym",
    "!": "antonym",
    "&": "similar to",
    "#m": "member holonym",
    "#s": "substance holonym",
    "#p": "part holonym",
    "%m": "member meronym",
    "%s": "substance meronym",
    "%p": "part meronym",
    "=": "attribute",
    "*": "entailment",
    ">": "cause",
    "$": "verb group",
    "^": "also see",
    "+": "derivationally related",
    "\\": "pertainym",
    "<": "participle of",
    ";c": "topic domain",
    "-c": "in topic domain",
    ";r": "region domain",
    "-r": "in region domain",
    ";u": "usage domain",
    "-u": "in usage domain",
}

POS_OF_KEY_DIGIT = {"1": "NOUN", "2": "VERB", "3": "ADJ", "4": "ADV", "5": "ADJ"}

_NOUN_FILES = """Tops act animal artifact attribute body cognition communication event feeling food
    group location motive object person phenomenon plant possession process quantity relation shape
    state substance time"""
_VERB_FILES = """body change cognition communication competition consumption contact creation
    emotion motion perception possession social stative weather"""

LEXICOGRAPHER_FILES = (
    "adj.all",
    "adj.pert",
    "adv.all",
    *(f"noun.{name}" for name in _NOUN_FILES.split()),
    *(f"verb.{name}" for name in _VERB_FILES.split()),
    "adj.ppl",
)

FRAMES = dict(
    enumerate(
        (
            "Something ----s",
            "Somebody ----s",
            "It is ----ing",
            "Something is ----ing PP",
            "Something ----s something Adjective/Noun",
            "Something ----s Adjective/Noun",
            "Somebody ----s Adjective",
            "Somebody ----s something",
            "Somebody ----s somebody",
            "Something ----s somebody",
            "Something ----s something",
            "Something ----s to somebody",
            "Somebody ----s on something",
            "Somebody ----s somebody something",
            "Somebody ----s something to somebody",
            "Somebody ----s something from somebody",
            "Somebody ----s somebody with something",
            "Somebody ----s somebody of something",
            "Somebody ----s something on somebody",
            "Somebody ----s somebody PP",
            "Somebody ----s something PP",
            "Somebody ----s PP",
            "Somebody's (body part) ----s",
            "Somebody ----s somebody to INFINITIVE",
            "Somebody ----s somebody INFINITIVE",
            "Somebody ----s that CLAUSE",
            "Somebody ----s to somebody",
            "Somebody ----s to INFINITIVE",
            "Somebody ----s whether INFINITIVE",
            "Somebody ----s somebody into V-ing something",
            "Somebody ----s something with something",
            "Somebody ----s INFINITIVE",
            "Somebody ----s VERB-ing",
            "It ----s that CLAUSE",
            "Something ----s INFINITIVE",
        ),
        start=1,
    )
)
"""The verb frames, by number."""


def spelling(lemma: str) -> str:
    """A lemma as WordNet would write it."""
    return "_".join(lemma.lower().split())
