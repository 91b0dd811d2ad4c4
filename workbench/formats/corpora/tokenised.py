"""Building a document from a corpus that gives tokens, but no running text."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from workbench.formats.corpora.tag_sets import universal_tags
from workbench.formats.limits import LONGEST_GIVEN_SENTENCE, check_words
from workbench.formats.sense_tags import BULK, HUMAN
from workbench.model.analysis import OwnSense
from workbench.model.corpus import Imported
from workbench.model.decisions import Decision, SenseDecision, Signed, check_fits
from workbench.model.errors import WorkbenchError
from workbench.model.text import Document, Fields, Instance, Metadata, Sentence, Token

Author = bool | str
"""Of a tag: False for a tagger, and for a person True or their name."""


def author_of(attributes: Mapping[str, str]) -> Author:
    """From the `source` and `annotator` of our exports. Other files' tags are a person's."""
    human = attributes.get("source", HUMAN) in (HUMAN, BULK)
    return human and (attributes.get("annotator") or True)


def glossed(decision: SenseDecision, gloss: str) -> list[OwnSense]:
    """The added senses among its keys, from the glosses that an export joined into one."""
    keys = [key for key in decision.keys if ":own:" in key]
    if not keys or not gloss:
        return []
    parts = gloss.split("; ")
    glosses = parts if len(parts) == len(keys) else [gloss] * len(keys)
    pairs = zip(keys, glosses, strict=True)
    return [OwnSense(key, decision.lemma, decision.pos, text) for key, text in pairs]


@dataclass(slots=True)
class DocumentBuilder:
    """Collects sentences, each on a line of its own."""

    name: str
    fields: Fields = ()
    metadata: Metadata = ()
    sentences: list[Sentence] = field(default_factory=list)
    _texts: list[str] = field(default_factory=list)
    _decisions: dict[int, tuple[Decision, ...]] = field(default_factory=dict)
    _suggested: dict[int, tuple[Decision, ...]] = field(default_factory=dict)
    _annotators: dict[tuple[int, str], str] = field(default_factory=dict)
    _times: dict[tuple[int, str], str] = field(default_factory=dict)
    _own_senses: dict[str, OwnSense] = field(default_factory=dict)

    def add(
        self,
        words: Sequence[tuple[str, str]],
        id_: str = "",
        instances: tuple[Instance, ...] | None = None,
        tags: Sequence[tuple[Decision, Author]] = (),
        given: Sequence[tuple[str, str]] = (),
        token_fields: Sequence[Fields] = (),
        fields: Fields = (),
        recorded: Sequence[Signed] = (),
        metadata: Metadata = (),
    ) -> None:
        """Add tokens, each with the space after it, and their tags.

        `given` has each token's lemma and part of speech, with "" for what the file lacks.
        """
        if not words:
            return
        start = at = self.sentences[-1].end + 1 if self.sentences else 0
        tokens = []
        for (text, space), kept in zip(words, token_fields or [()] * len(words), strict=True):
            tokens.append(Token(text, at, at + len(text), kept))
            at += len(text) + len(space)
        line = "".join(text + space for text, space in words)[: tokens[-1].end - start]
        known: tuple[tuple[str, str], ...] = ()
        if any(pos for _, pos in given):
            universal = universal_tags([text for text, _ in words], [pos for _, pos in given])
            known = tuple(zip((lemma for lemma, _ in given), universal, strict=True))
        sentence = Sentence(line, start, tuple(tokens), id_, instances, known, fields, metadata)
        self.append(sentence, tags, recorded)

    def append(
        self,
        sentence: Sentence,
        tags: Sequence[tuple[Decision, Author]],
        recorded: Sequence[Signed],
    ) -> None:
        """Add a sentence that has its offsets. White space fills the gap before it."""
        index, length = len(self.sentences), len(sentence.tokens)
        if length > LONGEST_GIVEN_SENTENCE:
            raise WorkbenchError(
                f"{self.name}, sentence {index + 1} has over "
                f"{LONGEST_GIVEN_SENTENCE:,} tokens. Split it first."
            )
        self._keep([*((s.decision, s.annotator or True) for s in recorded), *tags], length)
        self._times |= {(index, s.decision.subject): s.time for s in recorded}
        gap = sentence.start - (self.sentences[-1].end if index else 0)
        self._texts.append("\n" * min(gap, 2) + " " * (gap - 2) + sentence.text)
        self.sentences.append(sentence)

    def sense_tag(
        self, instance: Instance, keys: tuple[str, ...], attributes: Mapping[str, str]
    ) -> tuple[Decision, Author]:
        """An instance's tag, with all that the attributes of our XML exports say of it."""
        bulk = attributes.get("source") == BULK
        tag = SenseDecision(
            instance.tokens, instance.lemma, instance.pos, "senses", keys, bulk=bulk
        )
        self.add_senses(glossed(tag, attributes.get("gloss", "")))
        return tag, author_of(attributes)

    def add_senses(self, senses: Iterable[OwnSense], overrule: bool = False) -> None:
        for sense in senses:
            if overrule or sense.key not in self._own_senses:
                self._own_senses[sense.key] = sense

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
        text = "".join(self._texts) + "\n" * bool(self._texts)
        check_words(text, self.name)
        document = Document(self.name, text, tuple(self.sentences), self.fields, self.metadata)
        return Imported(
            document,
            decisions=self._decisions,
            suggested=self._suggested,
            annotators=self._annotators,
            times=self._times,
            own_senses=tuple(self._own_senses.values()),
        )
