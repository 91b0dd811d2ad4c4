"""ELAN's annotation format, EAF."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from workbench.formats.speech.tiers import Tier, Utterance, from_tiers
from workbench.model.corpus import Imported
from workbench.model.text import SentenceMode


def read(
    root: etree._Element, path: Path, name: str, sentences: SentenceMode | None
) -> Iterator[Imported]:
    """A tier with a controlled vocabulary holds codes."""
    seconds = {
        slot.get("TIME_SLOT_ID"): int(value) / 1000
        for slot in root.iter("TIME_SLOT")
        if (value := slot.get("TIME_VALUE", "")).isdecimal()
    }
    types = root.iterfind("LINGUISTIC_TYPE[@CONTROLLED_VOCABULARY_REF]")
    coded = {kind.get("LINGUISTIC_TYPE_ID") for kind in types}
    by_id = {found.get("ANNOTATION_ID"): found for found in root.iterfind("TIER/ANNOTATION/*")}

    def utterance(annotation: etree._Element) -> Utterance:
        aligned = annotation
        for _ in range(8):  # Tiers are never deeper, and a faulty file's may form a ring.
            aligned = by_id.get(aligned.get("ANNOTATION_REF", ""), aligned)
        start, end = (seconds.get(aligned.get(f"TIME_SLOT_REF{n}")) for n in (1, 2))
        return Utterance(annotation.findtext("ANNOTATION_VALUE", ""), "", start, end)

    tiers = [
        Tier(
            tier.get("TIER_ID", ""),
            list(map(utterance, tier.iterfind("ANNOTATION/*"))),
            tier.get("PARTICIPANT", ""),
            "codes" if (kind := tier.get("LINGUISTIC_TYPE_REF", "")) in coded else kind,
            tier.get("PARENT_REF", ""),
        )
        for tier in root.iter("TIER")
    ]
    yield from_tiers(name, tiers, sentences)
