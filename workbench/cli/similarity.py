"""`workbench similarity`, and the options that choose a measure."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

import click

from workbench.cli import options
from workbench.lexicon.similarity import catalogue
from workbench.model.tags import WORDNET_POS

_NAMED_UNKNOWN = 10
measure_options = options.stacked(
    click.option(
        "--measure",
        type=click.Choice([catalogue.DEFAULT, *catalogue.MEASURES], case_sensitive=False),
        default=catalogue.DEFAULT,
        metavar="NAME",
        help=f"{', '.join([catalogue.DEFAULT, *catalogue.MEASURES])}.",
    ),
    click.option(
        "--preset",
        type=click.Choice(["thesis"]),
        help="For sbsm: the layman taxonomy with its top nodes.",
    ),
    click.option(
        "--taxonomy",
        type=click.Choice(get_args(catalogue.Taxonomy)),
        help="For sbsm: skip technical synsets, and if flattened keep their branching.",
    ),
    click.option("--additive", is_flag=True, help="For sbsm: sum the branchings."),
    click.option("--unnormalised", is_flag=True, help="For sbsm2 to 7: do not scale to 1."),
    click.option("--meronyms", is_flag=True, help="For sbsm: a part is like its whole."),
    click.option("--top-nodes", is_flag=True, help="For sbsm: keep entity and its two halves."),
    click.option(
        "--counts", type=options.PATH, help="For res, jcn and lin: a file of NLTK's wordnet_ic."
    ),
)


def chosen_options(preset: str | None, unnormalised: bool, **rest: Any) -> catalogue.MeasureOptions:
    given = {name: value for name, value in rest.items() if value}
    base = catalogue.THESIS if preset else catalogue.STANDARD
    return replace(base, normalised=not unnormalised, **given)


def tell_unknown(words: Collection[str], outcome: str) -> None:
    if words:
        more = f" and {len(words) - _NAMED_UNKNOWN:,} more" if len(words) > _NAMED_UNKNOWN else ""
        named = ", ".join(f"“{word}”" for word in list(words)[:_NAMED_UNKNOWN])
        options.tell(f"WordNet lacks {named}{more}: {outcome}.")


def _one_pair(
    words: tuple[str, ...],
    measure: str,
    pos: str | None,
    chosen: catalogue.MeasureOptions,
    inventory: str | None,
) -> None:
    from workbench.api.similarity import closest_senses, wordnet_named
    from workbench.lexicon.similarity.words import sense_name

    first, second = words
    with options.progress_bar() as progress:
        match = closest_senses(
            first, second, measure, pos=pos, options=chosen, inventory=inventory, progress=progress
        )
    click.echo(f"{first}\t{second}\t{match.score:.6g}")
    wordnet = wordnet_named(inventory)
    for sense in match.first, match.second:
        gloss = wordnet.synset(sense.synset).definition
        click.echo(f"{sense_name(sense)}: {gloss}", err=True)


def _many_pairs(
    path: Path, name: str, pos: str | None, chosen: catalogue.MeasureOptions, inventory: str | None
) -> None:
    from workbench.formats.tables.word_lists import read_pairs

    pairs = [pair._replace(pos=pos or pair.pos) for pair in read_pairs(path)]

    from workbench.api.similarity import wordnet_named
    from workbench.evaluation.similarity.judgements import correlation, score_pairs
    from workbench.lexicon.similarity.measures import measure_named

    with options.progress_bar() as progress:
        measure = measure_named(name, chosen, progress, wordnet_named(inventory, progress))
        scores, unknown = score_pairs(measure, pairs, progress)
    lines = (f"{p.first}\t{p.second}\t{score:.6g}" for p, score in zip(pairs, scores, strict=True))
    click.echo("\n".join(lines))
    tell_unknown(unknown, "such pairs score 0")
    if found := correlation(name, scores, pairs):
        figures = f"Pearson {found.pearson:.3f}, Spearman {found.spearman:.3f}"
        click.echo(f"{figures}, over {found.pairs:,} pairs.", err=True)


@click.command()
@click.argument("words", metavar="[WORD WORD]", nargs=-1)
@click.option(
    "--pairs",
    type=options.PATH,
    metavar="FILE",
    help="Two words a line, and perhaps a person's score. - is standard input.",
)
@click.option(
    "--pos",
    type=click.Choice(list(WORDNET_POS), case_sensitive=False),
    help="Compare only senses of this part of speech.",
)
@click.option("--inventory", metavar="FILE", help="A wordnet in WN-LMF, in place of WordNet 3.0.")
@measure_options
def similarity(
    words: tuple[str, ...],
    pairs: Path | None,
    pos: str | None,
    inventory: str | None,
    measure: str,
    **rest: Any,
) -> None:
    """Score how alike two words are.

    A WORD may also be one sense: bank#2, run#v#1, or a sense key.
    """
    if len(words) != (0 if pairs else 2):
        raise click.UsageError("Give either two words or --pairs.")
    if pairs:
        _many_pairs(pairs, measure, pos, chosen_options(**rest), inventory)
    else:
        _one_pair(words, measure, pos, chosen_options(**rest), inventory)
