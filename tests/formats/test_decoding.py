import random

import pytest

from tests.conftest import INPUTS
from workbench.formats.files import decode
from workbench.formats.reading import read_file

TEXT = "She didn’t go to the café.\n“Naïve,” said Dvořák — voilà…\n"


def test_a_stray_byte_leaves_the_rest_of_a_utf8_file_intact():
    (imported,) = read_file(INPUTS / "reported" / "stray-byte.txt")
    assert imported.document.text == "She didn’t go to the café. " * 3 + "It cost £5."


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_any_stray_byte_between_words_harms_no_word(mark):
    chance, words = random.Random(3), TEXT.split(" ")
    for byte in range(0x80, 0x100):
        pieces = [word.encode() for word in words]
        pieces.insert(chance.randrange(1, len(words)), bytes([byte]) + b"x")
        found = decode(mark.encode() + b" ".join(pieces), "a.txt").split(" ")
        assert [word for word in found if not word.endswith("x")] == words


def test_windows_1252_that_could_pass_for_utf8_in_places_is_kept():
    text = "“CAFÉ” said JOSÉ’S friend, “café…” costs £5."
    assert decode(text.encode("windows-1252"), "a.txt") == text


def test_sound_utf8_that_quotes_mojibake_is_not_mended():
    assert decode("It showed didnâ€™t.".encode(), "a.txt") == "It showed didnâ€™t."


@pytest.mark.parametrize("stray", [b"\x92", b"\xe9", b"\xa3"])
def test_a_stray_byte_leaves_phonetic_and_foreign_letters_whole(stray):
    text = "She didn’t say ə, ŋ, rēx, Œuvre, Š or ƿ in the caf"
    assert decode(text.encode() + stray, "a.txt") == text + stray.decode("windows-1252")
