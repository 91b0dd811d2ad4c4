"""Vertical text, for Sketch Engine and the Corpus Workbench: a token to a line, with tabs.

The columns are word, lemma, UPOS tag, sense and source. `<g/>` joins tokens with no space between.
"""

import re
from collections.abc import Iterable
from typing import TextIO
from xml.sax.saxutils import escape

from workbench.formats.sense_tags import by_token, sense_tags
from workbench.formats.xml_files import xml_safe
from workbench.model.corpus import AnalysedDocument, AnalysedSentence
from workbench.model.text import Metadata


def _value(text: str) -> str:
    return escape(xml_safe(" ".join(text.split()))) or "_"


def _opening(name: str, own: dict[str, str], metadata: Metadata) -> str:
    attributes = dict(own)
    for field, value in metadata:
        key = re.sub(r"\W|^(?=\d)", "_", field)
        attributes[f"meta_{key}" if key in own else key] = value
    quoted = (f' {key}="{_value(v).replace(chr(34), "&quot;")}"' for key, v in attributes.items())
    return f"<{name}{''.join(quoted)}>\n"


def _sentence(analysed: AnalysedSentence, confirmed_only: bool) -> Iterable[str]:
    sentence, analysis = analysed.sentence, analysed.analysis
    tags = by_token(sense_tags(analysed, confirmed_only))
    senses = {n: (tag.label, tag.origin) for n, tag in tags.items() if tag.label}
    yield _opening("s", {"id": sentence.id or str(analysed.number)}, sentence.metadata)
    for at, token in enumerate(sentence.tokens):
        if at and sentence.tokens[at - 1].end == token.start:
            yield "<g/>\n"
        columns = token.text, analysis.lemmas[at], analysis.tags[at], *senses.get(at + 1, ("", ""))
        yield "\t".join(map(_value, columns)) + "\n"
    yield "</s>\n"


def write(documents: Iterable[AnalysedDocument], out: TextIO, confirmed_only: bool) -> None:
    for document in documents:
        for place, analysed in enumerate(document):
            if not place:
                made = {"wordnet": analysed.inventory_name, "model": analysed.analysis.model}
                out.write(
                    _opening("doc", {"id": analysed.document} | made, analysed.document_metadata)
                )
            out.writelines(_sentence(analysed, confirmed_only))
        out.write("</doc>\n")
