"""The descriptions of links, checked against the dictionary and the parser."""

import re
import subprocess
import sys

import pytest

from tests.analysis.readings import analyser
from workbench.analysis.link_types import describe, link_types
from workbench.analysis.segmentation import segment
from workbench.model.decisions import LinkDecision
from workbench.model.linkage import label_matches, link_type
from workbench.parsing.grammar.connectors import WHOLE


def test_every_type_that_can_link_is_described():
    described = {row.type for row in link_types() if row.name and row.description}
    # WHOLE is the parser's own, for the inside of a word, and is in no linkage.
    assert {link_type(label) for label in analyser().parser.labels} - {WHOLE} <= described


def test_a_type_lacks_an_example_only_if_no_diagram_can_show_it():
    labels = analyser().parser.labels
    for row in link_types():
        shown = row.type != "RW" and any(label_matches(row.type, label) for label in labels)
        assert bool(row.example) == shown, row.type


@pytest.mark.parametrize("row", [r for r in link_types() if r.example], ids=lambda row: row.type)
def test_the_example_has_the_link_between_its_marked_words(row):
    marked = row.example.removeprefix("[WALL] ")
    [sentence] = segment(re.sub(r"[][]", "", marked), "lines")
    starts = [found.start() - 2 * n for n, found in enumerate(re.finditer(r"\[", marked))]
    ends = [number for number, token in enumerate(sentence.tokens, 1) if token.start in starts]
    left, right = ends if marked == row.example else (0, *ends)
    decision = LinkDecision(left, right, row.type, True)
    linkage = analyser().parser.chart(sentence.tokens).parse([decision]).linkages[0]
    assert any(map(decision.covers, linkage.links))
    assert not linkage.unlinked


@pytest.mark.parametrize(
    ("label", "described"),
    [("MVpn", "MVp"), ("MVl", "MV"), ("Mgp", "Mgp"), ("Mg", "Mg"), ("Ss*s", "S"), ("SIs", "SI")],
)
def test_a_label_gets_its_most_specific_description(label, described):
    assert describe(label).type == described


@pytest.mark.parametrize("label", ["", "MQ", "abc", "*", "S S"])
def test_an_unknown_label_borrows_no_description(label):
    assert describe(label).description
    assert describe(label) not in link_types()


def test_the_window_can_describe_links_without_heavy_imports():
    script = (
        "import sys; from workbench.analysis.link_types import describe; describe('S');"
        "sys.exit(bool({'numpy', 'nltk', 'numba'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
