"""The parsers that `peer_parsers` compares, perhaps in another interpreter, as `warm`'s makers.

A text is JSON: documents of sentences, each with its text and its words' spans. Each call writes
beside it every word's UPOS, XPOS, head and relation.
"""

import json
import time
from itertools import pairwise

from tests.benchmarks.everything.warm import read, serve

BATCH_SENTENCES = 32


def _write(text, words, published=None):
    result = {"words": words, "published": published}
    text.with_suffix(".out").write_text(json.dumps(result), "utf-8")


def _ours(model):
    from workbench.analysis.analyser import Analyser
    from workbench.analysis.jobs import Job, Settings, Wants
    from workbench.model.text import Sentence, Token
    from workbench.neural.passages import passages

    analyser = Analyser(Settings(model, links=False))

    def analyses(document):
        sentences = tuple(
            Sentence(text, 0, tuple(Token(text[start:end], start, end) for start, end in spans))
            for text, spans in document
        )
        for passage in passages([len(sentence.tokens) for sentence in sentences]):
            undecided = dict.fromkeys(range(len(passage)), ())
            job = Job(sentences[passage.start : passage.stop], undecided, Wants(tree=True))
            yield from (analysis for (analysis,) in analyser.analyse(job))

    def call(text):
        words = [
            (upos, xpos, arc.head, arc.relation)
            for document in json.loads(read(text))
            for analysis in analyses(document)
            for upos, xpos, arc in zip(analysis.tags, analysis.xpos, analysis.tree, strict=True)
        ]
        _write(text, words)

    return call


def _spacy(model):
    """Its arcs follow ClearNLP and not UD, so it gives its published scores in their place."""
    import spacy
    from spacy.tokens import Doc

    nlp = spacy.load(model, exclude=["ner"])
    published = [nlp.meta["performance"][score] for score in ("dep_uas", "dep_las")]

    def one_sentence(text, spans):
        spaces = [end < start for (_, end), (start, _) in pairwise(spans)] + [False]
        starts = [True] + [False] * (len(spans) - 1)
        return Doc(nlp.vocab, [text[start:end] for start, end in spans], spaces, sent_starts=starts)

    def call(text):
        docs = [one_sentence(*s) for document in json.loads(read(text)) for s in document]
        # Docs are annotated in place. Sorting spares the transformer most of its padding.
        list(nlp.pipe(sorted(docs, key=len), batch_size=BATCH_SENTENCES))
        _write(text, [(word.pos_, word.tag_) for doc in docs for word in doc], published)

    return call


def fast():
    return _ours("fast")


def best():
    return _ours("best")


def spacy_small():
    return _spacy("en_core_web_sm")


def spacy_transformer():
    return _spacy("en_core_web_trf")


OURS = {fast: "`fast`", best: "`best`"}
PEERS = {spacy_small: "spaCy `en_core_web_sm`", spacy_transformer: "spaCy `en_core_web_trf`"}

if __name__ == "__main__":
    serve(OURS | PEERS, time.process_time)
