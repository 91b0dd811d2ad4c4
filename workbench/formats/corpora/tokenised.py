"""Building a document from a corpus that gives tokens, but no running text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from workbench.formats.corpora.tag_sets import universal_tags
from workbench.formats.limits import LONGEST_GIVEN_SENTENCE, check_words
from workbench.formats.sense_tags import BULK, HUMAN
from workbench.model.corpus import Imported
from workbench.model.decisions import Decision, check_fits
from workbench.model.errors import WorkbenchError
from workbench.model.text import Document, Fields, Instance, Sentence, Token

Author = bool | str
"""Of a tag: False for a tagger, and for a person True or their name."""


def author_of(attributes: Mapping[str, str]) -> Author:
    """From the `source` and `annotator` of our exports. Other files' tags are a person's."""
    human = attributes.get("source", HUMAN) in (HUMAN, BULK)
    return human and (attributes.get("annotator") or True)


@dataclass(slots=True)
class DocumentBuilder:
    """Collects sentences, each on a line of its own."""

    name: str
    fields: Fields = ()
    sentences: list[Sentence] = field(default_factory=list)
    _decisions: dict[int, tuple[Decision, ...]] = field(default_factory=dict)
    _suggested: dict[int, tuple[Decision, ...]] = field(default_factory=dict)
    _annotators: dict[tuple[int, str], str] = field(default_factory=dict)

    def add(
        self,
        words: Sequence[tuple[str, str]],
        id_: str = "",
        instances: tuple[Instance, ...] | None = None,
        tags: Sequence[tuple[Decision, Author]] = (),
        given: Sequence[tuple[str, str]] = (),
        token_fields: Sequence[Fields] = (),
        fields: Fields = (),
    ) -> None:
        """Add tokens, each with the space after it, and their tags.

        `given` has each token's lemma and part of speech, with "" for what the file lacks.
        """
        if not words:
            return
        if len(words) > LONGEST_GIVEN_SENTENCE:
            raise WorkbenchError(
                f"{self.name}, sentence {len(self.sentences) + 1} has over "
                f"{LONGEST_GIVEN_SENTENCE:,} tokens. Split it first."
            )
        start = at = self.sentences[-1].end + 1 if self.sentences else 0
        tokens = []
        for (text, space), kept in zip(words, token_fields or [()] * len(words), strict=True):
            tokens.append(Token(text, at, at + len(text), kept))
            at += len(text) + len(space)
        line = "".join(text + space for text, space in words)[: tokens[-1].end - start]
        self._keep(tags, len(words))
        known: tuple[tuple[str, str], ...] = ()
        if any(pos for _, pos in given):
            universal = universal_tags([text for text, _ in words], [pos for _, pos in given])
            known = tuple(zip((lemma for lemma, _ in given), universal, strict=True))
        self.sentences.append(Sentence(line, start, tuple(tokens), id_, instances, known, fields))

    def _keep(self, tags: Sequence[tuple[Decision, Author]], length: int) -> None:
        index = len(self.sentences)
        for tag, author in tags:
            try:
                check_fits(tag, length)
            except WorkbenchError as error:
                raise WorkbenchError(f"{self.name}, sentence {index + 1}: {error}") from error
            if author and isinstance(author, str):
                self._annotators[index, tag.subject] = author
        for kept, wanted in ((self._decisions, True), (self._suggested, False)):
            if found := tuple(tag for tag, author in tags if bool(author) == wanted):
                kept[index] = found

    def finish(self) -> Imported:
        text = "".join(f"{sentence.text}\n" for sentence in self.sentences)
        check_words(text, self.name)
        document = Document(self.name, text, tuple(self.sentences), self.fields)
        return Imported(document, "", self._decisions, self._suggested, annotators=self._annotators)
