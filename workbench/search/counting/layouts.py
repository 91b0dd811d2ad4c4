"""Laying a count out for a person: as a frequency list, a cross-table or a plot."""

import re
from functools import partial

import numpy as np

from workbench.formats.charts.chart import INKS, ChartSpec, Series
from workbench.search.counting.counts import MEASURES, Count
from workbench.search.counting.frequencies import Factor
from workbench.search.counting.results import (
    NO_VALUE,
    CountPlot,
    Grid,
    GridColumn,
    Lines,
    figure,
    number_column,
    plain_name,
)
from workbench.search.index.tables import Column, Numbers

MOST_BARS = 20
_FEW_ESTIMATES, _FEW_COLUMNS, _MOST_COLUMNS = 4, 6, 12
_MOST_GROUPS = 30
_NAMES_ACROSS = 60
"""Characters that fit side by side under columns."""
_FORMS = {"count": ",.0f", "per-million": ",.1f", "share": ".1f", "estimate": ".1f"}
_TIME = re.compile(r"(?i)year|date|decade|century|period|month|day|time|week")


def _measured(count: Count, title: str, measure: str, items: Column, groups: Column) -> GridColumn:
    values = count.values(measure, items, groups)
    column = number_column(
        title, values, _FORMS[measure], lambda row: count.lines(items[row], groups[row])
    )
    if measure != "estimate":
        return column
    low, high = count.interval(items, groups)

    def text(row: int) -> str:
        if np.isnan(values[row]) or high[row] - low[row] < 1e-9:  # Unsampled, or all checked.
            return column.text(row)
        return f"{figure(values[row], '.1f')} ({low[row]:.1f}–{high[row]:.1f})"

    return GridColumn(title, text, column.order, column.lines)


def _listed(count: Count) -> Grid:
    table = count.table
    cells = items, groups = table.cells(count.zeros)

    def lines(row: int) -> Lines:
        return count.lines(items[row], groups[row])

    columns = count.label_columns(table.fields, groups)
    columns += count.label_columns(table.attributes, items)
    titles = {"count": "Count", "per-million": "Per million", "share": "Share %"}
    for measure, title in (titles | {"estimate": "Estimate % (95% CI)"}).items():
        if measure in count.measures:
            columns.append(_measured(count, title, measure, *cells))
    if any(factor.name == "sense" for factor in table.attributes):
        columns.append(number_column("Checked", table.checked(*cells), ",", lines))
    columns.append(number_column("Documents", table.documents(*cells), ",", lines))
    columns.append(number_column("DP", table.dp(*cells), ".2f", lines))
    key = "DP is Gries's deviation of proportions over documents: 0 is even, and 1 is clumped."
    return Grid(count.title, columns, len(items), [*count.notes, key])


def _crossed(count: Count) -> Grid:
    """Groups go down if the items fit across, unless those are many and the groups fewer."""
    table, measure = count.table, count.measure
    items, groups, key = table.ranking, np.arange(len(table.tokens)), []
    few = _FEW_ESTIMATES if measure == "estimate" else _FEW_COLUMNS
    if len(items) <= min(max(few, len(groups)), _MOST_COLUMNS):
        columns, length = count.label_columns(table.fields, groups), len(groups)
        totals = partial(count.lines, None)
        columns.append(number_column("All uses", table.group_totals, ",", totals))
        if measure == "estimate" and count.estimates:
            columns.append(number_column("Sampled", count.estimates.sampled, ",", totals))
        for item in items.tolist():
            name = count.described(table.attributes, item)
            columns.append(_measured(count, name, measure, np.full(length, item), groups))
            glossed = count.described(table.attributes, item, 70)
            key += [glossed] * (glossed != name)
    else:
        columns, length = count.label_columns(table.attributes, items), len(items)
        for group in groups.tolist():
            name = count.described(table.fields, group)
            columns.append(_measured(count, name, measure, items, np.full(length, group)))
        columns.append(
            number_column(
                "All uses", table.item_totals[items], ",", lambda row: count.lines(items[row], None)
            )
        )
    notes = ["; ".join(key) + "."] * bool(key)
    return Grid(f"{count.title}: {MEASURES[measure].lower()}", columns, length, notes + count.notes)


def can_cross(count: Count) -> bool:
    table = count.table
    narrow = min(len(table.item_totals), len(table.tokens)) <= _MOST_COLUMNS
    return bool(table.attributes and table.fields and len(table.matches) and narrow)


def grid(count: Count, crossed: bool = True) -> Grid:
    return _crossed(count) if crossed and can_cross(count) else _listed(count)


