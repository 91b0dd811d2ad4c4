"""The `similarity` experiment: every measure and option against people's judgements."""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import get_args

import numpy as np

from workbench.evaluation.similarity.judgements import correlation, score_pairs
from workbench.formats.reports import Cell, Plot, Report, Table
from workbench.formats.tables.word_lists import RatedPair, read_pairs
from workbench.lexicon.similarity.catalogue import (
    DEFAULT,
    MEASURES,
    SHAPE_MEASURES,
    THESIS,
    MeasureOptions,
    Taxonomy,
)
from workbench.lexicon.similarity.classic import load_measure
from workbench.lexicon.similarity.measure import Measure
from workbench.lexicon.similarity.measures import measure_named
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress

_SWITCHES = ("additive", "top_nodes", "normalised", "meronyms")


def judged_pairs(path: Path) -> list[RatedPair]:
    pairs = [pair for pair in read_pairs(path) if pair.score is not None]
    if len(pairs) < 3 or len({pair.score for pair in pairs}) < 2:
        raise WorkbenchError(f"{path} has too few scores. Give each pair one, in a third column.")
    return pairs


def _figures(measure: Measure, sets: Sequence[list[RatedPair]]) -> list[Cell]:
    """Pearson's coefficient and Spearman's, for each set in turn."""
    found = (correlation(measure.name, score_pairs(measure, pairs)[0], pairs) for pairs in sets)
    return [figure for each in found for figure in (each[:2] if each else (None, None))]


def _variants() -> Iterator[tuple[str, MeasureOptions]]:
    for taxonomy, *switches in product(get_args(Taxonomy), *[(False, True)] * len(_SWITCHES)):
        options = MeasureOptions(taxonomy, **dict(zip(_SWITCHES, switches, strict=True)))
        yield from ((name, options) for name in SHAPE_MEASURES)


def _scatter(name: str, pairs: list[RatedPair]) -> Plot:
    theirs = [pair.score or 0 for pair in pairs]
    series = {
        measure: (theirs, score_pairs(measure_named(measure), pairs)[0].tolist())
        for measure in (DEFAULT, "sbsm5", "wup")
    }
    return Plot(f"scores-{name}", name, "People's score", "The measure's score", series, "points")


def similarity_experiment(paths: Sequence[Path], progress: Progress) -> Report:
    sets, wordnet = list(map(judged_pairs, paths)), load_wordnet(progress)
    stems = [path.stem for path in paths]
    names = [f"{s}-{n}" if stems.count(s) > 1 else s for n, s in enumerate(stems, 1)]
    columns = [f"{name} {kind}" for name in names for kind in ("Pearson", "Spearman")]
    main = {
        name: _figures(measure_named(name, progress=progress), sets)
        for name in (DEFAULT, *MEASURES)
    }
    for name in "sbsm5", "sbsm6", "sbsm8":
        main[f"{name} thesis"] = _figures(measure_named(name, THESIS), sets)
    variants, rows = list(_variants()), list[list[Cell]]()
    for name, options in variants:
        progress("Trying every option", len(rows), len(variants))
        switches = ["yes" if getattr(options, switch) else "no" for switch in _SWITCHES]
        figures = _figures(load_measure(wordnet, name, options), sets)
        rows.append([name, options.taxonomy, *switches, *figures])
    bars = np.nan_to_num(np.array(list(main.values()), float)).T
    title = "Correlation with people's judgements"
    return [
        Table("measures", title, ["measure", *columns], [[n, *f] for n, f in main.items()], 3),
        Table("options", "", ["measure", "taxonomy", *_SWITCHES, *columns], rows, 3),
        *(
            Plot(
                kind.lower(),
                title,
                "Measure",
                kind,
                {n: (list(main), row.tolist()) for n, row in zip(names, bars[at::2], strict=True)},
                "bars",
            )
            for at, kind in enumerate(("Pearson", "Spearman"))
        ),
        *map(_scatter, names, sets),
    ]
