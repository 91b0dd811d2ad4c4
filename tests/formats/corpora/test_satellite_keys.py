import msgspec
import pytest

import workbench
from tests.conftest import INPUTS
from workbench.formats.corpora.sense_map import read_sense_map
from workbench.formats.reading import read_file
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.decisions import SenseDecision, of_kind
from workbench.model.tags import canonical_key

REPORTED = INPUTS / "reported"
QUICK, AS_UFSAC = "quick%5:00:00:fast:01", "quick%3:00:00:fast:01"


def test_every_adjective_key_is_restored_from_either_type():
    wordnet = load_wordnet()
    keys = [wordnet.sense_keys[ordinal] for ordinal in range(0, len(wordnet.sense_numbers), 7)]
    for old, new in (("%5", "%3"), ("%3", "%5")):
        assert [canonical_key(key.replace(old, new)) for key in keys] == keys
    assert [sense.key for sense in wordnet.look_up(AS_UFSAC)] == [QUICK]
    assert canonical_key("HARD%3") == "HARD%3"


@pytest.mark.parametrize("gold", ["satellite-1.data.xml", "satellite-1.gold.key.txt"])
def test_both_spellings_score_and_agree_as_one_sense(gold, tmp_path):
    keys = (REPORTED / "satellite-1.gold.key.txt").read_text().replace("%3", "%5")
    (ours := tmp_path / "ours.key").write_text(keys)
    assert workbench.evaluate(REPORTED / gold, ours).overall.f1 == 1
    assert workbench.evaluate(ours, REPORTED / gold).overall.f1 == 1
    assert workbench.agree(REPORTED / gold, ours).senses.observed == 1


def test_a_corpus_a_sense_map_and_an_older_project_give_wordnets_key():
    (imported,) = read_file(REPORTED / "satellite-2.conllu")
    (tag,) = of_kind(imported.decisions[0], SenseDecision)
    assert tag.keys == (QUICK,)
    assert read_sense_map(f"{AS_UFSAC} 2 fast".encode(), "map") == {QUICK: ("fast", 2)}
    stored = msgspec.json.encode(tag).replace(b"%5", b"%3")
    assert msgspec.json.decode(stored, type=SenseDecision) == tag
