import numpy as np
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from workbench import WorkbenchError
from workbench.formats.charts.chart import INKS, ChartSpec, PrintedTable, Series
from workbench.formats.charts.plots import chart_drawing
from workbench.formats.charts.printing import write_picture
from workbench.formats.charts.sheet import width_of
from workbench.formats.diagrams.font import font
from workbench.formats.reports import Plot

WORDS = "ʃɪp", "λόγος", "слово", "$a_b$<i>"


def chart(kind, names, *rows):
    series = [Series(f"sense {at}", np.array(row, float)) for at, row in enumerate(rows)]
    places = np.arange(len(names), dtype=float)
    return ChartSpec(kind, "Uses", "word", "Count", names, places, series)


def test_ipa_and_other_alphabets_stay_text_and_have_glyphs(tmp_path):
    for to in ("svg", "pdf"):
        write_picture(chart("columns", WORDS, [1, 2, 3, 4]), tmp_path / f"a.{to}", to)
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as pdf:
        printed = pdf[0].get_textpage().get_text_range()
    assert set(WORDS) <= set(printed.split())
    assert set(WORDS) <= {text.text for text in etree.parse(tmp_path / "a.svg").iter("{*}text")}
    assert set(map(ord, "".join(WORDS))) <= font().face.charToGlyph.keys()


def test_a_bar_ends_at_the_tick_of_its_value():
    drawing = chart_drawing(chart("bars", ["a", "b", "c"], [40, -20, np.nan]))
    ticks = {label.text: label.x for label in drawing.labels}
    ends = [sorted({x for x, _ in k.points}) for k in drawing.shapes if k.pen.colour == INKS[0]]
    _legend, *bars = ends
    assert np.allclose(bars, [[ticks["0"], ticks["40"]], [ticks["−20"], ticks["0"]]])


def test_a_lone_series_is_named():
    labels = chart_drawing(chart("lines", ["a", "b"], [1, 2])).labels
    assert "sense 0" in [label.text for label in labels]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.sampled_from(["lines", "columns", "bars"]),
    st.lists(st.tuples(st.text("aW ", max_size=60), st.integers(-9, 10**9) | st.just(np.nan))),
    st.integers(0, 6),
)
def test_nothing_leaves_the_page(kind, values, count):
    drawing = chart_drawing(chart(kind, [k for k, _ in values], *[[v for _, v in values]] * count))
    points = [point for shape in drawing.shapes for point in shape.points]
    for k in drawing.labels:
        way = np.array([np.cos(np.radians(k.angle)), -np.sin(np.radians(k.angle))])
        length = way * width_of(k.text, k.size, k.style)
        points += (k.x, k.y) - length * k.anchor, (k.x, k.y) + length * (1 - k.anchor)
    assert all(0 <= x <= drawing.width and 0 <= y <= drawing.height for x, y in points)


def test_only_a_pdf_runs_to_further_pages(tmp_path):
    table = PrintedTable("Uses", ["n"], [True], [[str(n)] for n in range(120)])
    for to in ("svg", "pdf"):
        write_picture(table, tmp_path / f"a.{to}", to)
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as pdf:
        assert len(pdf) == 3
    assert "Only the first 50 rows" in (tmp_path / "a.svg").read_text("utf-8")


def test_a_plot_with_another_extension_is_refused(tmp_path):
    with pytest.raises(WorkbenchError, match="no picture"):
        Plot("a", "Title", "x", "y", {"a": ([1], [2])}).write(tmp_path / "a.doc")
