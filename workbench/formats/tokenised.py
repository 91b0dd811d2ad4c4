"""Building a document from a corpus that gives tokens, but no running text."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from workbench.formats.tag_sets import universal_tags
from workbench.model.corpus import Imported
from workbench.model.decisions import Decision
from workbench.model.text import Document, Instance, Sentence, Token


@dataclass(slots=True)
class DocumentBuilder:
    """Collects sentences, each on a line of its own."""

    name: str
    sentences: list[Sentence] = field(default_factory=list)
    _decisions: dict[int, tuple[Decision, ...]] = field(default_factory=dict)
    _suggested: dict[int, tuple[Decision, ...]] = field(default_factory=dict)

    def add(
        self,
        words: Sequence[tuple[str, str]],
        id_: str = "",
        instances: tuple[Instance, ...] | None = None,
        tags: Sequence[tuple[Decision, bool]] = (),
        given: Sequence[tuple[str, str]] = (),
    ) -> None:
        """Add tokens, each with the space after it, and tags, each true if it is a person's.

        `given` has each token's lemma and part of speech, with "" for what the file lacks.
        """
        if not words:
            return
        start = at = self.sentences[-1].end + 1 if self.sentences else 0
        tokens = []
        for text, space in words:
            tokens.append(Token(text, at, at + len(text)))
            at += len(text) + len(space)
        line = "".join(text + space for text, space in words)[: tokens[-1].end - start]
        for kept, wanted in ((self._decisions, True), (self._suggested, False)):
            if found := tuple(tag for tag, human in tags if human == wanted):
                kept[len(self.sentences)] = found
        known: tuple[tuple[str, str], ...] = ()
        if any(pos for _, pos in given):
            universal = universal_tags([text for text, _ in words], [pos for _, pos in given])
            known = tuple(zip((lemma for lemma, _ in given), universal, strict=True))
        self.sentences.append(Sentence(line, start, tuple(tokens), id_, instances, known))

    def finish(self) -> Imported:
        text = "".join(f"{sentence.text}\n" for sentence in self.sentences)
        document = Document(self.name, text, tuple(self.sentences))
        return Imported(document, decisions=self._decisions, suggested=self._suggested)
