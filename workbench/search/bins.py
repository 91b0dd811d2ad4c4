"""A field's values as numbers and dates: their order, bounds on them, and bins."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from email.utils import parsedate_to_datetime
from math import floor
from operator import ge, gt, le, lt

import numpy as np

from workbench.model.errors import WorkbenchError
from workbench.search.index.tables import Mask
from workbench.search.index.values import Value

_YEARS = {"year": 1, "decade": 10, "century": 100}
PERIODS = ("day", "month", *_YEARS)
MOST_BINS = 5_000
_NUMBER = re.compile(r"[-+]?\d{1,20}(\.\d{1,20})?([eE][-+]?\d\d?)?")
_ISO_DATE = re.compile(r"(\d{4})[-/](\d\d?)(?:[-/](\d\d?))?(?:[T ].*)?")


def number_in(value: str) -> Decimal | None:
    return Decimal(value) if _NUMBER.fullmatch(value) else None


def date_in(value: str) -> date | None:
    """Year first, or with the month's name as in mail and tweets. `3/4/2020` is ambiguous."""
    with suppress(ValueError, OverflowError):
        if found := _ISO_DATE.fullmatch(value):
            return date(*(int(part or 1) for part in found.groups()))
        if re.search(r"\b(19|20)\d\d\b", value):
            return parsedate_to_datetime(value if ":" in value else f"{value} 0:00").date()
    return None


def natural_key(value: str) -> tuple[int, object, str]:
    """Numbers, dates, and then text, in which `ch2` comes before `ch10`. No value is last."""
    if (number := number_in(value)) is not None:
        return 0, number, value
    if day := date_in(value):
        return 1, day, value
    return 2 if value else 3, re.sub(r"\d+", lambda n: n[0].zfill(20), value.casefold()), value


def _amount(value: str, unit: str) -> Decimal | int | None:
    """In days, in months, or else the number itself or a date's year."""
    day = date_in(value)
    if unit == "day":
        return day.toordinal() if day else None
    if unit == "month":
        return day.year * 12 + day.month - 1 if day else None
    return day.year if day else number_in(value)


@dataclass(frozen=True, slots=True)
class Bound(Value):
    """The numbers or dates on one side of `pattern`. A date is compared as finely as that is given.

    >>> Bound("1801", order="<=").among(["1801-03-04", "1805", "999", "n.d."]).tolist()
    [True, False, True, False]
    """

    order: str = ">="

    def among(self, strings: Sequence[str]) -> Mask:
        month = re.fullmatch(r"\d+[-/]\d+", self.pattern)
        unit = "month" if month else "day" if date_in(self.pattern) else ""
        holds = {"<": lt, "<=": le, ">": gt, ">=": ge}[self.order]
        limit, amounts = _amount(self.pattern, unit), (_amount(text, unit) for text in strings)
        assert limit is not None
        return np.array([each is not None and holds(each, limit) for each in amounts], bool)


def _label(start: Decimal, width: Decimal, unit: str, whole: bool) -> str:
    if unit == "day":
        return date.fromordinal(int(start)).isoformat()
    if unit == "month":
        return f"{int(start) // 12:04}-{int(start) % 12 + 1:02}"
    if whole and width == 1:
        return f"{start:f}"
    return f"{start:f}{'–' if start >= 0 else ' to '}{start + width - whole:f}"


def binned(values: Sequence[str], unit: str, field: str) -> tuple[list[int], list[str]]:
    """Each value's bin, and all the bins from the first to the last. "" takes what fits none.

    >>> binned(["1789", "1801-03-04", "n.d."], "10", "date")
    ([0, 2, 3], ['1780–1789', '1790–1799', '1800–1809', ''])
    """
    width = Decimal(_YEARS.get(unit, 1)) if unit in PERIODS else number_in(unit)
    if width is None or width <= 0:
        raise WorkbenchError(f"“{unit}” is no size of bin. Use a number, or {', '.join(PERIODS)}.")
    amounts = [_amount(value, unit) for value in values]
    bins = [None if amount is None else floor(amount / width) for amount in amounts]
    if not (filled := [at for at in bins if at is not None]):
        kind = "dates" if unit in ("day", "month") else "numbers or dates"
        raise WorkbenchError(f"{field} holds no {kind} to put in bins. Write dates as 1789-04-30.")
    first, count = min(filled), max(filled) - min(filled) + 1
    if count > MOST_BINS:
        raise WorkbenchError(f"That gives {field} over {MOST_BINS:,} bins. Make them wider.")
    whole = all(amount == int(amount) for amount in (width, *amounts) if amount is not None)
    labels = [_label((first + at) * width, width, unit, whole) for at in range(count)]
    return [count if at is None else at - first for at in bins], labels + [""] * (None in bins)
