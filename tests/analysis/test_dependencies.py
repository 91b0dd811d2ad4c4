"""Trees read off linkages that are written out by hand, so that no ranking is involved."""

import io
import re
from dataclasses import dataclass

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import log_softmax
from udtools.validator import Validator

from workbench.analysis.dependencies import dependency_tree, relation_names
from workbench.analysis.dependencies.rules import link_rules, read_rules
from workbench.analysis.dependencies.spanning_tree import maximum_spanning_tree
from workbench.model.analysis import Dependency
from workbench.model.decisions import HeadDecision, LinkageDecision, LinkDecision
from workbench.model.errors import WorkbenchError
from workbench.model.linkage import Link, Linkage, ParsedWord
from workbench.model.tags import UPOS
from workbench.model.text import Sentence, Token


@dataclass
class Model:
    heads: np.ndarray
    by_pair: np.ndarray
    relation_names: tuple = tuple(relation_names())

    def relations(self, dependents, heads):
        return self.by_pair[dependents - 1, heads]


def sure_of(length, *arcs):
    """A model that believes in the given (dependent, head, relation) arcs."""
    heads = np.zeros((length, length + 1))
    relations = np.zeros((length, length + 1, len(relation_names())))
    for dependent, head, relation in arcs:
        heads[dependent - 1, head] = 9
        relations[dependent - 1, head, relation_names().index(relation)] = 9
    return Model(log_softmax(heads, axis=1), log_softmax(relations, axis=2))


def sentence_of(forms):
    text = " ".join(forms)
    return Sentence(text, 0, tuple(Token(m[0], *m.span()) for m in re.finditer(r"\S+", text)))


def tree_of(tagged, links, decisions=(), arcs=None, words=()):
    forms, tags = zip(*(word.rsplit("/", 1) for word in tagged.split()), strict=True)
    found = re.findall(r"(\d+)-([^-]+)-(\d+)", links)
    linked = tuple(sorted(Link(int(left), int(right), label) for left, label, right in found))
    linkage = Linkage(linked, (), words, tags, 0, 1)
    return dependency_tree(sentence_of(forms), linkage, tags, decisions, arcs)


def written(tree):
    return " ".join(f"{arc.head}:{arc.relation}" for arc in tree)


@pytest.mark.parametrize(
    ("tagged", "links", "expected"),
    [
        (
            "Ann/PROPN lent/VERB Bo/PROPN maps/NOUN ./PUNCT",
            "0-Wd-1 0-WV-2 1-Ss-2 2-Os-3 2-Opn-4 0-Xp-5",
            "2:nsubj 0:root 2:iobj 2:obj 2:punct",
        ),
        (
            "Tea/NOUN has/AUX been/AUX served/VERB",
            "0-Wd-1 0-WV-4 1-Ss-2 2-PPf-3 3-Pv-4",
            "4:nsubj:pass 4:aux 4:aux:pass 0:root",
        ),
        (
            "Owls/NOUN are/AUX in/ADP the/DET barn/NOUN",
            "0-Wd-1 0-WV-2 1-Spx-2 2-Pp-3 3-Js-5 4-Ds-5",
            "5:nsubj 5:cop 5:case 5:det 0:root",
        ),
        (
            "There/PRON is/VERB soup/NOUN",
            "0-Wd-1 0-WV-2 1-SFst-2 2-Out-3",
            "2:expl 0:root 2:nsubj",
        ),
        (
            "We/PRON sell/VERB figs/NOUN ,/PUNCT nuts/NOUN and/CCONJ rice/NOUN",
            "0-Wd-1 0-WV-2 1-Sp-2 2-Op-4 3-SJlp-4 4-SJrp-6 5-SJlp-6 6-SJru-7",
            "2:nsubj 0:root 2:obj 5:punct 3:conj 7:cc 3:conj",
        ),
        (
            "Boats/NOUN that/PRON leak/VERB sink/VERB",
            "0-Wd-1 0-WV-4 1-R-2 1-Bp-3 2-RS-3 1-Sp-4",
            "4:nsubj 3:nsubj 1:acl:relcl 0:root",
        ),
        (
            "Songs/NOUN which/PRON we/PRON want/VERB to/PART sing/VERB",
            "0-Wa-1 1-R-2 2-Cr-3 2-CV-4 3-Sp-4 4-TO-5 4-IV-6 5-I*t-6 1-Bp-6",
            "0:root 6:obj 4:nsubj 1:acl:relcl 6:mark 4:xcomp",
        ),
        (
            "If/SCONJ it/PRON snows/VERB ,/PUNCT we/PRON ski/VERB",
            "0-Wd-5 0-WV-6 1-Cs-2 1-CV-3 2-Ss-3 1-Xc-4 1-CO*s-5 5-Sp-6",
            "3:mark 3:nsubj 6:advcl 3:punct 6:nsubj 0:root",
        ),
        (
            "Ada/PROPN Byron/PROPN 's/PART notes/NOUN",
            "0-Wa-4 1-G-2 2-YS-3 3-Dmc-4",
            "4:nmod:poss 1:flat 1:case 0:root",
        ),
        (
            "What/PRON did/AUX she/PRON dream/VERB about/ADP ?/PUNCT",
            "0-Wb-1 1-Rw-2 2-SIs-3 2-I*d-4 4-MVp-5 1-Bsw-5",
            "4:obl 4:aux 4:nsubj 0:root 1:case 4:punct",
        ),
        (
            "Bells/NOUN rang/VERB and/CCONJ dogs/NOUN barked/VERB",
            "0-Wd-1 0-WV-2 1-Sp-2 0-Xx-3 3-Wdc-4 3-WV-5 4-Sp-5",
            "2:nsubj 0:root 5:cc 5:nsubj 2:conj",
        ),
    ],
)
def test_a_linkage_gives_its_tree_with_no_model(tagged, links, expected):
    assert written(tree_of(tagged, links)) == expected


