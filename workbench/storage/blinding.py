"""Stripping a copy of a project of every annotation, for a second annotator."""

from dataclasses import replace

from workbench.storage.database import to_json
from workbench.storage.documents import sentence_row
from workbench.storage.history import Correction
from workbench.storage.project_file import ProjectFile

_SPOKEN = ("speaker", "start_time", "end_time")


def make_blind(file: ProjectFile, settings: dict[str, str]) -> None:
    """Leave the texts, their tokens, ids and targets, and the project's own senses.

    The documents' metadata stays, and of a sentence's only who spoke and when.
    What a corpus had besides goes whole, since any column, attribute or comment may hold an
    answer. So do hashes of it, this user's paths and settings, and the file's free pages.
    """
    with file.transaction():
        for table in ("decision", "authored", "import", "change"):
            file.rows(f"DELETE FROM {table}")
        # These say what the task is, and nothing of its answers.
        file.rows(
            "DELETE FROM setting WHERE name NOT IN ('layers', 'inventory', 'grain', 'subcorpora')"
        )
        file.rows("UPDATE document SET source = '', fields = '[]'")
        file.rows("UPDATE correction SET body = ?", to_json(Correction(0, (), ())))
        # A token's fields are a list of pairs, so they alone open with these characters.
        query = """SELECT id FROM sentence WHERE fields != '[]' OR metadata != '[]'
            OR instr(tokens, ',[["')"""
        for (id_,) in file.rows(query):
            sentence = file.documents.sentence(id_)
            tokens = tuple(replace(token, fields=()) for token in sentence.tokens)
            spoken = tuple(pair for pair in sentence.metadata if pair[0].startswith(_SPOKEN))
            blind = replace(sentence, tokens=tokens, fields=(), metadata=spoken)
            file.documents.update(id_, sentence_row(blind))
        file.for_each("INSERT INTO setting VALUES (?, ?)", settings.items())
    file.rows("VACUUM")
