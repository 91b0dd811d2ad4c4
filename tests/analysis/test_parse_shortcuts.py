"""The ways in which the parser saves time change nothing that it finds."""

from dataclasses import replace

import pytest

from tests.parsing.sentences import LONG, SHORT, tokens_of
from workbench.analysis.parts_of_speech import model_tags
from workbench.analysis.ranking import link_scores
from workbench.neural.model import load_model
from workbench.parsing import clause
from workbench.parsing.constraints import unconstrained
from workbench.parsing.forests import ForestBuilder
from workbench.parsing.parser import load_parser

TROUBLED = [
    "The wedding was planned for Dublin's famous Castle Hotel on K Street a few blocks away.",
    "great food but the the waiter he never come back, so no tip lol",
    "Prices up again, wages not so much, and nobody in charge of anything at all.",
    "She said that the boats, " + "and the nets of the men who mend them, " * 12 + "were gone.",
]


@pytest.fixture(scope="module")
def chart_of():
    parser, model = load_parser(), load_model()

    def of(text):
        tokens = tokens_of(text)
        [encoded] = model.read([[token.form for token in tokens]])
        return parser.chart(tokens, link_scores(encoded, parser), model_tags(encoded.upos, ()))

    return of


@pytest.mark.parametrize("text", [*TROUBLED, *SHORT[:5], *LONG[:3]])
def test_a_parse_without_tallies_has_the_same_count_and_linkage(chart_of, text):
    whole, first = chart_of(text).parse(), chart_of(text).first()
    assert replace(first.linkages[0], p=0) == replace(whole.linkages[0], p=0)
    assert replace(first, linkages=()) == replace(whole, linkages=(), links=())


@pytest.mark.parametrize("text", TROUBLED[:3])
def test_pruning_by_plausible_links_loses_no_derivation(chart_of, text, monkeypatch):
    sizes = []

    class Compared(ForestBuilder):
        def __init__(self, dictionary, entries, masks):
            super().__init__(dictionary, entries, masks)
            free = unconstrained(dictionary, len(masks.span) - 1)
            self.plain = None if masks is free else ForestBuilder(dictionary, entries, free)

        def levels(self, *arguments):
            for builder in (super(), self.plain) if self.plain else ():
                sizes.append([(k.unlinked, len(k.forest.item)) for k in builder.levels(*arguments)])
            return super().levels(*arguments)

    monkeypatch.setattr(clause, "ForestBuilder", Compared)
    chart_of(text).parse()
    pruned, plain = sizes
    assert pruned
    assert pruned == plain
