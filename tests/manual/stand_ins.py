"""Tiny files for the manual's examples to run on, under the names that they use."""

import docx

import workbench
from tests.editing.making import MONEY, RIVER, decide, sense

STORY = "The heron stood on the bank. She saw the man with a telescope."
_BANKS = {
    "The bank of the river was muddy.": RIVER,
    "The bank of the stream was steep.": RIVER,
    "The bank lent her the money.": MONEY,
    "The bank raised its fees on loans.": MONEY,
}
_LINES = """The line at the shop was long.
We waited in line for tickets. She drew a line on the paper.
He forgot a line of the poem. The telephone line went dead. The firm sells a new line of shoes.
The fish took the line. The railway line runs north. Read the last line of the letter."""
_PAIRS = "coast\tshore\t3.6\ncar\ttruck\t3.1\nheron\tspoon\t0.2\nlake\tpencil\t0.1\n"

_TEXTS = {
    **dict.fromkeys(("story.txt", "notes/monday.txt", "interviews/first.txt"), STORY),
    "notes/tuesday.txt": "Rain fell on the lake.",
    "texts/lines.txt": _LINES,
    "texts/band.txt": "He played the bass and the guitar. The bass player was late.",
    "texts/fish.txt": "We caught a bass in the lake. A bass swam near the shore.",
    "speeches/1905-Smith.txt": f"{STORY} The king has great power over his people.",
    "tweets.txt": "Our mp voted against it. I wrote to my mp. The local mp lost her seat.",
    "speeches.csv": "file,party\n1905-Smith.txt,Whig\n",
    "pairs.tsv": _PAIRS,
    "groups.txt": "crane heron stork\nbass tenor soprano\n",
}
_EXPORTS = ("gold.xml", "treebank.conllu", "test.conllu", "ALL.data.xml")


def write_stand_ins(folder):
    for name, text in _TEXTS.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    novel = docx.Document()
    novel.add_paragraph(STORY)
    novel.save(folder / "novel.docx")
    with workbench.Project.create(folder / "corpus.wbp", "me") as project:
        ids = project.document(project.add_text("banks", " ".join(_BANKS))).sentences
        for sentence, key in zip(ids, _BANKS.values(), strict=True):
            decide(project, sentence, sense(2, key))
        for name in _EXPORTS:
            workbench.export(project, folder / name, confirmed_only=True)
