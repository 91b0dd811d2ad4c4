from workbench.data.folders import resource
from workbench.lexicon.sense_table import modern_senses
from workbench.lexicon.wordnet import load_wordnet


def test_every_sense_has_a_gloss_two_examples_and_a_key_that_wordnet_lacks():
    table, wordnet = modern_senses(), load_wordnet()
    senses = [sense for entry in table.entries for sense in table.senses(*entry)]
    assert len({sense.key for sense in senses}) == len(senses) >= 1500
    assert [s.key for s in senses if not s.gloss or len(set(s.examples)) != 2] == []
    assert [s.key for s in senses if wordnet.ordinal(s.key) is not None] == []
    assert "model-written" in resource("senses/modern.tsv").read_text("utf-8").splitlines()[0]
