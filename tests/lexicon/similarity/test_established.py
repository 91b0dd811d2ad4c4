import random
from collections import defaultdict

import networkx
import numpy as np
import pytest

from tests.lexicon.reference import nltk_wordnet
from tests.lexicon.similarity.pairs import NOUNS, sample
from workbench.lexicon.similarity.catalogue import MeasureOptions
from workbench.lexicon.similarity.graphs import graph_of, reach
from workbench.model.errors import WorkbenchError

NOUNS_AND_VERBS = range(NOUNS + 13_767)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("wordnet")


@pytest.fixture(scope="module")
def nltk(folder):
    return nltk_wordnet(folder)


@pytest.fixture(scope="module")
def theirs(wordnet, nltk):
    def find(number):
        sense = wordnet.sense(wordnet.synset_senses[number][0])
        letter = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}[sense.pos]
        offset = nltk._lemma_pos_offset_map[sense.lemma][letter][sense.number - 1]
        return nltk.synset_from_pos_and_offset(letter, offset)

    return find


@pytest.fixture(scope="module")
def counts(nltk, folder):
    """A made-up `wordnet_ic` file, with some synsets unseen, as NLTK's tables and as lines."""
    tables, lines, chance = {}, [], random.Random(1)
    for letter, name in ("n", "noun"), ("v", "verb"):
        table = tables[letter] = defaultdict(float)
        for line in (folder / f"data.{name}").read_text("utf-8").splitlines():
            if not line.startswith(" "):
                is_root = " @" not in line.partition("|")[0]
                count = table[int(line[:8])] = 900 if is_root else chance.choice([0, 1.5, 7, 60])
                table[0] += count * is_root
                if count or letter == "n":  # The real files leave out some verbs.
                    lines.append((int(line[:8]), f"{letter} {count}{' ROOT' * is_root}\n"))
    return tables, lines


def count_file(path, lines, shift=0):
    path.write_text("wnver::made-up\n" + "".join(f"{at + shift}{rest}" for at, rest in lines))
    return MeasureOptions(counts=path)


@pytest.mark.parametrize("name", ["path", "wup"])
def test_path_measures_equal_nltks_for_any_parts_of_speech(wordnet, measure, theirs, synset, name):
    pairs = sample(wordnet, random.Random(1), 2500)
    pairs += [(synset("person#1"), synset(other)) for other in ("person#1", "dog#1", "monk#1")]
    pairs += [(b, a) for a, b in pairs]
    expected = [getattr(theirs(a), f"{name}_similarity")(theirs(b)) for a, b in pairs]
    assert measure(name).pairs(*np.transpose(pairs)) == pytest.approx(expected)


def test_lch_equals_nltks(wordnet, measure, theirs, nltk):
    # NLTK would read every noun to find this.
    nltk._max_depth["n", False] = 19
    pairs = sample(wordnet, random.Random(2), 600, NOUNS_AND_VERBS)
    pairs = [(a, b) for a, b in pairs if (a < NOUNS) == (b < NOUNS)]
    expected = [theirs(a).lch_similarity(theirs(b)) for a, b in pairs]
    assert [measure("lch")(a, b) for a, b in pairs] == pytest.approx(expected)


@pytest.mark.parametrize(("name", "shift"), [("res", 0), ("jcn", 18), ("lin", -18)])
def test_content_measures_equal_nltks_with_either_copys_offsets(
    wordnet, measure, theirs, counts, tmp_path, name, shift
):
    ours = measure(name, count_file(tmp_path / "ic.dat", counts[1], shift))
    pairs = sample(wordnet, random.Random(3), 600, NOUNS_AND_VERBS)
    pairs = [(a, b) for a, b in pairs if (a < NOUNS) == (b < NOUNS)]
    expected = [getattr(theirs(a), f"{name}_similarity")(theirs(b), counts[0]) for a, b in pairs]
    assert ours.pairs(*np.transpose(pairs)) == pytest.approx(expected)


def test_content_is_counted_from_wordnets_tags_plus_one(wordnet, measure, synset):
    def tags(number):
        return 1 + sum(wordnet.sense(s).count for s in set(wordnet.synset_senses[number]))

    leaf, total = synset("noon#1"), sum(map(tags, range(NOUNS)))
    assert measure("res")(leaf, leaf) == pytest.approx(np.log(total / tags(leaf)))
    assert measure("res")(leaf, synset("dog#1")) == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("wnver::x\n1740n many ROOT\n", "Line 2"),
        ("wnver::x\n1740n 5\n", "ROOT"),
        ("wnver::x\n1830n 5 ROOT\n", "offsets"),
    ],
)
def test_a_bad_count_file_is_refused_with_the_cause(measure, tmp_path, text, cause):
    (tmp_path / "ic.dat").write_text(text)
    with pytest.raises(WorkbenchError, match=cause):
        measure("lin", MeasureOptions(counts=tmp_path / "ic.dat"))


def test_edge_is_twice_the_depth_less_the_path(measure, synset):
    assert measure("edge")(synset("dog#1"), synset("cat#1")) == 2 * 19 - 4


def test_sussna_weighs_a_link_by_its_depth_and_its_rivals(wordnet, measure, synset):
    hammer, tool = synset("hammer#2"), synset("hand_tool#1")
    rivals = len(wordnet.synset_relations.of(tool)["hyponym"])
    assert measure("sussna")(hammer, tool) == pytest.approx(1 / (1 + (1 + 2 - 1 / rivals) / 20))
    hot, cold = synset("hot#1", "ADJ"), synset("cold#1", "ADJ")
    assert measure("sussna")(hot, cold) == pytest.approx(1 / (1 + 2.5))
    assert measure("sussna")(synset("finger#1"), synset("hand#1")) > 0.8


def test_reach_finds_the_cheapest_paths_of_a_graph_with_cycles():
    chance = np.random.default_rng(1)
    graph = graph_of(*chance.integers(0, 40, (2, 90)), 40)
    costs = chance.random(len(graph.targets))
    network = networkx.empty_graph(40, networkx.DiGraph)
    network.add_weighted_edges_from(zip(graph.sources, graph.targets, costs, strict=True))
    lengths = networkx.all_pairs_dijkstra_path_length(network)
    rows, totals = reach(graph, costs)
    found = dict(zip(zip(rows.sources, rows.targets, strict=True), totals, strict=True))
    assert found == pytest.approx({(a, b): n for a, row in lengths for b, n in row.items()})


@pytest.mark.parametrize(
    ("first", "second", "pos", "score"),
    [
        ("car", "car", "NOUN", 24),
        ("car", "automobile", "NOUN", 16),
        ("hot", "cold", "ADJ", 16),
        ("school", "private_school", "NOUN", 16),
        ("car", "motor_vehicle", "NOUN", 7),
        ("snore", "sleep", "VERB", 7),
        ("violin", "cello", "NOUN", 8 - 2 - 1),
        ("scalding", "noon", "NOUN", 0),
        ("sweltering", "cold", "ADJ", 8 - 2),
    ],
)
def test_hso_grades_the_kinds_of_relation(wordnet, measure, first, second, pos, score):
    senses = (wordnet.senses(word, pos) or wordnet.look_up(word) for word in (first, second))
    assert measure("hso").words(*senses).score == score
