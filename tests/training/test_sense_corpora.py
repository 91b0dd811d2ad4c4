import pytest

from workbench.lexicon.wordnet import load_wordnet, split_key
from workbench.training.semcor import HELD_OUT, SemcorTag, TaggedDocument, TaggedSentence
from workbench.training.sense_corpora import model_labels
from workbench.training.sense_corpora.gloss_corpus import read_gloss_corpus
from workbench.training.sense_corpora.sources import masc_documents

SHORE, FIRM = "bank%1:17:01::", "bank%1:14:00::"


@pytest.fixture
def labels(monkeypatch):
    def give(*rows):
        names = "document", "sentence", "start", "stop", "keys"
        table = [dict(zip(names, row, strict=True)) for row in rows]
        monkeypatch.setattr(model_labels, "_rows", lambda _: table)

    return give


@pytest.mark.parametrize("name", ["semcor", "masc", "masc-dev"])
def test_our_labels_are_senses_of_one_word_and_spare_the_held_out_documents(name):
    wordnet, rows = load_wordnet(), list(model_labels._rows(name))
    for keys in {row["keys"] for row in rows} - {"-"}:
        assert set(keys.split()) <= set(wordnet.keys(*split_key(keys.split()[0])))
    assert rows
    assert HELD_OUT.isdisjoint(row["document"] for row in rows)


def test_each_written_example_marks_a_word_with_a_real_sense():
    wordnet = load_wordnet()
    for sentence in model_labels.written_examples():
        (tag,) = sentence.tags
        assert tag.start < tag.stop <= len(sentence.forms)
        assert wordnet.ordinal(*tag.keys) is not None


def test_a_repair_changes_only_its_own_tag_and_never_takes_one_away(labels):
    labels(("a", 0, 0, 1, f"{FIRM} {SHORE}"), ("a", 0, 1, 2, "-"), ("b", 0, 2, 3, FIRM))
    tags = tuple(SemcorTag(at, at + 1, "bank", (SHORE,)) for at in range(3))
    document = TaggedDocument("a", True, (TaggedSentence(("bank",) * 3, tags),))
    ((sentence,),) = (found.sentences for found in model_labels.repaired([document]))
    assert [tag.keys for tag in sentence.tags] == [(FIRM, SHORE), (SHORE,), (SHORE,)]


def test_a_sentence_of_masc_that_a_test_set_has_is_left_out(labels, tmp_path):
    labels(("d0", 0, 1, 2, FIRM), ("d0", 1, 1, 2, SHORE))
    texts = ["The bank shut its doors", "The bank was too steep"]
    body = "".join(f"<sentence><wf>{t.replace(' ', '</wf><wf>')}</wf></sentence>" for t in texts)
    path = tmp_path / "train.data.xml"
    path.write_text(f'<corpus source="masc"><text id="d0">{body}</text></corpus>')
    (tmp_path / "train.gold.key.txt").write_text(f"d0.t0 {FIRM}\n")
    (document,) = masc_documents([path], "masc", ["the bank shut its doors ."])
    assert [tag.keys for sentence in document.sentences for tag in sentence.tags] == [(SHORE,)]


def test_a_definition_keeps_its_words_and_its_real_tags(tmp_path):
    (tmp_path / "verb.xml").write_text(
        f"""<wordnet><def><wf>put</wf><aux><wf>in</wf></aux>
        <wf><id sk="purposefully_ignored%0:00:00::"/>some</wf><wf>
        <id sk="{FIRM}"/>bank</wf></def><def><wf>untagged</wf></def></wordnet>"""
    )
    (sentence,) = read_gloss_corpus(tmp_path / "verb.xml")
    assert sentence.forms == ("put", "in", "some", "bank")
    assert sentence.tags == (SemcorTag(3, 4, "bank", (FIRM,)),)
