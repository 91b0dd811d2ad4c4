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


def _crossings(arcs: np.ndarray) -> np.ndarray:
    """For each pair of tokens, the expected number of arcs that an arc between them would cross."""
    sums = np.pad((arcs + arcs.T).cumsum(axis=0).cumsum(axis=1), (1, 0))
    places = np.arange(len(arcs))
    left, right = np.minimum(places[:, None], places), np.maximum(places[:, None], places)
    inner = np.minimum(left + 1, right)

    def ending_before(end: np.ndarray | int) -> np.ndarray:
        return sums[right, end] - sums[inner, end]

    return ending_before(left) + ending_before(len(arcs)) - ending_before(right + 1)


def _from_root(rows: np.ndarray) -> np.ndarray:
    return np.vstack([np.zeros_like(rows[:1]), rows])


def arc_features(marginals: ArcMarginals, upos: np.ndarray, tags: Sequence[str]) -> ArcFeatures:
    """`upos` has the encoder's log-probabilities, and `tags` the tags that the decisions leave."""
    chosen = np.array([UPOS.index(tag) for tag in tags])
    retagged = (chosen != upos.argmax(axis=1))[:, None]
    tag_p = _from_root(np.where(retagged, np.eye(len(UPOS))[chosen], np.exp(upos)))
    m, heads, tokens = marginals, marginals.heads, marginals.tokens[:, None]
    before, after, gained, lost = m.before, m.after, m.gained, m.lost
    was = _from_root(np.exp(m.arcs.relations(m.tokens, before[1:].argmax(axis=1))))
    now = _from_root(m.labelled.sum(axis=1))
    decided = np.zeros(len(after), np.float32)
    decided[list(m.constraints.fixed)] = 1
    new = (now - was).clip(0) * decided[:, None]
    alike = was @ was.T
    np.fill_diagonal(alike, 0)
    sisters = alike * (before @ before.T)
    grandparents = before @ before
    paths = np.stack(
        [
            before, after, before.T, after.T, grandparents, after @ after, before @ before.T,
            before @ gained, before @ gained.T, gained.T @ before, grandparents @ gained.T,
            lost.T @ gained, before @ lost, before @ lost.T @ gained, sisters @ gained,
            alike @ gained, _crossings(after), _crossings(after * decided[:, None]),
        ],
        axis=-1,
    )[tokens, heads].clip(0, 2)  # fmt: skip
    changes = np.stack([decided, gained.sum(1), new.sum(1), gained.sum(0), lost.sum(0)], axis=1)
    changes = np.hstack([changes, _from_root(retagged)])
    changes = np.hstack([changes, before @ changes, after.T @ changes]).clip(0, 2)
    children = np.zeros_like(now)
    np.add.at(children, heads, m.labelled)
    siblings = (children[heads] - m.labelled).clip(0, 1)
    words = np.hstack([tag_p, changes])
    own = np.hstack([words, children.clip(0, 1)])[1:, None]
    head_scores = np.log(m.p).clip(_FLOOR)
    plain = [
        head_scores / 5, m.arcs.heads[tokens - 1, heads].clip(_FLOOR) / 5, heads == 0,
        heads > tokens, m.relations.max(axis=2),
        np.full(heads.shape, min(gained.sum() + new.sum(), 3) / 3),
    ]  # fmt: skip
    arcs = [
        paths, np.stack(plain, axis=-1), np.abs(heads - tokens)[..., None] >= _DISTANCES,
        np.exp(m.relations), siblings, words[heads], now[heads],
        own.repeat(heads.shape[1], axis=1),
    ]  # fmt: skip
    relation_scores = m.relations.clip(_FLOOR)
    by_token = [was, gained.T @ was, sisters @ new, alike @ new, before @ (was * changes[:, 1:2])]
    relations = [relation_scores / 5, siblings, now[heads]]
    relations += [np.broadcast_to(rows[1:, None].clip(0, 1), siblings.shape) for rows in by_token]
    return ArcFeatures(
        np.concatenate(arcs, axis=-1, dtype=np.float32),
        np.stack(relations, axis=2, dtype=np.float32),
        head_scores[..., None] + relation_scores,
        np.log((1 - m.p.sum(axis=1)).clip(1e-5)),
    )


def rescored(weights: Weights, features: ArcFeatures) -> tuple[Any, Any]:
    """Scores of each candidate with each relation, and of all other heads together.

    It runs on numpy's arrays and, in training, on PyTorch's.
    """
    hidden = (features.arcs @ weights["hidden"] + weights["hidden_bias"]).clip(0)
    gates = hidden @ weights["gates"] + weights["gates_bias"]
    evidence = (gates[..., None, :] @ features.relations)[..., 0, :]
    scores = features.base + hidden @ weights["relations"] + hidden @ weights["head"] + evidence
    return scores, features.rest * weights["rest"][0] + weights["rest"][1]


def load_rescorer(model: str | Path, relations: tuple[str, ...]) -> Weights | None:
    """None for a model that has none fitted to its relations."""
    folder = model_folder(model)
    if not (folder / RESCORER).exists():
        return None
    weights, fitted = read_head(folder / RESCORER, "relations")
    return weights if fitted == relations else None
