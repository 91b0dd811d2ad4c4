"""Telling that a key file's ids, which count documents and sentences, are not a project's."""

from collections.abc import Sequence
from pathlib import Path

from workbench.api.inputs import read_input
from workbench.evaluation.scoring import Answer
from workbench.formats.corpora.semcor.reading import NAME_CLASSES
from workbench.formats.sense_tags import instance_id
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.errors import WorkbenchError
from workbench.search.mentions import possible_lemmas

_STRAY = 0.05
"""So many tags may be on words that are spelt quite otherwise, as after a correction of a lemma."""


def check_places(project: Path, keys: Path, answers: Sequence[Answer]) -> None:
    """Refuse keys that do not lie on their words, as if a document was left out of a copy."""
    forms: dict[str, str] = {}
    documents = (found.document for found in read_input(project) if found.document.sentences)
    for number, document in enumerate(documents):
        for index, sentence in enumerate(document.sentences):
            if sentence.instances:  # Their own ids stay wherever they go.
                return
            forms |= {instance_id(number, index, at): f for at, f in enumerate(sentence.forms)}
    # A table's id names no word, and SemCor tags `Mary` as `person`.
    named = [a for a in answers if a.keys and "%" in a.keys[0] and a.lemma not in NAME_CLASSES]
    wordnet = load_wordnet()

    def fits(answer: Answer) -> bool:
        lemmas = possible_lemmas(wordnet, forms[answer.id]) if answer.id in forms else ()
        return any(lemma[:2].lower() == answer.lemma[: len(lemma[:2])] for lemma in lemmas)

    stray = [answer for answer in named if not fits(answer)]
    if len(stray) > max(_STRAY * len(named), 1):
        raise WorkbenchError(
            f"{keys.name} names words by their places, and {len(stray)} of its {len(named)} are "
            f"not there in {project.name}, such as “{stray[0].lemma}” at {stray[0].id}. It comes "
            "from other documents or sentence breaks. Give the project that it was exported from."
        )
