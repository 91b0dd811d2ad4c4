"""No sense fits, and senses that are known only by their glosses."""

import random
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from workbench.analysis.learning import NO_FIT, Exemplar, Exemplars, with_vectors, word_vector
from workbench.analysis.segmentation import segment
from workbench.analysis.senses.gloss_vectors import GlossReader
from workbench.analysis.senses.scorer import SenseScorer, load_sense_heads
from workbench.lexicon.inventory import load_inventory
from workbench.lexicon.sense_table import keep_table
from workbench.model.analysis import Target
from workbench.model.inventory import MODERN, DictionarySense, InventorySpec
from workbench.neural.model import load_model

model = cache(load_model)
RIVER, MONEY = "We fished from the muddy bank of the river.", "The bank refused to lend me money."
ONLINE, ILLNESS = "Her video went viral on YouTube.", "The doctor diagnosed a viral infection."


def scorer_of(spec=None):
    return SenseScorer(load_inventory(spec), model(), load_sense_heads("fast"))


def use(text, lemma, pos):
    forms = segment(text)[0].forms
    token = next(n for n, form in enumerate(forms, 1) if form.startswith(lemma))
    return Target((token,), lemma, pos, ()), model().read([forms])[0]


def tag(text, lemma, pos, spec=None):
    target, encoded = use(text, lemma, pos)
    return scorer_of(spec).score(with_vectors([target], encoded), encoded)[0]


def table(*senses):
    rows = [(key, "bank", "NOUN", gloss, (), "") for key, gloss in senses]
    return InventorySpec(keep_table("banks", rows))


def test_a_modern_use_of_a_word_with_one_sense_is_not_shown_as_sure():
    modern, plain = tag(ONLINE, "viral", "ADJ"), tag(ILLNESS, "viral", "ADJ")
    assert modern.senses == plain.senses == (("viral%3:01:00::", 1.0),)
    assert modern.likeliest[1] < 0.5 < 0.9 < plain.likeliest[1]


@pytest.mark.parametrize("spec", [None, InventorySpec(additions=(MODERN,))])
def test_a_plain_use_stays_sure_beside_modern_ones(spec):
    texts = "That clip is viral on YouTube, and her photo went viral on Instagram too.", ILLNESS
    encoded = model().read([segment(text)[0].forms for text in texts])[1]
    (plain,) = scorer_of(spec).score([use(ILLNESS, "viral", "ADJ")[0]], encoded)
    assert plain.likeliest[0] == "viral%3:01:00::" and plain.likeliest[1] > 0.85


def test_the_supplement_takes_that_use_once_it_is_offered():
    spec = InventorySpec(additions=(MODERN,))
    modern, plain = (tag(text, "viral", "ADJ", spec) for text in (ONLINE, ILLNESS))
    assert ":modern:" in modern.likeliest[0] and modern.no_fit < 0.1
    assert plain.likeliest[0] == "viral%3:01:00::"


def test_a_tables_senses_are_told_apart_by_their_glosses():
    spec = table(("firm", "a business that keeps money"), ("shore", "the land beside a stream"))
    assert [tag(t, "bank", "NOUN", spec).likeliest[0] for t in (MONEY, RIVER)] == ["firm", "shore"]


@pytest.mark.parametrize("key", ["firm", "bank%1:14:00::"])
def test_a_table_that_lacks_the_right_sense_is_in_doubt(key):
    spec = table((key, "a business that keeps money"))
    assert tag(RIVER, "bank", "NOUN", spec).no_fit > 0.3 > tag(MONEY, "bank", "NOUN", spec).no_fit


def test_added_senses_leave_the_odds_of_the_others_alone():
    scorer, rng = scorer_of(), random.Random(0)
    target, encoded = use(MONEY, "bank", "NOUN")
    (before,) = scorer.score([target], encoded)
    senses, parts = (
        load_inventory().senses("bank", "NOUN"),
        ["river", "~", "💰", "[SEP]", " ", "x" * 900],
    )
    for _ in range(8):
        texts = ["".join(rng.choices(parts, k=rng.randrange(4))) for _ in range(3)]
        added = tuple(DictionarySense(str(n), "bank", "NOUN", t, (t,)) for n, t in enumerate(texts))
        after = scorer.with_added(before, word_vector(target, encoded), senses, added)
        p = np.array([p for _, p in after.senses])
        assert p.sum() == pytest.approx(1) and 0 <= after.no_fit <= before.no_fit
        assert p[:-3] / p[:-3].sum() == pytest.approx([p for _, p in before.senses], abs=1e-6)


def test_a_gloss_is_read_once_and_a_damaged_cache_costs_only_time(tmp_path, monkeypatch):
    encoder, wordnet = model(), load_inventory().wordnet30
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path))
    sense = DictionarySense("1", "vape", "VERB", "smoke an e-cigarette", ("He was vaping.", "No."))
    first = GlossReader(encoder, wordnet).vectors(sense)
    assert len(first) == 2
    with monkeypatch.context() as patch:
        patch.setattr(encoder, "read", None)
        assert (GlossReader(encoder, wordnet).vectors(sense) == first).all()
    assert (GlossReader(encoder, wordnet).vectors(replace(sense, gloss="fog"))[0] != first[0]).any()
    next(tmp_path.rglob("vectors.db")).write_bytes(b"damaged" * 999)
    assert (GlossReader(encoder, wordnet).vectors(sense) == first).all()


def test_a_persons_no_fitting_sense_teaches_similar_uses_only():
    texts = "I keep my ether in a crypto wallet.", "Send the bitcoin to this wallet address."
    marked, alike = (tag(text, "wallet", "NOUN") for text in texts)
    plain = tag("He took a dollar from his leather wallet.", "wallet", "NOUN")
    marked, alike, plain = (replace(target, no_fit=0.02) for target in (marked, alike, plain))
    taught = Exemplars([Exemplar.of(NO_FIT, marked, 1)]).adapt([alike, plain], [1, 1])
    assert [target.probably_fits for target in taught] == [False, True]
