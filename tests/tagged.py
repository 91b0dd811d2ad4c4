"""Small sense-tagged corpora, written for the taggers' tests."""

from pathlib import Path

from workbench.lexicon.wordnet import load_wordnet

_TAGS = {
    "DET": "the a",
    "PRON": "he she they",
    "ADP": "in on from near with at of",
    "ADJ": "muddy steep fresh loud electric small",
    ".": ".",
}
_VERBS = {
    "caught": "catch", "ate": "eat", "played": "play", "tuned": "tune", "cooked": "cook",
    "saw": "see", "sold": "sell", "grilled": "grill", "robbed": "rob", "climbed": "climb",
}  # fmt: skip

FISH, GUITAR = "bass%1:13:02::", "bass%1:06:02::"
FISHING = (
    "He caught a fresh bass/F in the lake .",
    "She cooked the fresh bass/F with butter .",
    "They caught a small bass/F in the river .",
    "He ate the fresh bass/F with butter .",
    "She caught the bass/F near the lake .",
    "They cooked a bass/F from the river .",
)
PLAYING = (
    "He played the electric bass/G in the band .",
    "She tuned the electric bass/G at the concert .",
    "They played a loud bass/G at the concert .",
    "He tuned the bass/G with the band .",
    "She played the loud bass/G in the band .",
)


def _word(word, id_, keys, labels):
    form, slash, sense = word.partition("/")
    lemma = _VERBS.get(form, form.lower())
    pos = next((tag for tag, words in _TAGS.items() if lemma in words.split()), "NOUN")
    pos = "VERB" if form in _VERBS else pos
    if not slash:
        return f'<wf lemma="{lemma}" pos="{pos}">{form}</wf>'
    if sense:
        key = labels.get(sense) or load_wordnet().keys(lemma, pos)[int(sense) - 1]
        keys.append(f"{id_} {key}\n")
    return f'<instance id="{id_}" lemma="{lemma}" pos="{pos}">{form}</instance>'


def corpus(folder: Path, name, documents, labels=None) -> Path:
    """Raganato's two files. A document is a sentence or several, and `word/2` is an instance of
    sense 2, `bass/F` and `bass/G` of the fish and the guitar, and `bass/` one with no answer."""
    labels, keys, parts = labels or {"F": FISH, "G": GUITAR}, [], []
    for d, sentences in enumerate(documents):
        parts.append(f'<text id="d{d}">')
        for s, text in enumerate([sentences] if isinstance(sentences, str) else sentences):
            words = (_word(w, f"d{d}.s{s}.t{t}", keys, labels) for t, w in enumerate(text.split()))
            parts.append(f'<sentence id="d{d}.s{s}">{"".join(words)}</sentence>')
        parts.append("</text>")
    (folder / f"{name}.gold.key.txt").write_text("".join(keys))
    (folder / f"{name}.data.xml").write_text(f"<corpus>{''.join(parts)}</corpus>")
    return folder / f"{name}.data.xml"
