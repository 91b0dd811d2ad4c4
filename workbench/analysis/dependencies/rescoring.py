"""A small network that rescores each likely arc in the light of the rest of the tree.

The encoder scores every arc alone. This network also sees the arcs around it, and how a person's
decisions have moved them, so that the rest of a tree follows a correction. It is fitted on
sentences that the encoder has not seen, which calibrates its probabilities.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from workbench.analysis.dependencies.marginals import ArcMarginals
from workbench.model.tags import UPOS
from workbench.neural.head_files import read_head
from workbench.neural.weights import model_folder

RESCORER = "arcs.safetensors"
_DISTANCES = np.array([2, 3, 5, 9])
_FLOOR = -14.0
_ONE_TAG = np.eye(len(UPOS), dtype=np.float32)

Weights = Mapping[str, Any]


class ArcFeatures(NamedTuple):
    """The network's inputs. Each array is by token, and all but `rest` then by candidate head."""

    arcs: np.ndarray
    relations: np.ndarray
    """Several kinds of evidence for each relation, whose weights depend on `arcs`."""
    base: np.ndarray
    """The log-probability of the head with each relation, which the network adds to."""
    rest: np.ndarray
    """The log-probability of all other heads."""


def _crossings(arcs: np.ndarray, tokens: np.ndarray, heads: np.ndarray) -> np.ndarray:
    """For each of the pairs, the expected number of `arcs` that an arc between them would cross."""
    sums = np.zeros((len(arcs) + 1, len(arcs) + 1), arcs.dtype)
    sums[1:, 1:] = (arcs + arcs.T).cumsum(axis=0).cumsum(axis=1)
    left, right = np.minimum(tokens, heads), np.maximum(tokens, heads)
    inner = np.minimum(left + 1, right)

    def ending_before(end: np.ndarray | int) -> np.ndarray:
        return sums[right, end] - sums[inner, end]

    return ending_before(left) + ending_before(len(arcs)) - ending_before(right + 1)


def _from_root(rows: np.ndarray) -> np.ndarray:
    return np.concatenate([np.zeros((1, rows.shape[1]), rows.dtype), rows])


class _Moves(NamedTuple):
    """The features of how decisions moved the arcs. With no decision they are all 0."""

    paths: np.ndarray
    """Tokens x candidates x 10."""
    changes: np.ndarray
    """From token 0 on, x 5."""
    total: float
    relations: np.ndarray
    """Tokens x 4 x relations."""


def _moves(m: ArcMarginals, was: np.ndarray, now: np.ndarray) -> _Moves:
    """`was` and `now` have each token's relations, before and after the decisions."""
    if not m.constraints:
        shapes = (*m.heads.shape, 10), (len(was), 5), (m.length, 4, was.shape[1])
        paths, changes, relations = (np.zeros(shape, np.float32) for shape in shapes)
        return _Moves(paths, changes, 0.0, relations)
    before, gained, lost, tokens = m.before, m.gained, m.lost, m.tokens[:, None]
    decided = np.zeros(len(before), np.float32)
    decided[list(m.constraints.fixed)] = 1
    new = (now - was).clip(0) * decided[:, None]
    alike = was @ was.T
    np.fill_diagonal(alike, 0)
    sisters = alike * (before @ before.T)
    moved = [
        before @ gained, before @ gained.T, gained.T @ before, before @ before @ gained.T,
        lost.T @ gained, before @ lost, before @ lost.T @ gained, sisters @ gained, alike @ gained,
    ]  # fmt: skip
    crossings = _crossings(m.after * decided[:, None], tokens, m.heads)
    changes = np.stack([decided, gained.sum(1), new.sum(1), gained.sum(0), lost.sum(0)], axis=1)
    gains = changes[:, 1:2].clip(0, 2)
    by_token = [gained.T @ was, sisters @ new, alike @ new, before @ (was * gains)]
    return _Moves(
        np.dstack([np.stack(moved, axis=-1)[tokens, m.heads], crossings]),
        changes,
        min(gained.sum() + new.sum(), 3) / 3,
        np.stack(by_token, axis=1)[1:].clip(0, 1),
    )


