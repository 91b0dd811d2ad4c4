"""Writing a query that finds what is like some chosen words and arcs of a sentence."""

import json
import re
from collections.abc import Collection, Mapping, Sequence

from workbench.model.analysis import Analysis
from workbench.model.errors import WorkbenchError
from workbench.model.linkage import Link, link_type
from workbench.model.text import Sentence
from workbench.search.index.attributes import feature_of, supersenses_of
from workbench.search.index.rows import sense_label
from workbench.search.index.values import escape

_SLACK = 2
"""How many more words than the example has may stand in a gap."""


def values_of(sentence: Sentence, analysis: Analysis, token: int) -> dict[str, str]:
    """The attributes by which a token can be asked for, with its values."""
    at = token - 1
    found = {"word": sentence.forms[at], "lemma": analysis.lemmas[at], "upos": analysis.tags[at]}
    found["xpos"] = analysis.xpos[at] if analysis.xpos else ""
    found["deprel"] = analysis.tree[at].relation if analysis.tree else ""
    feats = analysis.feats[at] if analysis.feats else ""
    found |= {name: feature_of(name, feats)[0] for name in re.findall(r"(\w+)=", feats)}
    for target in analysis.targets or ():
        if token in target.tokens:
            label = sense_label(target)
            found |= {"entry": target.lemma, "sense": label, "isa": label}
            found["supersense"] = supersenses_of(label)[0]
    return {name: value for name, value in found.items() if value}


def _cql(words: Mapping[int, Mapping[str, str]]) -> str:
    parts, before = [], min(words) - 1
    for token in sorted(words):
        if gap := token - before - 1:
            parts.append(f"[]{{0,{gap + _SLACK}}}")
        tests = " & ".join(f'{name}="{escape(value)}"' for name, value in words[token].items())
        parts.append("@" * (token == next(iter(words)) != min(words)) + f"[{tests}]")
        before = token
    return " ".join(parts)


def _grew_value(value: str) -> str:
    return value if re.fullmatch(r"\w+", value) else json.dumps(value, ensure_ascii=False)


def query_like(
    sentence: Sentence,
    analysis: Analysis,
    words: Mapping[int, Sequence[str]],
    arcs: Collection[int] = (),
    links: Collection[Link] = (),
) -> str:
    """CQL for words alone, and a Grew pattern once there are arcs.

    `words` gives tokens, the target word first, each with the names of its `values_of` to ask for.
    `arcs` are the tree's, by their dependents. An arc's other words are asked for by their tags.
    """
    tree = analysis.tree or ()
    edges = [(tree[token - 1].head, tree[token - 1].relation, token) for token in sorted(arcs)]
    edges += [(link.left, link_type(link.label), link.right) for link in sorted(links)]
    asked = dict(words)
    for source, _, target in edges:
        asked |= {token: ["upos"] for token in (source, target) if token and token not in asked}
    if not asked:
        raise WorkbenchError("Nothing is chosen. Choose a word or an arc.")
    chosen = {}
    for token, attributes in asked.items():
        values = values_of(sentence, analysis, token)
        chosen[token] = {name: values[name] for name in attributes if name in values}
    if not edges:
        return _cql(chosen)
    names = {0: "*"} | {token: f"W{number}" for number, token in enumerate(chosen, 1)}
    clauses = [
        f"{names[token]}[{', '.join(f'{k}={_grew_value(v)}' for k, v in values.items())}]"
        for token, values in chosen.items()
    ]
    clauses += [f"{names[a]} -[{label}]-> {names[b]}" for a, label, b in edges]
    return f"pattern {{ {'; '.join(clauses)} }}"
