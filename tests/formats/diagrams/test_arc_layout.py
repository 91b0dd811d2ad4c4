from itertools import combinations, pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.formats.diagrams.arc_layout import Span, lay_out
from workbench.formats.diagrams.line_breaking import LineBreaker


@st.composite
def diagrams(draw):
    widths = draw(st.lists(st.integers(1, 80), min_size=2, max_size=12))
    ends = st.lists(st.integers(0, len(widths) - 1), min_size=2, max_size=2, unique=True)
    arcs = draw(st.lists(st.tuples(ends.map(sorted), st.integers(1, 90)), max_size=14))
    return widths, [Span(left, right, width) for (left, right), width in arcs]


@settings(derandomize=True, max_examples=150)
@given(diagrams())
def test_nothing_overlaps(diagram):
    widths, spans = diagram
    layout = lay_out(widths, [spans], gap=6, foot=4)
    for (a, a_width), (b, b_width) in pairwise(zip(layout.centres, widths, strict=True)):
        assert a + a_width / 2 + 6 <= b - b_width / 2
    (arcs,) = layout.tiers
    for span, arc in zip(spans, arcs, strict=True):
        assert arc.end - arc.start >= span.width
        assert 0 <= arc.start < arc.end <= layout.width
    for a, b in combinations(arcs, 2):
        assert a.level != b.level or a.end < b.start or b.end < a.start


def test_a_nested_arc_lies_inside_and_under_the_longer_one():
    outer, inner = lay_out([20] * 3, [[Span(0, 2, 5), Span(0, 1, 5)]], gap=5, foot=4).tiers[0]
    assert (inner.level, outer.level) == (1, 2)
    assert outer.start < inner.start


def test_words_stay_put_when_a_wide_label_goes():
    before = lay_out([10, 10], [[Span(0, 1, 100)]], gap=5)
    assert lay_out([10, 10], [[]], gap=5, earlier=before.centres).centres == before.centres


@settings(derandomize=True, max_examples=150)
@given(diagrams(), st.integers(60, 600))
def test_wrapping_keeps_every_word_and_both_ends_of_every_arc_apart(diagram, room):
    widths, spans = diagram
    spans = [*spans, Span(1, 1, 30)]
    breaker = LineBreaker(lay_out(widths, [spans], gap=6, foot=4), [spans], [20] * len(widths))
    breaks = breaker.breaks(room)
    lines = breaker.lines(breaks)
    assert [column for line in lines for column in line.columns] == list(range(len(widths)))
    ends = []
    for line in lines:
        assert (
            len(line.columns) == 1 or breaker.width([line.columns.start, line.columns.stop]) <= room
        )
        (pieces,) = line.tiers
        for piece in pieces:
            ends += [piece.arc] * (2 - piece.enters - piece.leaves)
            needed = spans[piece.arc].width + 20 * (piece.enters or piece.leaves)
            assert piece.arc == len(spans) - 1 or piece.end - piece.start >= needed
        for a, b in combinations(pieces, 2):
            assert a.level != b.level or a.end < b.start or b.end < a.start
    assert sorted(ends) == sorted([*range(len(spans))] * 2)


def depth_of(breaker, breaks):
    return sum(sum(line.depths) for line in breaker.lines(breaks))


@settings(derandomize=True, max_examples=100)
@given(diagrams(), st.integers(60, 600))
def test_moving_breaks_makes_a_diagram_no_taller_or_wider(diagram, room):
    widths, spans = diagram
    breaker = LineBreaker(lay_out(widths, [spans], gap=6, foot=4), [spans], [20] * len(widths))
    breaks = breaker.breaks(room)
    moved = breaker.shallower(breaks, room)
    assert sorted(set(moved)) == moved and len(moved) == len(breaks)
    assert breaker.width(moved) <= max(room, breaker.width(breaks))
    assert breaker.width(breaks) > room or depth_of(breaker, moved) <= depth_of(breaker, breaks)


def test_a_break_moves_out_of_a_nest_of_arcs():
    spans = [Span(0, 5, 5), Span(1, 4, 5), Span(2, 3, 5)]
    breaker = LineBreaker(lay_out([20] * 8, [spans], gap=5), [spans], [5] * 8)
    assert breaker.shallower([0, 3, 8], 170) == [0, 6, 8]