def test_the_tokens_of_one_parser_word_are_attached_as_guesses():
    words = (ParsedWord(2, 3, 2, "can't"),)
    tree = tree_of("I/PRON ca/AUX n't/PART swim/VERB", "0-WV-4 1-Sp-2 2-I-4", words=words)
    assert written(tree) == "4:nsubj 4:aux 4:advmod 0:root"
    assert [arc.source for arc in tree] == ["linkage", "linkage", "guess", "linkage"]


SPOTTED = "We/PRON spotted/VERB deer/NOUN with/ADP binoculars/NOUN"
SPINE = "0-Wd-1 0-WV-2 1-Sp-2 2-Op-3 4-Jp-5 "
ON_NOUN = sure_of(5, (5, 3, "nmod"))


def test_the_linkage_outweighs_the_model():
    assert written(tree_of(SPOTTED, SPINE + "2-MVp-4", arcs=ON_NOUN)).split()[4][0] == "2"


def test_of_two_attachments_the_accepted_one_counts_and_else_the_likelier():
    both = SPINE + "2-MVp-4 3-Mp-4"
    assert tree_of(SPOTTED, both, arcs=ON_NOUN)[4].head == 3
    assert tree_of(SPOTTED, both, [LinkDecision(2, 4, "MV", True)], ON_NOUN)[4].head == 2


def test_a_guess_does_not_bring_back_a_rejected_arc():
    assert tree_of(SPOTTED, SPINE, arcs=ON_NOUN)[4].head == 3
    assert tree_of(SPOTTED, SPINE, [LinkDecision(3, 4, "M", False)], ON_NOUN)[4].head != 3


@pytest.mark.parametrize("label", ["", "MVp", "Xc", "NONSENSE"])
def test_a_drawn_link_outweighs_the_linkage_and_the_model(label):
    tree = tree_of(SPOTTED, SPINE + "3-Mp-4", [LinkDecision(2, 5, label, True)], ON_NOUN)
    assert (tree[4].head, tree[4].source) == (2, "linkage")


def test_a_link_that_contradicts_the_tags_counts_only_once_it_is_accepted():
    tagged, links = "Geese/NOUN fly/VERB south/ADV", "0-WV-2 1-Sp-2 2-Ds-3"
    model = sure_of(3, (3, 2, "advmod"))
    assert tree_of(tagged, links, arcs=model)[2] == Dependency(2, "advmod", "guess")
    assert tree_of(tagged, links, [LinkDecision(2, 3, "D", True)], model)[1].head == 3


def test_a_loose_reading_gives_way_to_a_decision_on_the_link():
    tagged = "Police/NOUN on/ADP Friday/PROPN left/VERB"
    links, model = "0-WV-4 1-Mp-2 2-Js-3 1-Sp-4", sure_of(4, (3, 4, "obl"))
    assert tree_of(tagged, links, arcs=model)[2].head == 4
    assert tree_of(tagged, links, [LinkDecision(1, 2, "M", True)], model)[2].head == 1
    assert tree_of(tagged, links, [LinkDecision(2, 4, "", False)], model)[2].head == 1
    whole = (Link(0, 4, "WV"), Link(1, 2, "Mp"), Link(1, 4, "Sp"), Link(2, 3, "Js"))
    assert tree_of(tagged, links, [LinkageDecision(whole, True)], model)[2].head == 4


def test_an_unlinked_word_can_head_a_linked_one_unless_the_link_is_accepted():
    tagged, links = "Call/VERB tech/NOUN suport/NOUN", "0-Wi-1 1-Os-2"
    model, words = sure_of(3, (2, 3, "compound"), (3, 1, "obj")), (ParsedWord(3, 3, 3, ""),)
    assert tree_of(tagged, links, (), model, words)[1] == Dependency(3, "compound", "guess")
    assert tree_of(tagged, links, [LinkDecision(1, 2, "O", True)], model, words)[1].head == 1


def test_accepting_a_link_to_a_name_keeps_the_name_whole():
    tagged, links = "Ada/PROPN Byron/PROPN wrote/VERB", "0-WV-3 1-G-2 2-Ss-3"
    tree = tree_of(tagged, links, [LinkDecision(2, 3, "S", True)])
    assert written(tree) == "3:nsubj 1:flat 0:root"


