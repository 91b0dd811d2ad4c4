"""The metadata of an indexed corpus's sentences and documents."""

import numpy as np

from workbench.model.errors import WorkbenchError
from workbench.search.index.corpus import Corpus, recode
from workbench.search.index.tables import Mask, Numbers
from workbench.search.query.conditions import evaluate
from workbench.search.query.syntax import Condition, Test


def field_names(corpus: Corpus) -> list[str]:
    return ["document"]


def field_codes(corpus: Corpus, name: str) -> tuple[Numbers, list[str]]:
    """A code for each sentence, and the distinct values that they stand for. "" is no value."""
    if name not in field_names(corpus):
        raise WorkbenchError(f"There is no field {name}. Use {', '.join(field_names(corpus))}.")
    return recode(corpus.sentence_documents, [document.name for document in corpus.documents])


def sentences_where(corpus: Corpus, condition: Condition) -> Mask:
    def holds(test: Test) -> Mask:
        codes, values = field_codes(corpus, test.attribute)
        return np.asarray(test.value.among(values)[codes])

    return evaluate(condition, holds, len(corpus.ids))
