"""UFSAC, the XML of Vial, Lecouteux and Schwab's (2018) collection of sense-tagged corpora."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from workbench.formats.corpora.tagged_words import TaggedWord, add_words, unescaped
from workbench.formats.corpora.tokenised import DocumentBuilder
from workbench.formats.metadata import metadata_of
from workbench.lexicon.sense_keys import pos_of_key
from workbench.model.corpus import Imported
from workbench.model.tags import canonical_key
from workbench.model.text import Instance, SentenceMode


def _add(sentence: etree._Element, document: DocumentBuilder) -> None:
    """A multiword, such as `looked_up`, gives a token for each of its words."""
    words: list[TaggedWord] = []
    instances, tags = [], []
    for word in sentence.iter("word"):
        form, first = unescaped(word.get("surface_form", "")), len(words) + 1
        forms = form.replace("_", " ").split() or form.split()
        lemma = word.get("lemma", "") if len(forms) == 1 else ""
        words += [TaggedWord(part, word.get("pos", ""), lemma) for part in forms]
        keys = tuple(map(canonical_key, word.get("wn30_key", "").replace(";", " ").split()))
        if keys and forms:
            entry, pos = keys[0].partition("%")[0], pos_of_key(keys[0]) or "NOUN"
            tokens = tuple(range(first, len(words) + 1))
            instance = Instance(word.get("id", ""), tokens, entry, pos)
            instances.append(instance)
            tags.append(document.sense_tag(instance, keys, {}))
    named = tuple(instances) if instances and all(instance.id for instance in instances) else None
    add_words(document, words, sentence.get("id", ""), tags=tags, instances=named)


def read(
    root: etree._Element, path: Path, name: str, sentences: SentenceMode | None
) -> Iterator[Imported]:
    texts = root.findall("document") or [root]
    for number, text in enumerate(texts, 1):
        title = text.get("id") or (name if len(texts) == 1 else f"{name} {number}")
        metadata = metadata_of(pair for pair in text.items() if pair[0] != "id")
        document = DocumentBuilder(title, metadata=metadata)
        for sentence in text.iter("sentence"):
            _add(sentence, document)
        yield document.finish()
