import pytest

from workbench.analysis.lemmas import lemmatise
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.decisions import LemmaDecision


def lemmas(tagged, decisions=()):
    forms, tags = zip(*(word.split("/") for word in tagged.split()), strict=True)
    return " ".join(lemmatise(load_wordnet(), forms, tags, decisions))


@pytest.mark.parametrize(
    ("tagged", "expected"),
    [
        (
            "Geese/NOUN leaves/NOUN boss/NOUN species/NOUN years/NOUN",
            "goose leaf boss species year",
        ),
        ("saw/VERB saw/NOUN singing/VERB taped/VERB hopped/VERB", "see saw sing tape hop"),
        ("better/ADJ better/ADV larger/ADJ sooner/ADV eager/ADJ", "good well large soon eager"),
        ("Me/PRON wo/AUX n't/PART an/DET '/PART 1,200/NUM", "I will not a 's 1200"),
        (
            "French/ADJ Tuesdays/PROPN Jones/PROPN U.S/PROPN DVDs/NOUN",
            "French Tuesday Jones U.S. DVD",
        ),
        ("they/PRON found/VERB it/PRON to/PART found/VERB", "they find it to found"),
        ("she/PRON 'd/AUX gone/VERB he/PRON 'd/AUX go/VERB", "she have go he would go"),
        ("it/PRON 's/AUX been/AUX it/PRON 's/AUX late/ADJ", "it have be it be late"),
        ("her/PRON dog/NOUN bit/VERB her/PRON", "her dog bite she"),
        ("goin'/VERB re-tagged/VERB", "go re-tag"),
        ("vlogs/NOUN vlogging/VERB gamified/VERB tokenized/VERB", "vlog vlog gamify tokenize"),
    ],
)
def test_lemmas(tagged, expected):
    assert lemmas(tagged) == expected


def test_a_persons_lemma_stands():
    assert lemmas("my/PRON glasses/NOUN", [LemmaDecision(2, "glasses")]) == "my glasses"
