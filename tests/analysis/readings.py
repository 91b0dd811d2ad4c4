"""Sentences analysed by the real parser with no model, and steered to one reading by decisions."""

from functools import cache

from hypothesis import strategies as st

from workbench.analysis.analyser import Analyser
from workbench.analysis.jobs import Job, Settings, Wants
from workbench.analysis.segmentation import segment
from workbench.model.decisions import LinkDecision, PosDecision
from workbench.model.linkage import Link, Linkage
from workbench.model.tags import UPOS
from workbench.model.text import Sentence, Token


@cache
def analyser():
    return Analyser(Settings(ranker="cost"))


def decision(sentence, written):
    """`dog/NOUN` fixes a tag, `saw-MVp-with` accepts a link, and `!saw-MVp-with` rejects it."""
    forms = ["WALL", *sentence.forms]
    if "/" in written:
        word, tag = written.split("/")
        return PosDecision(forms.index(word), tag)
    left, label, right = written.lstrip("!").split("-")
    first = forms.index(left)
    return LinkDecision(first, forms.index(right, first + 1), label, written[0] != "!")


def analysed(text, decisions="", *others):
    [sentence] = segment(text, "lines")
    decided = (*(decision(sentence, written) for written in decisions.split()), *others)
    wants = Wants(parse=True, tree=True, phrases=True)
    [[analysis]] = analyser().analyse(Job((sentence,), {0: decided}, wants))
    assert not analysis.parse.conflict
    assert not analysis.parse.own_links
    return sentence, analysis


@st.composite
def nonsense(draw, words):
    """A sentence with any tags and any links, crossing ones too."""
    forms = draw(st.lists(words, min_size=1, max_size=9))
    tags = tuple(draw(st.sampled_from(UPOS)) for _ in forms)
    ends = st.lists(st.integers(0, len(forms)), min_size=2, max_size=2, unique=True).map(sorted)
    labels = st.sampled_from(analyser().parser.labels)
    links = {Link(*pair, draw(labels)) for pair in draw(st.lists(ends, max_size=12))}
    sentence = Sentence("", 0, tuple(Token(form, 0, 0) for form in forms))
    return sentence, tags, Linkage(tuple(sorted(links)), (), (), tags, 0, 1)
