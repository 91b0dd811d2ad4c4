"""The checker of UD's rules, against UD's own validator."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import workbench
from tests.accuracy.test_floors import GOLD
from tests.ud_tools import validator_errors
from workbench.analysis.dependencies import relation_names
from workbench.analysis.validation import broken_rules
from workbench.model.analysis import Dependency
from workbench.model.tags import UPOS
from workbench.training.treebank import read_treebank

FEATURES = ("_", "ExtPos=ADP", "Typo=Yes", "Polarity=Neg", "Poss=Yes", "Number=Dual", "Tense=Past")
# The validator has no error for an orphan, and crashes on one that is the root.
RELATIONS = (
    *sorted({*relation_names()} - {"orphan"}),
    "nmod:own",
    *["punct", "goeswith", "obl", "obj", "fixed"] * 4,
)


@pytest.fixture(scope="module")
def analysed():
    (trees,) = read_treebank(GOLD)
    return list(workbench.analyse(" ".join(tree.sentence.text for tree in trees)))


def damaged(analysis, chance):
    columns = {name: list(getattr(analysis, name)) for name in ("tree", "tags", "feats", "lemmas")}
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(analysis.tags))
        head = chance.choice([n for n in range(len(analysis.tags) + 1) if n != at + 1])
        arc = columns["tree"][at]
        name, value = chance.choice(
            [
                ("tree", Dependency(head, arc.relation, "human")),
                ("tree", Dependency(arc.head, chance.choice(RELATIONS), "human")),
                ("tree", Dependency(head, chance.choice(RELATIONS), "human")),
                ("tags", chance.choice(UPOS)),
                ("feats", chance.choice(FEATURES)),
                ("lemmas", chance.choice(["_", "seem", "two words"])),
            ]
        )
        columns[name][at] = value
    return replace(analysis, **{name: tuple(column) for name, column in columns.items()})


def as_conllu(number, sentence, analysis):
    lines = [f"# sent_id = {number}", f"# text = {sentence.text}"]
    for at, (token, arc) in enumerate(zip(sentence.tokens, analysis.tree, strict=True)):
        glued = any(token.end == after.start for after in sentence.tokens[at + 1 :])
        tags = analysis.lemmas[at], analysis.tags[at], analysis.xpos[at], analysis.feats[at]
        cells = at + 1, token.text, *tags, arc.head, arc.relation, "_"
        lines.append("\t".join([*map(str, cells), "SpaceAfter=No" if glued else "_"]))
    return "\n".join(lines) + "\n\n"


def test_our_own_trees_break_no_rule(analysed):
    assert [broken_rules(a.sentence, a.analysis) for a in analysed] == [[]] * len(analysed)


def test_it_names_the_rules_that_the_validator_names_in_damaged_trees(analysed):
    chance = random.Random(0)
    cases = [(a.sentence, damaged(a.analysis, chance)) for a in analysed * 60]
    errors = validator_errors("".join(as_conllu(n, *case) for n, case in enumerate(cases)))
    seen = Counter()
    for number, case in enumerate(cases):
        ours = {violation.rule for violation in broken_rules(*case)}
        theirs = errors.get(str(number), set())
        theirs = {"feature-not-permitted" if "feature" in rule else rule for rule in theirs}
        if theirs & {"non-tree", "multiple-roots"}:  # The validator stops at the first of these.
            assert ours >= theirs, as_conllu(number, *case)
        else:
            assert ours == theirs, as_conllu(number, *case)
        seen.update(ours)
    assert len(seen) >= 30
