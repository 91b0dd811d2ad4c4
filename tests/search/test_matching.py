"""Random queries on random corpora, against matchers that try everything.

Each generator gives a query's text beside its meaning as a function, so the parsers are tested too.
"""

import random
import re
from itertools import accumulate, permutations

import pytest

from tests.search.corpora import corpus_of, random_sentence
from workbench import WorkbenchError
from workbench.search import engine
from workbench.search.engine import parse_query, search
from workbench.search.query import graphs
from workbench.search.query.parsing import QueryError

VALUES = {
    "word": ["a", "a|b", "[^a]", "A", "."],
    "lemma": ["x", "y"],
    "upos": ["N.*", "VERB", "N"],
    "deprel": ["obl", "obl.*"],
    "Number": ["Sing", ""],
}


def condition(rng, depth=2):
    kind = rng.randrange(7) if depth else 3
    if kind == 0:
        text, holds = condition(rng, depth - 1)
        return f"!({text})", lambda token: not holds(token)
    if kind < 3:
        (one, first), (other, second) = condition(rng, depth - 1), condition(rng, depth - 1)
        sign, how = [("&", all), ("|", any)][kind - 1]
        return f"({one} {sign} {other})", lambda token: how([first(token), second(token)])
    name = rng.choice(list(VALUES))
    value, equal, flags = rng.choice(VALUES[name]), rng.random() < 0.8, rng.choice([0, 0, re.I])
    text = f'{name}{"=" if equal else "!="}"{value}"{"%c" if flags else ""}'
    return text, lambda token: bool(re.fullmatch(value, token[name], flags)) == equal


def pattern(rng, depth=3):
    """Its function takes a set of ways, each a place and the first marked token, a step further."""
    kind = rng.randrange(5) if depth else 4
    if kind < 2:
        (one, first), (other, second) = pattern(rng, depth - 1), pattern(rng, depth - 1)
        if kind:
            return f"({one} | {other})", lambda s, ways: first(s, ways) | second(s, ways)
        return f"({one} {other})", lambda s, ways: second(s, first(s, ways))
    if kind == 2:
        text, step = pattern(rng, depth - 1)
        counts = {"?": (0, 1), "*": (0, 9), "+": (1, 9), "{2}": (2, 2), "{1,3}": (1, 3)}
        sign, (least, most) = rng.choice([*counts.items(), ("{2,}", (2, 11)), ("{,2}", (0, 2))])

        def repeated(tokens, ways):
            after = list(accumulate(range(most), lambda ways, _: step(tokens, ways), initial=ways))
            return set().union(*after[least:])

        return f"({text}){sign}", repeated
    text, holds = condition(rng) if rng.random() < 0.8 else ("", lambda token: True)
    marked = rng.random() < 0.2
    return "@" * marked + f"[{text}]", lambda tokens, ways: {
        (at + 1, min(mark, at) if marked else mark)
        for at, mark in ways
        if at < len(tokens) and holds(tokens[at])
    }


def naive_cql(tokens, step, opens, closes):
    furthest = 0
    for start in range(1 if opens else len(tokens)):
        ways = [way for way in step(tokens, {(start, 99)}) if way[0] > start]
        stop, mark = min((w for w in ways if not closes or w[0] == len(tokens)), default=(0, 0))
        if stop > furthest:
            furthest = stop
            yield start, stop, start if mark == 99 else mark


@pytest.fixture
def made_up(request, monkeypatch):
    monkeypatch.setattr(engine, "_BLOCK", 40)
    rng = random.Random(request.param)
    sentences = [random_sentence(rng) for _ in range(20)]
    starts = accumulate((len(tokens) for tokens, _ in sentences), initial=0)
    return rng, corpus_of(sentences), list(zip(starts, sentences, strict=False))


@pytest.mark.parametrize("made_up", range(4), indirect=True)
def test_cql_finds_what_a_naive_matcher_finds(made_up):
    rng, corpus, sentences = made_up
    total = 0
    for _ in range(60):
        (text, step), opens, closes = pattern(rng), rng.random() < 0.15, rng.random() < 0.15
        query = "<s>" * opens + text + "</s>" * closes
        expected = [
            tuple(first + at for at in match)
            for first, (tokens, _) in sentences
            for match in naive_cql(tokens, step, opens, closes)
        ]
        found = search(corpus, query)
        assert list(zip(found.starts, found.stops, found.targets, strict=True)) == expected, query
        total += len(expected)
    assert total > 500


def is_above(tokens, above, below):
    head = tokens[below - 1]["head"]
    return head == above or (head > 0 and is_above(tokens, above, head))