def arc_features(marginals: ArcMarginals, upos: np.ndarray, tags: Sequence[str]) -> ArcFeatures:
    """`upos` has the encoder's log-probabilities, and `tags` the tags that the decisions leave."""
    chosen = np.array([UPOS.index(tag) for tag in tags])
    retagged = (chosen != upos.argmax(axis=1))[:, None]
    tag_p = _from_root(np.where(retagged, _ONE_TAG[chosen], np.exp(upos)))
    m, heads, tokens = marginals, marginals.heads, marginals.tokens[:, None]
    before, after, labelled = m.before, m.after, m.labelled
    first = m.relations[:, 0]
    if m.constraints:
        first = m.arcs.relations(m.tokens, before[1:].argmax(axis=1))
    was, now = _from_root(np.exp(first)), _from_root(labelled.sum(axis=1))
    moves = _moves(m, was, now)
    steps = [before, after, before.T, after.T, before @ before, after @ after, before @ before.T]
    paths = [
        np.array(steps)[:, tokens, heads].transpose(1, 2, 0), moves.paths[..., :-1],
        _crossings(after, tokens, heads)[..., None], moves.paths[..., -1:],
    ]  # fmt: skip
    changes = np.concatenate([moves.changes, _from_root(retagged)], axis=1)
    changes = np.concatenate([changes, before @ changes, after.T @ changes], axis=1).clip(0, 2)
    is_head = np.arange(len(now))[:, None] == heads.ravel()
    children = is_head.astype(np.float32) @ labelled.reshape(heads.size, -1)
    siblings, above = (children[heads] - labelled).clip(0, 1), now[heads]
    words = np.concatenate([tag_p, changes], axis=1)
    own = np.concatenate([words, np.minimum(children, 1)], axis=1)[1:, None]
    head_scores = np.maximum(np.log(m.p), _FLOOR)
    plain = [
        head_scores / 5, np.maximum(m.arcs.heads[tokens - 1, heads], _FLOOR) / 5, heads == 0,
        heads > tokens, m.relations.max(axis=2), np.full(heads.shape, moves.total),
    ]  # fmt: skip
    arcs = [
        np.concatenate(paths, axis=-1).clip(0, 2), np.array(plain, np.float32).transpose(1, 2, 0),
        np.abs(heads - tokens)[..., None] >= _DISTANCES, np.exp(m.relations), siblings,
        words[heads], above, own.repeat(heads.shape[1], axis=1),
    ]  # fmt: skip
    relation_scores = np.maximum(m.relations, _FLOOR)
    relations = np.empty((*heads.shape, 8, was.shape[1]), np.float32)
    for kind, values in enumerate([relation_scores / 5, siblings, above, was[1:, None]]):
        relations[:, :, kind] = values
    relations[:, :, 4:] = moves.relations[:, None]
    return ArcFeatures(
        np.concatenate(arcs, axis=-1, dtype=np.float32),
        relations,
        head_scores[..., None] + relation_scores,
        np.log(np.maximum(1 - m.p.sum(axis=1), 1e-5)),
    )


def rescored(weights: Weights, features: ArcFeatures) -> tuple[Any, Any]:
    """Scores of each candidate with each relation, and of all other heads together.

    It runs on numpy's arrays and, in training, on PyTorch's.
    """

    def times(rows: Any, name: str) -> Any:
        """As one matrix, or numpy would multiply each token's few rows by themselves."""
        return (rows.reshape(-1, rows.shape[-1]) @ weights[name]).reshape(*rows.shape[:-1], -1)

    hidden = (times(features.arcs, "hidden") + weights["hidden_bias"]).clip(0)
    gates = times(hidden, "gates") + weights["gates_bias"]
    evidence = (gates[..., None, :] @ features.relations)[..., 0, :]
    scores = features.base + times(hidden, "relations") + times(hidden, "head") + evidence
    return scores, features.rest * weights["rest"][0] + weights["rest"][1]


def load_rescorer(model: str | Path, relations: tuple[str, ...]) -> Weights | None:
    """None for a model that has none fitted to its relations."""
    folder = model_folder(model)
    if not (folder / RESCORER).exists():
        return None
    weights, fitted = read_head(folder / RESCORER, "relations")
    return weights if fitted == relations else None
