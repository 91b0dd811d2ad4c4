"""The features from which a word's XPOS and FEATS are predicted."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from workbench.model.text import REMEMBERED_WORDS, Sentence
from workbench.neural.output import EncoderOutput

Arc = tuple[int, str]
"""A token's head and relation."""

_FUNCTION_WORDS = ("aux", "aux:pass", "cop", "mark", "det", "expl")
_SHARING = ("aux", "aux:pass", "cop", "conj")
"""These agree with their head's subject, and their form depends on its auxiliaries."""


@lru_cache(REMEMBERED_WORDS)
def word_shape(form: str) -> str:
    kinds = (
        "d" if c.isdigit() else "X" if c.isupper() else "x" if c.isalpha() else c for c in form
    )
    return "".join(dict.fromkeys(kinds))


def sense_vectors(encoded: EncoderOutput) -> np.ndarray:
    return 8 * encoded.words / np.linalg.norm(encoded.words, axis=1, keepdims=True)


def dense_features(encoded: EncoderOutput) -> np.ndarray:
    """Each token as the heads for syntax see it, and as the head for senses does."""
    return np.hstack([encoded.vectors, sense_vectors(encoded)])


def token_features(sentence: Sentence, tags: Sequence[str], arcs: Sequence[Arc]) -> list[list[str]]:
    """Of each token's spelling, its neighbours and its place in the tree."""
    forms = sentence.forms
    gaps = ["^", *("_" * (a.end < b.start) for a, b in pairwise(sentence.tokens)), "$"]
    words, tags = ["", *(form.lower() for form in forms), ""], ["", *tags, ""]
    heads, relations = [0, *(head for head, _ in arcs)], ["", *(relation for _, relation in arcs)]
    children: list[list[int]] = [[] for _ in heads]
    for token in range(1, len(heads)):
        children[heads[token]].append(token)

    def nominal(token: int) -> str:
        if tags[token] in ("PRON", "DET"):
            return words[token]
        coordinated = any(relations[child] == "conj" for child in children[token])
        return tags[token] + "-s" * words[token].endswith("s") + "+" * coordinated

    def dependents(token: int) -> Iterator[tuple[int, str]]:
        for child in children[token]:
            relation = relations[child]
            if relation in _FUNCTION_WORDS:
                yield child, f"{relation}={words[child]}"
            elif "subj" in relation:
                yield child, f"subject={nominal(child)}"
                if relations[token] == "acl:relcl":
                    yield child, f"antecedent={nominal(heads[token])}"
            if relation != "punct":
                yield child, relation

    def features(token: int) -> Iterator[str]:
        word, tag, head, relation = words[token], tags[token], heads[token], relations[token]
        yield from (f"word={word}", f"tag={tag}", f"shape={word_shape(forms[token - 1])}")
        yield from (f"suffix={word[-size:]}" for size in (1, 2, 3) if size < len(word))
        yield from (f"relation={relation}", f"head={tags[head]}", f"above={relations[head]}")
        yield from (f"before={tags[token - 1]}", f"after={tags[token + 1]}")
        if not word.isalpha():
            yield f"spacing={gaps[token - 1]}.{gaps[token]}"
            yield f"length={min(len(word), 4)}"
        if tag == "ADJ":
            yield f"{word_shape(forms[token - 1])} {gaps[token - 1] == '^'} head={tags[head]}"
        if tag in ("VERB", "AUX"):
            yield f"previous={words[token - 1]}"
        if tag == "PUNCT":  # Of two like quotes, the first opens.
            yield f"earlier={words[:token].count(word) % 2} precedes={token < head}"
        if tag not in ("VERB", "AUX", "NOUN", "PRON"):
            return
        yield from (f"has {name}" for _, name in dependents(token))
        if relation in _SHARING:
            kind = "conjunct" if relation == "conj" else "head"
            yield f"{kind} suffix={words[head][-2:]}"
            for child, name in dependents(head):
                if "=" in name and child != token:
                    yield f"{kind} has {name} {'before' if child < token else 'after'}"
            if relations[head] == "conj":
                yield from (f"conjunct has {n}" for _, n in dependents(heads[head]) if "=" in n)

    return [list(features(token)) for token in range(1, len(heads))]
