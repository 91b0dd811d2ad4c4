"""`workbench why` and `features`: a tagger's reasons for one word, and all that it learned."""

from collections.abc import Sequence
from pathlib import Path

import click

from workbench.cli import options


@click.command()
@click.argument("word")
@click.option("--text", required=True, help="A text that uses WORD.")
@options.model_option
def why(word: str, text: str, model: str) -> None:
    """Show why a tagger chooses its sense for each use of WORD."""
    from workbench.analysis.taggers.tagger import sense_name
    from workbench.api import explanations
    from workbench.lexicon.wordnet import load_wordnet

    wordnet = load_wordnet()
    for at, opinion in enumerate(explanations.why(text, word, model=model)):
        key, p = opinion.target.likeliest or (opinion.target.lemma, 0.0)
        glosses = [
            wordnet.synset(s.synset).definition for s in wordnet.look_up(key) if s.key == key
        ]
        click.echo("\n" * bool(at) + "  ".join([sense_name(wordnet, key), f"{p:.2f}", *glosses]))
        assert opinion.explanation
        click.echo(opinion.explanation.summary)
        for reason in opinion.explanation.reasons:
            weight = "" if reason.weight is None else f"{reason.weight:.2f}"
            click.echo(f"{weight:>8}  {reason.text}")


@click.command()
@click.argument("model", metavar="NAME|DIR")
@click.argument("words", metavar="[WORD]...", nargs=-1)
@click.option("-o", "--output", type=options.PATH, help="Write a tab-separated file.")
def features(model: str, words: Sequence[str], output: Path | None) -> None:
    """List a trained tagger's features or rules, for all words or for some."""
    from workbench.api.training import feature_table

    table = feature_table(model, words)
    if output:
        table.write(output)
    else:
        click.echo(table)
