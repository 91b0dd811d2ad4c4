"""UIMA CAS XMI in DKPro Core's types, as INCEpTION reads it, with our own layer for senses."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from workbench.formats.sense_tags import sense_tags
from workbench.formats.xml_files import xml_safe
from workbench.model.corpus import AnalysedDocument, AnalysedSentence

if TYPE_CHECKING:
    from cassis import Cas

_DKPRO = "de.tudarmstadt.ukp.dkpro.core.api."
_SENSE = "webanno.custom.Sense"
_SENSE_FEATURES = ("value", "lemma", "source", "annotator", "p", "tokens", "wordnet", "model")


def types_file(path: Path) -> Path:
    return path.with_name(f"{path.stem}.typesystem.xml")


def _annotate(cas: "Cas", analysed: AnalysedSentence, shift: int, confirmed_only: bool) -> None:
    sentence, analysis = analysed.sentence, analysed.analysis

    def add(kind: str, first: int, last: int, **features: Any) -> Any:
        begin, end = sentence.tokens[first - 1].start, sentence.tokens[last - 1].end
        safe = {k: xml_safe(v) if isinstance(v, str) else v for k, v in features.items() if v}
        made = cas.typesystem.get_type(kind)(begin=begin + shift, end=end + shift, **safe)
        cas.add(made)
        return made

    add(f"{_DKPRO}segmentation.type.Sentence", 1, len(sentence.tokens), id=sentence.id)
    tokens = []
    for n, (lemma, pos) in enumerate(zip(analysis.lemmas, analysis.tags, strict=True), 1):
        tag = add(f"{_DKPRO}lexmorph.type.pos.POS", n, n, PosValue=pos, coarseValue=pos)
        base = add(f"{_DKPRO}segmentation.type.Lemma", n, n, value=lemma)
        tokens.append(add(f"{_DKPRO}segmentation.type.Token", n, n, pos=tag, lemma=base))
    for n, arc in enumerate(analysis.tree or (), 1):
        ends = {"Governor": tokens[(arc.head or n) - 1], "Dependent": tokens[n - 1]}
        kind = f"{_DKPRO}syntax.type.dependency.{'Dependency' if arc.head else 'ROOT'}"
        add(kind, n, n, DependencyType=arc.relation, flavor="basic", **ends)
    for sense in filter(lambda tag: tag.label, sense_tags(analysed, confirmed_only)):
        numbers, whose = sense.target.tokens, (sense.origin, sense.annotator, sense.written_p)
        values = sense.label, sense.target.lemma, *whose, " ".join(map(str, numbers))
        features = zip(
            _SENSE_FEATURES, (*values, analysed.inventory_name, analysis.model), strict=True
        )
        add(_SENSE, numbers[0], numbers[-1], **dict(features))


def write(
    documents: Iterable[AnalysedDocument], out: BinaryIO, confirmed_only: bool, types: BinaryIO
) -> None:
    """A file holds one text, so several documents follow each other, each marked as a `Div`."""
    import cassis

    system = cassis.load_dkpro_core_typesystem()
    layer = system.create_type(_SENSE)
    for name in _SENSE_FEATURES:
        system.create_feature(layer, name, "uima.cas.String")
    cas = cassis.Cas(system)
    texts: list[str] = []
    shift = 0
    for document in documents:
        for analysed in document:
            _annotate(cas, analysed, shift, confirmed_only)
        texts.append(xml_safe(analysed.document_text))
        division = system.get_type(f"{_DKPRO}segmentation.type.Div")
        end = shift + len(texts[-1])
        cas.add(division(begin=shift, end=end, divType="document", id=xml_safe(analysed.document)))
        shift = end + 2
    cas.sofa_string, cas.sofa_mime = "\n\n".join(texts), "text/plain"
    out.write(cas.to_xmi().encode())
    types.write(system.to_xml().encode())
