"""The calls of our Python interface that `everything` times. See `warm` for the form."""

import workbench
from tests.benchmarks.everything import features
from tests.benchmarks.everything.warm import read, rows, serve


def everything():
    return lambda text: workbench.analyse(read(text))


def searchable():
    return lambda text: workbench.analyse(read(text), links=False)


def senses():
    return lambda text: workbench.tag(text, text.with_suffix(".out.xml"))


def trees():
    return lambda text: workbench.parse(read(text))


def trees_alone():
    return lambda text: workbench.parse(read(text), links=False)


def linkages():
    return lambda text: workbench.parse(read(text), ranker="cost")


def store():
    def call(text):
        text.with_suffix(".new.wbp").unlink(missing_ok=True)
        with workbench.Project.create(text.with_suffix(".new.wbp")) as project:
            project.add_files([text])

    return call


def export():
    def call(text):
        with workbench.Project(text.with_suffix(".wbp")) as project:
            workbench.export(project, text.with_suffix(".out.conllu"))

    return call


def find():
    return lambda text: list(workbench.find(text.with_suffix(".wbp"), features.COMMON_QUERY))


def count():
    return lambda text: workbench.count(text.with_suffix(".wbp"), features.NOUNS, "lemma")


def sketch():
    return lambda text: workbench.sketch(text.with_suffix(".wbp"), features.COMMON_WORD)


def whats_new():
    return lambda text: workbench.whats_new(text.with_suffix(".wbp"))


def evaluate():
    return lambda text: workbench.evaluate(*[text.with_suffix(".key")] * 2)


def agree():
    return lambda text: workbench.agree(*[text.with_suffix(".key")] * 2)


def wup():
    return lambda text: [workbench.similarity(*p, "wup", pos="NOUN") for p in rows(text, ".pairs")]


def similarity():
    return lambda text: [workbench.similarity(*pair) for pair in rows(text, ".pairs")]


def groups():
    return lambda text: list(map(workbench.group, rows(text, ".groups")))


CALLS = {
    everything: features.EVERYTHING,
    searchable: features.SEARCHABLE,
    senses: features.SENSES,
    trees: features.TREES,
    trees_alone: features.TREES_ALONE,
    linkages: features.LINKAGES,
    store: features.IMPORT,
    export: features.EXPORT,
    find: features.FIND,
    count: features.COUNT,
    sketch: features.SKETCH,
    whats_new: features.WHATS_NEW,
    evaluate: features.EVALUATE,
    agree: features.AGREE,
    wup: features.WUP,
    similarity: features.SIMILARITY,
    groups: features.GROUPS,
}

if __name__ == "__main__":
    serve(CALLS)
