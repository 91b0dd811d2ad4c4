import re

import pytest

from tests.formats import samples
from workbench import WorkbenchError


def said(speaker, start, end):
    return {"speaker": speaker} | {"start_time": start, "end_time": end}


def test_a_subtitles_sentence_spans_cues_and_a_dash_starts_a_turn(described):
    assert described("a.srt", samples.SRT) == [
        ("The ferry leaves at 10:30.", {"start_time": "1.0", "end_time": "5.0"}),
        ("Is that so", said("ANN", "5.1", "7.0")),
        ("It is.", {"start_time": "5.1", "end_time": "7.0"}),
    ]


def test_webvtt_gives_its_voices_and_no_notes_or_styles(described):
    assert described("a.vtt", samples.VTT) == [
        ("Mind the step & rope", said("Guide", "0.5", "2.0")),
        ("Thanks.", said("Bo Lee", "2.0", "3.25")),
    ]


def test_rolling_captions_give_each_line_once(read):
    cues = [" \nthe<00:01.500><c> tide</c>", "the tide\n ", "the tide\nis<00:03.500><c> out</c>"]
    text = "".join(f"\n00:0{n}.000 --> 00:0{n + 1}.000\n{cue}\n" for n, cue in enumerate(cues))
    assert read("a.vtt", f"WEBVTT\n{text}") == ["the tide is out"]


def test_chat_gives_what_was_said_and_by_whom(described):
    child = {"speaker_age": "2;06.", "speaker_sex": "female", "speaker_role": "Target_Child"}
    assert described("a.cha", samples.CHAT) == [
        ("I want I want that ducky.", said("CHI", "1.2", "3.4") | child),
        ("um it hot?", {"speaker": "MOT"}),
    ]


def test_elan_gives_the_speakers_in_turn_and_names_the_other_tiers(described, imported):
    assert described("a.eaf", samples.ELAN) == [
        ("We mended nets.", said("Ann", "0.0", "1.0")),
        ("How long?", said("Bo", "1.0", "2.0")),
        ("All day.", said("Ann", "2.0", "3.0")),
    ]
    (note,) = imported("a.eaf", samples.ELAN)[0].notes
    assert note.endswith("left out: ref@Ann, ft@Ann, French, B gesture.")


def test_a_textgrid_gives_each_word_once(read):
    words, phones = ["the", "boat", "sp", "", "is", "late"], ["DH", "AH0"]
    grid = samples.textgrid(words=words, phones=phones)
    assert read("a.TextGrid", grid) == ["the boat", "is late"]
    grid = samples.textgrid(Mary=["The boat is late."], words=words, phones=phones)
    assert read("a.TextGrid", grid) == ["The boat is late ."]
    with pytest.raises(WorkbenchError, match="no tier of speech among phones"):
        read("a.TextGrid", samples.textgrid(phones=phones))


def cues(*texts, times="00:00:0{0},000 --> 00:00:0{0},900"):
    return "".join(f"\n{n}\n{times.format(n)}\n{text}\n" for n, text in enumerate(texts, 1))


def test_subtitles_lose_the_marks_of_their_own_trade(read):
    text = cues("I was going...", "...to the (sighs) mill.", "- Yes. - No.", "ANN (V.O.): Go.")
    assert read("a.srt", text) == ["I was going to the mill .", "Yes .", "No .", "Go ."]


@pytest.mark.parametrize(("name", "top"), [("a.srt", ""), ("a.vtt", "WEBVTT\n")])
def test_times_are_never_words_and_lose_no_cue(read, name, top):
    for times in ("00:0{0},000 --> 00:0{0},900", "0:0:{0}.0 -> 0:0:{0}:900", "0:0:{0}-->0:0:{0}"):
        assert read(name, top + cues("The tide", "is out.", times=times)) == ["The tide is out ."]
    with pytest.raises(WorkbenchError, match=r"line \d is not two times"):
        read(name, top + cues("The tide", times="00:00:01,000 --> 2"))


def test_a_long_textgrid_may_have_a_time_with_an_exponent(described):
    grid = """File type = "ooTextFile"\nObject class = "TextGrid"\n\nxmin = 0\nxmax = 1
tiers? <exists>\nsize = 1\nitem []:\nitem [1]:\nclass = "IntervalTier"\nname = "Ann"\nxmin = 0
xmax = 1\nintervals: size = 1\nintervals [1]:\nxmin = 6.25e-05\nxmax = 1\ntext = "Row on."\n"""
    assert described("a.TextGrid", grid) == [("Row on.", said("Ann", "0.0", "1.0"))]


@pytest.mark.parametrize("tiers", [("ORT-MAU", "KAN-MAU", "MAU"), ("TokensAlign", "PhonAlign")])
def test_an_aligners_tier_of_words_is_found(described, tiers):
    grid = samples.textgrid(**dict.fromkeys(tiers, ("ro", "on")) | {tiers[0]: ["row", "on"]})
    assert described("a.TextGrid", grid) == [("row on", {"start_time": "0.0", "end_time": "0.5"})]


def test_a_speakers_initials_are_not_taken_for_a_kind_of_tier(read):
    assert "How long ?" in read(
        "a.eaf",
        re.sub(r'TIER_ID="[^"]*" PARTICIPANT="Bo"', 'TIER_ID="MB" PARTICIPANT="MB"', samples.ELAN),
    )


LONG_GRID = """File type = "ooTextFile"\nObject class = "TextGrid"\n\nxmin = 0\nxmax = 2
tiers? <exists>\nsize = 2\nitem []:\n""" + "".join(
    f"""item [{n}]:\nclass = "IntervalTier"\nname = "{name}"\nxmin = 0\nxmax = 2
intervals: size = 2\nintervals [1]:\nxmin = 0\nxmax = 1\ntext = ""
intervals [2]:\nxmin = 1\nxmax = 2\ntext = "{words}"\n"""
    for n, name, words in ((1, "Ann", "Row on."), (2, "Bo", "I am tired."))
)


@pytest.mark.parametrize(
    "grid", [LONG_GRID, samples.textgrid(Ann=["", "Row on."], Bo=["", "I am tired."])]
)
def test_a_textgrid_that_is_cut_short_anywhere_is_refused(read, grid):
    assert set(read("a.TextGrid", grid)) == {"Row on .", "I am tired ."}
    for end in range(1, len(grid.rstrip())):
        with pytest.raises(WorkbenchError):
            read("a.TextGrid", grid[:end])


def test_substation_tags_drawings_and_comments_are_not_speech(read):
    events = (
        ("Dialogue", r"{\i1}Row{\i0}\hon,\N{aside}Bo."),
        ("Dialogue", r"{\an7\p1}m 0 0 l 9 9{\p0}"),
        ("Comment", "Check this."),
    )
    lines = (f"{kind}: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{text}" for kind, text in events)
    assert read("a.ass", "\n".join(["[Script Info]", "[Events]", *lines])) == ["Row on , Bo ."]


@pytest.mark.parametrize("filler", [r"{\i1}", "\n", "\r"])
def test_a_cue_of_200_kilobytes_is_read_whole(read, filler):
    cue = f"Row {filler * (200_000 // len(filler))}on."
    assert read("a.srt", f"1\n00:00:01,000 --> 00:00:02,000\n{cue}\n") == ["Row on ."]