def test_a_copula_that_is_made_the_root_keeps_its_subject():
    links = "0-WV-2 1-Ss-2 2-Pa-3"
    tree = tree_of("Ice/NOUN is/AUX cold/ADJ", links, [HeadDecision(2, 0, "root")])
    assert [arc.head for arc in tree] == [2, 0, 2]


def test_of_heads_that_make_a_cycle_the_later_holds():
    decisions = [HeadDecision(1, 3, "dep"), HeadDecision(3, 1, "appos")]
    tree = tree_of(SPOTTED, SPINE, decisions)
    assert (tree[2].head, tree[2].relation) == (1, "appos")
    assert tree[0].head != 3


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("S | nsubj(R L)", "three cells"),
        ("S | | subject(R L)", "no relation subject"),
        ("S | left:NOUN | nsubj(R L)", "not a condition"),
        ("S | | nsubj R L", "not an arc"),
        ("S | | @subject(R L)", "before it is defined"),
    ],
)
def test_a_mistake_in_the_table_is_named_with_its_line(tmp_path, row, complaint):
    path = tmp_path / "links.txt"
    path.write_text(f"# Rules\n{row}\n")
    with pytest.raises(WorkbenchError, match=f"line 2: .*{complaint}"):
        read_rules(path)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(2, 9), st.integers(0, 2**32), st.sampled_from([0, 20, 200]))
def test_the_spanning_tree_is_the_best_with_one_root(size, seed, lure):
    scores = np.random.default_rng(seed).integers(0, 30, (size, size)).astype(float)
    scores[:, 0] += lure
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(
        (h, d, scores[d, h] + 1000 * (h > 0)) for d in range(1, size) for h in range(size) if h != d
    )
    best = sum(scores[d, h] for h, d in nx.maximum_spanning_arborescence(graph).edges)
    heads = maximum_spanning_tree(scores)
    assert nx.is_arborescence(nx.DiGraph((heads[d], d) for d in range(1, size)))
    assert heads[1:].count(0) == 1
    assert sum(scores[d, heads[d]] for d in range(1, size)) == best


@st.composite
def annotated_linkages(draw):
    """Any links at all, sensible or not, with head decisions that fit into one tree."""
    length = draw(st.integers(1, 9))
    forms = [draw(st.sampled_from(["it", "is", "what", "there", "to", "("])) for _ in range(length)]
    tags = tuple(draw(st.sampled_from(UPOS)) for _ in forms)
    labels = st.sampled_from(sorted({label for rule in link_rules() for label in rule.labels}))
    ends = st.lists(st.integers(0, length), min_size=2, max_size=2, unique=True).map(sorted)
    link = st.builds(lambda pair, label: Link(*pair, label), ends, labels)
    links = tuple(sorted(draw(st.sets(link, max_size=12))))
    words = draw(st.sampled_from([(), (ParsedWord(1, length, length, "word"),)]))
    decisions = [
        LinkDecision(k.left, k.right, k.label, draw(st.booleans()))
        for k in draw(st.lists(st.sampled_from(links) | link if links else link, max_size=3))
    ]
    decisions += draw(st.sampled_from([[], [LinkageDecision(links, True)]]))
    order = draw(st.permutations(range(1, length + 1)))
    for place in draw(st.sets(st.integers(0, length - 1), max_size=4)):
        head = draw(st.sampled_from(order[:place])) if place else 0
        relation = draw(st.sampled_from(["obj", "case", "conj"])) if place else "root"
        decisions.append(HeadDecision(order[place], head, relation))
    random = np.random.default_rng(draw(st.integers(0, 99)))
    model = Model(
        log_softmax(random.normal(0, 60, (length, length + 1)), axis=1),
        log_softmax(random.normal(0, 9, (length, length + 1, len(relation_names()))), axis=2),
    )
    linkage = Linkage(links, (), words, tags, 0, 1)
    return sentence_of(forms), linkage, tags, decisions, draw(st.sampled_from([None, model]))


@pytest.fixture(scope="module")
def validator():
    return Validator(lang="en", level=2, output=None)


@settings(derandomize=True, max_examples=250, deadline=None)
@given(annotated_linkages())
def test_any_linkage_and_decisions_give_a_valid_tree_that_obeys_them(validator, case):
    sentence, _, tags, decisions, _ = case
    tree = dependency_tree(*case)
    for d in decisions:
        if isinstance(d, HeadDecision):
            arc = tree[d.token - 1]
            assert (arc.head, arc.relation, arc.source) == (d.head, d.relation, "human")
    rows = [
        f"{number}\t{form}\t{form}\t{tag}\t_\t_\t{arc.head}\t{arc.relation}\t_\t_\n"
        for number, (form, tag, arc) in enumerate(zip(sentence.forms, tags, tree, strict=True), 1)
    ]
    text = f"# sent_id = 1\n# text = {sentence.text}\n{''.join(rows)}\n"
    assert validator.validate_file_handle(io.StringIO(text)).passed(), text
    assert [arc.relation == "root" for arc in tree] == [arc.head == 0 for arc in tree]