def _timeline(factor: Factor) -> tuple[Numbers, Column] | None:
    """If the field is one of time or of numbers: the codes of its values, and their places."""
    codes = [code for code, value in enumerate(factor.values) if value]
    starts = [re.match(r"-?\d+(\.\d+)?", factor.values[code]) for code in codes]
    years = [float(start[0]) for start in starts if start]
    is_time = _TIME.search(factor.name) or ":" in factor.name or min(years, default=0) >= 1000
    if len(codes) < 3 or len(years) < len(codes) or factor.name == "document" or not is_time:
        return None
    if len(set(years)) == len(years):
        order = np.argsort(years)
        return np.array(codes)[order], np.array(years)[order]
    return np.array(codes), np.arange(len(codes), dtype=float)


def _series(count: Count, name: str, items: Column, groups: Column) -> Series:
    """A group of -1 has no text."""

    def known(values: Column) -> Column:
        return np.where(groups >= 0, values, np.nan)

    cells = items, groups.clip(0)
    low, high = count.interval(*cells) if count.measure == "estimate" else (None, None)
    interval = None if low is None or high is None else (known(low), known(high))
    return Series(name, known(count.values(count.measure, *cells)), interval)


def _only(shown: int, total: int, what: str) -> list[str]:
    return [f"Only the {shown} commonest of {total:,} {what} are drawn."] * (shown < total)


def _ranking(count: Count) -> CountPlot:
    table = count.table
    items = table.ranking[:MOST_BARS]
    names = [count.described(table.attributes, item, 34) or "All" for item in items.tolist()]
    chart = ChartSpec(
        "bars",
        count.title,
        "",
        MEASURES[count.measure],
        names,
        np.arange(len(items), dtype=float),
        [_series(count, "", items, np.zeros_like(items))],
        notes=count.notes + _only(len(items), len(table.ranking), "values"),
    )
    return CountPlot(chart, lambda _, category: count.lines(items[category], None))


def plot(count: Count) -> CountPlot:
    """A series is an item, or with no attribute a value of the second field."""
    table, notes = count.table, count.notes
    if not table.fields:
        return _ranking(count)
    split = table.fields[1] if len(table.fields) == 2 and not table.attributes else None
    along = table.fields[:1] if split else table.fields
    keys = along[0].codes if len(along) == 1 else np.arange(len(table.tokens))
    totals = np.bincount(keys, table.group_totals, len(along[0].values))
    has_text = np.bincount(keys, minlength=len(totals)) > 0
    if timeline := _timeline(along[0]) if len(along) == 1 else None:
        categories, places = timeline
        if len(texts := np.flatnonzero(has_text[categories])):  # A subcorpus may span less.
            categories, places = (k[texts[0] : texts[-1] + 1] for k in timeline)
        if undated := int(totals.sum() - totals[categories].sum()):
            notes.append(f"{undated:,} matches have no {along[0].name}, and are not drawn.")
    else:
        every = np.unique(keys)
        categories = np.sort(every[np.argsort(-totals[every], kind="stable")[:_MOST_GROUPS]])
        places = np.arange(len(categories), dtype=float)
        notes += _only(len(categories), len(every), "groups")
    if len(along) == 1:
        names = [along[0].values[code] or NO_VALUE for code in categories.tolist()]
    else:
        names = [count.described(along, group) for group in categories.tolist()]

    def groups_among(wanted: Column) -> Column:
        groups = np.full(len(totals), -1)
        groups[keys[wanted]] = wanted
        return np.asarray(groups[categories])

    if split:
        ranked = np.argsort(-np.bincount(split.codes, table.group_totals), kind="stable")
        rows = [
            (split.values[code] or NO_VALUE, 0, groups_among(np.flatnonzero(split.codes == code)))
            for code in ranked[np.isin(ranked, split.codes)][: len(INKS)].tolist()
        ]
        notes += _only(len(rows), len(np.unique(split.codes)), "values")
    else:
        groups = groups_among(np.arange(len(keys)))
        shown = table.ranking[: len(INKS)].tolist()
        rows = [(count.described(table.attributes, item, 60), item, groups) for item in shown]
        notes += _only(len(rows), len(table.ranking), "values")
    if count.estimates and count.measure == "estimate":
        unsampled = np.isnan(count.estimates.share[0]) & (table.group_totals > 0)
        notes += ["A group with no checked line has no estimate."] * bool(unsampled.any())
        whole = (count.estimates.sampled == table.group_totals) & (table.group_totals > 0)
        notes += ["A group whose lines are all checked needs no interval."] * bool(whole.any())
    fit = max(map(len, names), default=0) * len(names) <= _NAMES_ACROSS
    chart = ChartSpec(
        "lines" if timeline else "columns" if fit else "bars",
        count.title,
        " · ".join(plain_name(factor.name) for factor in along),
        MEASURES[count.measure],
        names,
        places,
        [_series(count, name, np.full(len(places), item), at) for name, item, at in rows],
        np.flatnonzero(has_text[categories] & (totals[categories] == 0)).tolist(),
        notes,
        totals[categories].astype(int).tolist() if count.measure in ("share", "estimate") else (),
    )
    return CountPlot(chart, lambda series, at: count.lines(rows[series][1], rows[series][2][at]))
