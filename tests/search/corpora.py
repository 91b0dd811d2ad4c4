"""Small made-up corpora, indexed with no project and no model."""

from workbench.analysis.jobs import Settings
from workbench.model.analysis import Analysis, Dependency
from workbench.model.linkage import Link, Linkage, Parse
from workbench.model.text import DocumentEntry
from workbench.search.index.attributes import Attributes
from workbench.search.index.corpus import Corpus
from workbench.search.index.rows import RowBuilder
from workbench.search.index.tables import COMPLETE, VOCABULARIES
from workbench.search.index.vocabulary import StringStore


def random_sentence(rng):
    """A list of tokens, each a dictionary of attributes, and the sentence's links."""
    length = rng.randint(1, 8)
    order = rng.sample(range(1, length + 1), length)
    heads = {token: rng.choice(order[:at]) if at else 0 for at, token in enumerate(order)}
    tokens = [
        {
            "word": rng.choice(["a", "b", "c", "A"]),
            "lemma": rng.choice("xy"),
            "upos": rng.choice(["NOUN", "VERB"]),
            "Number": rng.choice(["", "Sing", "Plur"]),
            "head": heads[token],
            "deprel": rng.choice(["obj", "obl", "obl:agent"]) if heads[token] else "root",
        }
        for token in range(1, length + 1)
    ]
    pairs = {tuple(sorted(rng.sample(range(length + 1), 2))) for _ in range(length)}
    return tokens, [Link(*pair, rng.choice(["Os", "Op", "OF", "MVp"])) for pair in sorted(pairs)]


def corpus_of(sentences):
    vocabularies = {name: StringStore() for name in VOCABULARIES}
    builder = RowBuilder(vocabularies, lambda target: target)
    for id_, (tokens, links) in enumerate(sentences, 1):
        analysis = Analysis(
            tuple(t["lemma"] for t in tokens),
            tuple(t["upos"] for t in tokens),
            Parse(1, True, (Linkage(tuple(links), (), (), (), 0, 1),), ()),
            tree=tuple(Dependency(t["head"], t["deprel"], "model") for t in tokens),
            feats=tuple(f"Number={t['Number']}" if t["Number"] else "_" for t in tokens),
        )
        stored = [(t["word"], 2 * at, 2 * at + 1, ()) for at, t in enumerate(tokens)]
        builder.add({"id": id_, "inputs": id_, "key": id_, "level": COMPLETE}, stored, analysis, ())
    ids = tuple(range(1, len(sentences) + 1))
    document = DocumentEntry(1, "made up", "", (), ids, (), (), ())
    return Corpus(builder.tables(), Attributes(vocabularies, Settings()), [document])
