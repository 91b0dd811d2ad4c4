"""A query's count as a user gets it: its columns, and the notes that say how far to trust it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from workbench.editing.suggestions.states import StateBuilder
from workbench.model.errors import WorkbenchError
from workbench.search.counting.estimates import MOST_SHARES, Estimates, untaught_targets
from workbench.search.counting.frequencies import Frequencies
from workbench.search.counting.parts import Part
from workbench.search.counting.results import (
    CHECKED,
    TEXT,
    UNCHECKED,
    Lines,
    Result,
    plain_name,
    rounded,
)
from workbench.search.counting.samples import Draw, sample_of
from workbench.search.counting.wording import query_text, query_title, reads_senses
from workbench.search.engine import search
from workbench.search.fields import sentences_where
from workbench.search.index.tables import UNANALYSED, Column
from workbench.search.index.values import Value
from workbench.search.matches import Matches
from workbench.search.plain import Query
from workbench.search.query.syntax import SequenceQuery, Test, TokenPattern, level_needed

MEASURES = {
    "count": "Count",
    "per-million": "Per million tokens",
    "share": "Share of the uses (%)",
    "estimate": "Estimated share (%)",
}
DEFAULT_WIDTH = 0.2
_OF_THE_TEXT = {"word", "lc"}
_SETTLED_BY_A_SENSE = {"sense", "supersense", "source", "entry", "entry_pos", "unit"}


def needs_tags(attributes: Sequence[str]) -> bool:
    return not _OF_THE_TEXT.issuperset(attributes)


class Count(Result):
    """Frequencies, with estimates if it is by sense and the project has a sample of the query."""

    def __init__(
        self,
        states: StateBuilder,
        query: Query,
        matches: Matches,
        by: Sequence[str],
        part: Part | None = None,
    ) -> None:
        super().__init__(states.project)
        self.asked, self.query, self._part = query, query_text(query), part
        self._model, self._parsed = states.analyses.settings.model, query.parsed()
        scope = sentences_where(matches.corpus, self._parsed.within)
        self._scope = scope & part.sentences if part else scope
        self.table = Frequencies(matches, by, self._scope)
        self._attributes = [factor.name for factor in self.table.attributes]
        sample = sample_of(states.project, query, matches, self._scope)
        self.draw = Draw(sample, matches) if sample else None
        self.estimates: Estimates | None = None
        size = len(self.table.item_totals) * len(self.table.tokens)
        by_sense = self._attributes == ["sense"] and size <= MOST_SHARES
        if by_sense and self.draw and len(self.draw.counted):
            self.estimates = Estimates(self.table, self.draw, untaught_targets(states))
        self.basis = self._basis()
        self.warning = f"{self._other_case()} {self._warning()}".strip()
        self.measure = self.measures[0]
        """What the plot and the cross-table show."""
        self.zeros = False
        """Whether the list has a row for an item in a group that lacks it."""

    def _basis(self) -> str:
        attributes, analysed = self._attributes, level_needed(self._parsed) > UNANALYSED
        if not (needs_tags(attributes) or analysed):
            return TEXT
        settled = attributes and _SETTLED_BY_A_SENSE.issuperset(attributes)
        whole = len(self.table.matches) and self.table.is_checked.all()
        return CHECKED if settled and whole and not reads_senses(self._parsed) else UNCHECKED

    @property
    def measures(self) -> list[str]:
        """Those that it has, the most telling first."""
        if not self._attributes:
            return ["per-million", "count"]
        usual = ["share", "per-million", "count"] if self.table.fields else list(MEASURES)[:3]
        return ["estimate"] * bool(self.estimates) + usual

    def choose_measure(self, measure: str | None) -> None:
        if measure and measure not in self.measures:
            hint = " An estimate needs a count by sense, and a checked sample."
            raise WorkbenchError(
                f"This count has no {measure}. Choose from {', '.join(self.measures)}."
                + hint * (measure == "estimate")
            )
        self.measure = measure or self.measures[0]

    def values(self, measure: str, items: Column, groups: Column) -> Column:
        table = self.table
        if measure == "estimate" and self.estimates:
            return np.asarray(100 * self.estimates.share[items, groups])
        if measure == "share":
            return 100 * table.share(items, groups)
        return (table.count if measure == "count" else table.per_million)(items, groups)

    def interval(self, items: Column, groups: Column) -> tuple[Column, Column]:
        assert self.estimates
        return 100 * self.estimates.low[items, groups], 100 * self.estimates.high[items, groups]

    def lines(self, item: int | None, group: int | None) -> Lines:
        table, names = self.table, [query_title(self.asked)]
        for factors, at in ((table.attributes, item), (table.fields, group)):
            names += [self.described(factors, at)] if factors and at is not None else []
        return table.lines(item, group), " · ".join(names)

    @property
    def title(self) -> str:
        names = list(map(plain_name, self.table.by))
        by = " by " * bool(names) + " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
        return query_title(self.asked) + by + (f", in {self._part.name}" if self._part else "")

    @property
    def summary(self) -> str:
        table, where = self.table, f" of {self._part.name}" if self._part else ""
        matches = f"{len(table.matches):,} match" + "es" * (len(table.matches) != 1)
        return f"{matches} in {table.tokens.sum():,} tokens{where}."

    def _other_case(self) -> str:
        """A proper noun's lemma keeps its capital, so `[lemma="union"]` misses *the Union*."""
        match self._parsed:
            case SequenceQuery(TokenPattern(Test("lemma", Value(pattern, False))), _, False, False):
                wider = SequenceQuery(TokenPattern(Test("lemma", Value(pattern, True))))
                found = search(self.table.matches.corpus, wider, self._scope)
                if (more := len(found) - len(self.table.matches)) > 0:
                    return (
                        f"This leaves out {more:,} with the lemma in another letter case, as in "
                        f'names. [lemma="{pattern}"%c] finds them too.'
                    )
        return ""

    def _warning(self) -> str:
        if self.basis != UNCHECKED or not (len(self.table.matches) or reads_senses(self._parsed)):
            return ""
        if _SETTLED_BY_A_SENSE.isdisjoint(self._attributes) and not reads_senses(self._parsed):
            return f"The counts rest on unchecked tags: the model “{self._model}” gave them."
        matches, checked = self.table.matches, int(self.table.is_checked.sum())
        in_bulk = int(matches.corpus.is_decided(matches.targets).sum()) - checked
        bulk = f", and {in_bulk:,} more only in bulk" * bool(in_bulk)
        return (
            f"The counts rest on unchecked tags: {checked:,} of the {len(matches):,} lines "
            f"{'is' if checked == 1 else 'are'} confirmed{bulk}. "
            f"The other senses are from the tagger “{self._model}”."
        )

    @property
    def sample_notes(self) -> list[str]:
        if not self.draw:
            return []
        draw, sample, estimates = self.draw, self.draw.sample, self.estimates
        by = f"{sample.size:,} for each {sample.by}, " * bool(sample.by)
        counted, checked = len(draw.counted), int(draw.is_checked.sum())
        notes = [f"Random sample: {len(draw.rows):,} lines ({by}seed {sample.seed}), of which"]
        notes[0] += f" {counted:,} are checked." if counted != 1 else " 1 is checked."
        if checked > counted:
            notes[0] += f" {checked - counted:,} more will count once those before them are."
        if not estimates:
            return [*notes, *["Count by sense alone to get estimates."] * bool(counted)]
        how = "by prediction-powered inference" if estimates.predicted else "from the sample alone"
        notes.append(f"Estimated shares are {how}, with 95% intervals.")
        if accuracy := estimates.accuracy:
            share, low, high = (f"{value:.0%}" for value in accuracy)
            interval = f" ({low}–{high})" * (low != high)
            notes.append(f"The tagger's accuracy on the sample: {share}{interval}.")
        return notes

    def advice(self, width: float = DEFAULT_WIDTH) -> str:
        """How many more lines the wanted width needs."""
        if not self.estimates:
            return ""
        (size, more), wide = self.estimates.size_for(width), f"{100 * width:g} points"
        if not more:
            return f"No interval is wider than {wide}."
        return f"For intervals within {wide}, check about {more:,} more (a size of {size:,})."

    @property
    def notes(self) -> list[str]:
        notes = [f"Query: {self.query}", self.summary, *self.remarks, self.warning]
        return [*filter(None, notes), *self.sample_notes]

    def columns(self) -> dict[str, list[Any]]:
        table, estimates = self.table, self.estimates
        cells = items, groups = table.cells(self.zeros)
        named: dict[str, list[Any]] = {}
        factors = {f.name: (f, items) for f in table.attributes}
        factors |= {f.name: (f, groups) for f in table.fields}
        for name in table.by:
            values = self.label_values(*factors[name])
            named |= {"doc.count": values[name]} if name == "count" else values
        figures: dict[str, list[Any]] = {
            "count": table.count(*cells).tolist(),
            "tokens": table.tokens[groups].tolist(),
            "per_million": rounded(table.per_million(*cells), 2),
            "share": rounded(table.share(*cells), 4),
            "documents": table.documents(*cells).tolist(),
            "dp": rounded(table.dp(*cells), 4),
            "checked": table.checked(*cells).tolist(),
        }
        if estimates:
            figures["estimate"] = rounded(estimates.share[cells], 4)
            figures["low"] = rounded(estimates.low[cells], 4)
            figures["high"] = rounded(estimates.high[cells], 4)
            figures["sampled"] = estimates.sampled[groups].tolist()
        about = {"rests_on": self.basis, "query": self.query}
        about |= {"subcorpus": self._part.name} if self._part else {}
        figures |= {name: [value] * len(items) for name, value in about.items()}
        return named | {name + "_" * (name in named): some for name, some in figures.items()}
