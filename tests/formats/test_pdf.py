"""Pages set by hand, as a publisher would lay them out."""

import io

from reportlab.pdfgen.canvas import Canvas


def pdf(*pages):
    """Each page is a list of (x, y, size, text), and may have an angle after these."""
    canvas = Canvas(out := io.BytesIO())
    for page in pages:
        for x, y, size, text, *angle in page:
            canvas.saveState()
            canvas.translate(x, y)
            canvas.rotate(sum(angle))
            canvas.setFont("Helvetica", size)
            canvas.drawString(0, 0, text)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def column(x, top, *lines):
    return [(x, top - 13 * at, 10, line) for at, line in enumerate(lines)]


def test_a_books_heads_go_although_each_chapter_has_its_own(read):
    places = ["mill", "farm", "weir", "church", "forge", "quay", "inn", "marsh"]
    pages = [
        [
            (60, 800, 9, f"{40 + at}    A Walk" if at % 2 else f"The {place.title()}    {40 + at}"),
            *column(60, 770, *[f"the {place}, where we rested for a while."] * bool(at)),
            *column(
                60,
                757,
                f"We left the {place} behind us and walked on",
                f"from the {place} until we came at last to",
            ),
            (60, 60, 8, f"The {place} is gone."),
        ]
        for at, place in enumerate(places)
    ]
    found = read("a.pdf", pdf(*pages))
    assert found[0] == (
        "We left the mill behind us and walked on from the mill until we came at last to the "
        "farm , where we rested for a while ."
    )
    assert not any("Walk" in sentence or "4" in sentence for sentence in found)
    assert [s for s in found if "gone" in s] == [f"The {place} is gone ." for place in places]


def test_a_sentence_goes_on_in_the_next_column_past_a_caption_and_a_stamp(read):
    page = [
        (20, 300, 18, "Draft of 3 May", 90),
        *column(
            60, 200, "The herons were counted in each", "spring by the wardens of the parish of"
        ),
        *column(320, 780, "Figure 1: Nests by year."),
        *column(
            320,
            740,
            "Ely, who kept a state-of-",
            "the-art register of the self-con-",
            "tained colonies.",
        ),
    ]
    assert read("a.pdf", pdf(page)) == [
        "The herons were counted in each spring by the wardens of the parish of Ely , who kept a "
        "state - of - the - art register of the self - contained colonies .",
        "Figure 1 : Nests by year .",
    ]


def test_columns_that_were_set_line_by_line_are_read_one_after_the_other(read):
    left = column(
        60,
        700,
        "The herons were counted in each of the",
        "springs by the wardens, who went out at",
        "dawn in a flat boat and came back when",
        "the light failed. They kept a register of",
    )
    right = column(
        320,
        700,
        "the nests, and of the young that lived to",
        "fly. Some years were better than others",
        "for the colony, but none was so bad as",
        "the year when the marsh was drained.",
    )
    by_line = [line for pair in zip(left, right, strict=True) for line in pair]
    assert read("a.pdf", pdf(by_line)) == read("b.pdf", pdf(left + right))


def test_a_drop_capital_that_is_a_word_stays_one(read):
    page = [(60, 687, 30, "A"), *column(85, 700, "heron stood in the water", "for an hour.")]
    assert read("a.pdf", pdf(page)) == ["A heron stood in the water for an hour ."]


def test_every_fifth_line_may_be_numbered_and_a_tables_numbers_stay(read):
    lines = column(60, 700, *["the river ran on and on through the fields"] * 12)
    numbers = [(400, 700 - 13 * at, 8, str(at + 1)) for at in (4, 9)]
    table = [
        (x, 500 - 13 * n, 10, text) for n in (1, 2, 3) for x, text in ((60, str(n)), (120, "nest"))
    ]
    text = " ".join(read("a.pdf", pdf(lines + numbers + table)))
    assert [word for word in text.split() if word.isdigit()] == ["1", "2", "3"]


def test_a_footnote_on_each_page_is_no_running_foot(read):
    places = enumerate(["mill", "farm", "weir"], 1)
    pages = [
        [(60, 700, 10, f"We saw the {at}."), (60, 60, 8, f"{n} Now gone.")] for n, at in places
    ]
    assert sum("Now gone" in sentence for sentence in read("a.pdf", pdf(*pages))) == 3


PROSE = (
    "The herons were counted in each spring by",
    "the wardens of the parish, who rowed out",
    "to the islands at dawn and came back with",
)


def test_a_lone_line_number_and_a_side_note_stay_out_of_the_sentence(read):
    first, second, *rest = column(100, 700, *PROSE, "their lists before noon.")
    page = [first, (300, 700, 7, "Of herons"), (80, 687, 7, "5"), second, *rest]
    assert read("a.pdf", pdf(page)) == [
        " ".join(PROSE).replace(",", " ,") + " their lists before noon .",
        "Of herons",
    ]


def test_a_sentence_goes_on_past_footnotes_in_its_own_size_of_type(read):
    first = [*column(60, 200, *PROSE), *column(60, 120, "So the vicar says.")]
    second = column(60, 780, "their lists before the bell was rung at noon.")
    found = read("a.pdf", pdf(first, second))
    assert "came back with their lists" in found[0]
    assert found[1:] == ["So the vicar says ."]
