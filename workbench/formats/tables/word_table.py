"""Reading our own table of a row for each word, with its sentences, tokens and senses."""

from collections.abc import Iterator, Mapping, Sequence
from typing import cast, get_args

from workbench.formats.corpora.tokenised import Author, DocumentBuilder, author_of
from workbench.formats.sense_tags import BULK, HUMAN
from workbench.formats.tables.text_column import TITLE_ROWS, Rows
from workbench.lexicon.sense_keys import pos_of_key
from workbench.model.corpus import Imported
from workbench.model.decisions import Decision, SenseDecision, Verdict
from workbench.model.errors import WorkbenchError

_PLACE = ("document", "sentence", "token")
_Word = Mapping[str, str]


def _names(row: Sequence[str]) -> list[str]:
    return ["_".join(cell.lower().split()) for cell in row]


def export_header(rows: Rows) -> int | None:
    """The header's row, if this is a table that we wrote, of words or of local contexts."""
    for at, names in enumerate(map(_names, rows[:TITLE_ROWS])):
        is_concordance = {"left", "match", "right"}.issubset(names)
        if (
            set(_PLACE).issubset(names)
            and not is_concordance
            and ("word" in names or "relation" in names)
        ):
            column = names.index("sentence")
            first = next((row for row in rows[at + 1 :] if any(row)), ())
            # Other programs' tables of these names hold the sentence itself, and not its number.
            return None if any(map(str.isalpha, "".join(first[column : column + 1]))) else at
    return None


def _number(cell: str) -> int:
    """A spreadsheet may have saved it as `3.0`."""
    return int(cell.removesuffix(".0"))


def sense_in(word: _Word) -> tuple[Decision, Author]:
    label, lemma = word["sense"], word.get("entry") or word["word"].lower()
    tokens = tuple(map(_number, (word.get("entry_tokens") or word["token"]).split()))
    is_verdict = label in get_args(Verdict)
    verdict = cast(Verdict, label) if is_verdict else "senses"
    keys = () if is_verdict else tuple(label.split(";"))
    pos = pos_of_key(label) or word.get("pos") or "NOUN"
    # A person who types a sense into the table gives it no source. Only a model's has a `p`.
    source = word.get("source") or ("model" if word.get("p") else HUMAN)
    tag = SenseDecision(tokens, lemma, pos, verdict, keys, bulk=source == BULK)
    return tag, author_of({**word, "source": source})


def _add_sentence(words: Sequence[_Word], document: DocumentBuilder) -> None:
    starts = [word.get("start") for word in words[1:]]
    spaced = [
        (word["word"], "" if start and start == word.get("end") else " ")
        for word, start in zip(words, [*starts, None], strict=True)
    ]
    # A multiword's tag is on the row of each of its words.
    tags = dict.fromkeys(sense_in(word) for word in words if word.get("sense"))
    document.add(spaced, tags=list(tags))


def _documents(rows: Rows, header: int) -> Iterator[tuple[str, dict[int, dict[int, _Word]]]]:
    """Words by sentence and token, as the rows may have been sorted. Names may repeat."""
    names = _names(rows[header])
    namesakes: dict[str, list[dict[int, dict[int, _Word]]]] = {}
    for row in rows[header + 1 :]:
        cells = [cell.strip() for cell in row] + [""] * len(names)
        if not any(cells) or _names(row) == names:
            continue
        word = dict(zip(names, cells, strict=False))
        sentence, token = _number(word["sentence"]), _number(word["token"])
        documents = namesakes.setdefault(word["document"], [{}])
        if token in documents[-1].get(sentence, ()):
            documents.append({})
        documents[-1].setdefault(sentence, {})[token] = word
    return ((name, each) for name, documents in namesakes.items() for each in documents)


def read_export(rows: Rows, header: int, name: str) -> Iterator[Imported]:
    """The documents of a table of words that we exported. `header` is the index of that row."""
    if "word" not in _names(rows[header]):
        raise WorkbenchError(
            f"{name} is a table of local contexts, which holds no text. Give the table of words."
        )
    try:
        for title, sentences in _documents(rows, header):
            document = DocumentBuilder(title or name)
            for number, words in sorted(sentences.items()):
                for token in range(1, len(words) + 1):
                    if not words.get(token, {}).get("word"):
                        raise WorkbenchError(
                            f"{name} lacks word {token} of sentence {number} of {title}. "
                            "Give the table with all its rows."
                        )
                _add_sentence([words[token] for token in sorted(words)], document)
            yield document.finish()
    except ValueError as error:
        raise WorkbenchError(
            f"{name} has a row with no sentence or token number ({error}). Correct or remove it."
        ) from error
