"""What a TEI header, such as the British National Corpus's, says of a text and its speakers."""

from collections.abc import Callable, Iterator

from lxml import etree

from workbench.formats.metadata import SPEAKER, metadata_of, spoken
from workbench.formats.xml_files import XML_ID, name_of
from workbench.model.text import Metadata

_FIELDS = {
    "title": ("titleStmt/title",),
    "author": ("titleStmt/author", "sourceDesc//author"),
    "date": ("creation/date", "creation", "sourceDesc//date", "publicationStmt/date"),
    "publisher": ("sourceDesc//publisher",),
    "place": ("creation//placeName", "sourceDesc//pubPlace"),
    "language": ("langUsage/language",),
    "keywords": ("keywords//term", "keywords//item"),
    "genre": ("textClass/classCode",),
}
"""The first path that has a value counts. The date of the source comes before that of the file."""
_TRAITS = ("sex", "gender", "age", "ageGroup", "role", "soc", "dialect", "occupation", "education")
_SECONDS = {"ms": 0.001, "s": 1, "min": 60, "h": 3600}


def _value(element: etree._Element) -> str:
    stated = element.get("when") or element.get("value") or element.get("ident")
    return stated or " ".join(element.itertext()).strip() or element.get("date", "")


def _header_fields(header: etree._Element) -> Iterator[tuple[str, str]]:
    for name, paths in _FIELDS.items():
        for path in paths:
            steps = "/".join(step and f"{{*}}{step}" for step in path.split("/"))
            if values := [
                value for found in header.iterfind(f".//{steps}") if (value := _value(found))
            ]:
                yield from ((name, value) for value in (values[:1] if name == "date" else values))
                break


def header_metadata(text: etree._Element) -> Metadata:
    header = text.find("{*}teiHeader")
    return () if header is None else metadata_of(_header_fields(header))


def _traits(person: etree._Element) -> Metadata:
    stated = [*person.items(), *((name_of(child), _value(child)) for child in person)]
    return metadata_of((f"{SPEAKER}_{name}", value) for name, value in stated if name in _TRAITS)


def _times(text: etree._Element) -> dict[str, float]:
    """The seconds of each point of a timeline that is given as an interval since another."""
    times: dict[str, float] = {}
    for point in text.iter("{*}when"):
        unit = _SECONDS.get(point.get("unit") or point.getparent().get("unit", "s"))
        interval, since = point.get("interval", ""), point.get("since", "").lstrip("#")
        if unit and interval.replace(".", "", 1).isdecimal():
            times[point.get(XML_ID, "")] = times.get(since, 0) + unit * float(interval)
        elif point.getprevious() is None:
            times[point.get(XML_ID, "")] = 0
    times.pop("", None)
    return times


def speech_metadata(text: etree._Element) -> Callable[[etree._Element], Metadata]:
    """A function that tells who speaks the words of an element of `text`, and when."""
    headers = (header for corpus in text.iterancestors() for header in corpus[:1])
    people = (p for holder in (*headers, text) for p in holder.iter("{*}person", "{*}personGrp"))
    traits = {person.get(XML_ID) or person.get("id"): _traits(person) for person in people}
    times = _times(text)

    def about(element: etree._Element) -> Metadata:
        for outer in (element, *element.iterancestors()):
            if name_of(outer) in ("note", "stage"):
                break
            is_turn = name_of(outer) in ("u", "sp", "annotationBlock", "post")
            label = outer.find("{*}speaker") if is_turn else None
            if is_turn and (outer.get("who") or label is not None):
                who = outer.get("who", "").replace("#", "") or _value(label).rstrip(".:")
                start, end = (times.get(outer.get(k, "").lstrip("#")) for k in ("start", "end"))
                return spoken(who, start, end) + traits.get(who, ())
        return ()

    return about