CLAUSES = {
    "{0}[upos=NOUN]": lambda t, links, a, b: t[a - 1]["upos"] == "NOUN",
    "{0}[word=a|b, !Number]": lambda t, k, a, b: (
        t[a - 1]["word"] in "ab" and not t[a - 1]["Number"]
    ),
    "{0}[Number<>Sing]|[lemma=x]": lambda t, links, a, b: (
        t[a - 1]["Number"] == "Plur" or t[a - 1]["lemma"] == "x"
    ),
    "{0}.word = /a/i": lambda t, links, a, b: t[a - 1]["word"] in "aA",
    "{0} -> {1}": lambda t, links, a, b: t[b - 1]["head"] == a,
    "{0} -[obl|obj]-> {1}": lambda t, links, a, b: (
        t[b - 1]["head"] == a and t[b - 1]["deprel"] in ("obl", "obj")
    ),
    "e: {0} -[1=obl]-> {1}": lambda t, k, a, b: (
        t[b - 1]["head"] == a and "obl" in t[b - 1]["deprel"]
    ),
    "{0}-[^obj]->{1}": lambda t, links, a, b: t[b - 1]["head"] == a and t[b - 1]["deprel"] != "obj",
    "* -[root]-> {0}": lambda t, links, a, b: t[a - 1]["head"] == 0,
    '{0} -[re"ob.*t"]-> *': lambda t, links, a, b: any(
        token["head"] == a and token["deprel"] == "obl:agent" for token in t
    ),
    "{0} -[O]-> {1}": lambda t, links, a, b: any(
        (k.left, k.right) == (a, b) and k.label in ("Os", "Op") for k in links
    ),
    "{0}[link=MVp]": lambda t, links, a, b: any(
        a in (k.left, k.right) and k.label == "MVp" for k in links
    ),
    "{0} < {1}": lambda t, links, a, b: a + 1 == b,
    "{0} >> {1}": lambda t, links, a, b: a > b,
    "{0} ->> {1}": lambda t, links, a, b: is_above(t, a, b),
    "{0}.Number = {1}.Number": lambda t, k, a, b: t[a - 1]["Number"] == t[b - 1]["Number"] != "",
    "{0}.lemma <> {1}.lemma": lambda t, links, a, b: t[a - 1]["lemma"] != t[b - 1]["lemma"],
}


def clauses(rng, names):
    chosen = [(rng.choice(list(CLAUSES)), rng.sample(names, 2)) for _ in range(rng.randint(1, 3))]
    return "; ".join(text.format(*ends) for text, ends in chosen), chosen


def extensions(sentence, text, chosen, bound):
    free = [name for name in "UVWXY" if re.search(rf"\b{name}\b", text) and name not in bound]
    others = [token for token in range(1, len(sentence[0]) + 1) if token not in bound.values()]
    for tokens in permutations(others, len(free)):
        nodes = bound | dict(zip(free, tokens, strict=True))
        if all(CLAUSES[kind](*sentence, *map(nodes.get, ends)) for kind, ends in chosen):
            yield nodes


@pytest.mark.parametrize("made_up", range(4), indirect=True)
def test_grew_finds_what_a_naive_matcher_finds(made_up, monkeypatch):
    monkeypatch.setattr(graphs, "MOST_BINDINGS", 14_000)
    rng, corpus, sentences = made_up
    total = 0
    for _ in range(50):
        main = clauses(rng, "UVW")
        kinds = rng.choices(["with", "without"], k=rng.randrange(3))
        filters = [(kind, clauses(rng, "UVX")) for kind in kinds]
        query = " ".join(
            f"{kind} {{ {text} }}" for kind, (text, _) in [("pattern", main), *filters]
        )
        expected = [
            sorted((name, first + token - 1) for name, token in nodes.items())
            for first, sentence in sentences
            for nodes in extensions(sentence, *main, {})
            if all(any(extensions(sentence, *f, nodes)) == (kind == "with") for kind, f in filters)
        ]
        found = search(corpus, query)
        rows = [sorted((n, at[row]) for n, at in found.nodes.items()) for row in range(len(found))]
        assert sorted(rows) == sorted(expected), query
        assert list(found.targets) == sorted(found.targets)
        total += len(expected)
    assert total > 500


@pytest.mark.parametrize("made_up", [0], indirect=True)
def test_a_join_that_outgrows_a_block_is_split_and_at_last_refused(made_up, monkeypatch):
    corpus, query = made_up[1], "pattern { A[]; B[] }"
    whole = search(corpus, query)
    monkeypatch.setattr(graphs, "MOST_BINDINGS", 64)
    assert list(search(corpus, query).nodes["B"]) == list(whole.nodes["B"])
    with pytest.raises(WorkbenchError, match="too many ways"):
        search(corpus, "pattern { A[]; B[]; C[] }")


@pytest.mark.parametrize(
    ("query", "place", "problem"),
    [
        ('[lema="go"]', "lema", "Did you mean lemma"),
        ("[lemma=go]", "go", "in quotes"),
        ('[lemma="go] []', '"go] []', "not closed"),
        ('[lemma="go"', "", "ends too soon"),
        ('"a" "(b"', '"(b"', "no regular expression"),
        ('"a"%d', "%d", "Use %c"),
        ("[]{3,2}", "2", "at least 3"),
        ("([]{20}){20}", "20", "over 300 tokens"),
        ("[] within <p/>", "p", "no structure p"),
        ("pattern { V[tense=Past] }", "tense", "Did you mean Tense"),
        ("pattern { V -[obj|Os]-> N }", "Os", "one kind"),
        ("pattern { V -> }", "}", "Expected: a name"),
        ("pattern { }", "pattern", "names no word"),
    ],
)
def test_a_mistake_is_pointed_at(query, place, problem):
    with pytest.raises(QueryError, match=problem) as caught:
        parse_query(query)
    assert query[caught.value.start : caught.value.stop] == place


@pytest.mark.parametrize("made_up", [0], indirect=True)
def test_a_mangled_query_either_runs_or_gets_a_message(made_up):
    rng, corpus, _ = made_up
    texts = ["[" + "!" * 3000 + 'word="a"]', "[] " * 9000, '"a{99999999}"', '"(?i"']
    for _ in range(300):
        text = rng.choice([pattern(rng, 2)[0], f"pattern {{ {clauses(rng, 'UV')[0]} }}"])
        at = rng.randrange(len(text))
        texts.append(text[:at] + rng.choice(["", *'"\\[({*|%<é']) + text[at + rng.randrange(3) :])
    refused = 0
    for text in texts:
        try:
            search(corpus, text)
        except WorkbenchError:
            refused += 1
    assert 100 < refused < len(texts)
