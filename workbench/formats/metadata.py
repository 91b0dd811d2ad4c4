"""Metadata from whatever a file says about its texts."""

from collections.abc import Iterable, Iterator, Mapping

from workbench.model.text import DocumentEntry, Metadata

SPEAKER, START_TIME, END_TIME = "speaker", "start_time", "end_time"
_LONGEST_LIST = 10
"""A longer one, such as a record's tokens, is annotation and no fact about the text."""


def metadata_of(pairs: Iterable[tuple[object, object]]) -> Metadata:
    """On one line each, without empty values. Those of one name are joined.

    >>> metadata_of([("author", "Ann  Lee"), ("year", 1813), ("note", ""), ("author", "Bo")])
    (('author', 'Ann Lee; Bo'), ('year', '1813'))
    """
    found: dict[str, dict[str, None]] = {}
    for name, value in pairs:
        key, text = (" ".join(str(part).split()) for part in (name, value))
        if key and text and value is not None:
            found.setdefault(key, {})[text] = None
    return tuple((name, "; ".join(values)) for name, values in found.items())


def names_in(documents: Iterable[DocumentEntry]) -> tuple[str, ...]:
    """Those of the documents' fields and their sentences', as they first appear."""
    held = (pairs for d in documents for pairs in (d.metadata, *d.sentence_metadata))
    return tuple(dict.fromkeys(name for pairs in held for name, _ in pairs))


def flattened(record: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    """The values of a JSON or YAML object. An inner object's have names such as `user.name`."""
    for name, value in record.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{name}.")
            continue
        items = value if isinstance(value, list) else [value]
        for item in items if len(items) <= _LONGEST_LIST else ():
            if not isinstance(item, list | dict):
                yield f"{prefix}{name}", str(item).lower() if isinstance(item, bool) else item


def spoken(speaker: str, start: float | None, end: float | None) -> Metadata:
    """Of an utterance, with its times in seconds."""
    times = (None if time is None else round(float(time), 3) for time in (start, end))
    return metadata_of(zip((SPEAKER, START_TIME, END_TIME), (speaker, *times), strict=True))
