"""The heads on the encoder. `workbench.neural` computes the same functions without PyTorch."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from workbench.experiments.encoder.batches import Batch
from workbench.experiments.encoder.bert import DEVICE, PRECISION, AdaptedBert, tensor
from workbench.experiments.encoder.recipe import Recipe
from workbench.model.tags import UPOS
from workbench.neural.bert import Bert
from workbench.neural.reading import DISTANCES, IMPOSSIBLE, JOIN_SIZE, ROLES, distance_classes

_FREQUENT = 300
"""Tags of a sense beyond this many weigh less and less, or `be` would fill a tenth of each step."""
_ROUND = 64


@dataclass(frozen=True, slots=True)
class Scored:
    """One task's share of a batch."""

    scores: Tensor
    right: Tensor
    """A class for each row of `scores`, or a mask of the classes that count as right."""
    weights: Tensor | None = None

    def loss(self) -> Tensor:
        scores = self.scores.float()
        if self.right.dtype != torch.bool:
            return functional.cross_entropy(scores, self.right)
        losses = scores.logsumexp(1) - scores.masked_fill(~self.right, IMPOSSIBLE).logsumexp(1)
        return (losses if self.weights is None else losses * self.weights).mean()

    def hits(self) -> Tensor:
        best = self.scores.argmax(1)
        is_mask = self.right.dtype == torch.bool
        return self.right.gather(1, best[:, None])[:, 0] if is_mask else best == self.right


def _sums(values: Tensor, starts: np.ndarray, stops: np.ndarray) -> Tensor:
    """The sum of each span of rows. Most spans are a single row."""
    extra = stops - starts - 1
    owners = np.repeat(np.arange(len(starts)), extra)
    rows = np.arange(len(owners)) + (stops - extra.cumsum())[owners]
    picked = _rows(values, np.concatenate([starts, rows]))
    firsts, others = picked.split([len(starts), len(rows)])
    return firsts.index_add(0, tensor(owners), others)


def _rows(values: Tensor, rows: np.ndarray) -> Tensor:
    """`values[rows]`, with a quicker gradient."""
    return values.index_select(0, tensor(rows))


def _standardised(values: Tensor) -> Tensor:
    return functional.layer_norm(values, values.shape[1:])


def _rounded(rows: np.ndarray) -> np.ndarray:
    """`rows`, lengthened so that the matrix library meets few shapes."""
    return np.pad(rows, (0, -len(rows) % _ROUND), mode="edge")


class Residual(nn.Module):
    def __init__(self, inputs: int, hidden: int, outputs: int) -> None:
        super().__init__()
        self.direct = nn.Linear(inputs, outputs)
        self.widen = nn.Linear(outputs, hidden)
        self.narrow = nn.Linear(hidden, outputs)

    def forward(self, x: Tensor) -> Tensor:
        x = self.direct(x)
        return x + self.narrow(functional.gelu(self.widen(x)))


class SenseVectors(nn.Module):
    """A synset's vector: its gloss, transformed, plus its own and its relatives' embeddings."""

    def __init__(self, glosses: np.ndarray, relatives: sparse.csr_array, recipe: Recipe) -> None:
        super().__init__()
        self._glosses, self._relatives = tensor(glosses, PRECISION), relatives
        self._dropout = recipe.synset_dropout
        self.gloss = Residual(glosses.shape[1], 2 * recipe.sense_size, recipe.sense_size)
        self.embeddings = nn.Parameter(torch.zeros(relatives.shape[1], recipe.sense_size))
        self.used: tuple[Tensor, Tensor] | None = None
        """The embeddings of the last call and a copy of them, which alone gets a gradient."""

    def forward(self, rows: np.ndarray) -> Tensor:
        relatives = self._relatives[rows]
        columns, places = np.unique(relatives.indices, return_inverse=True)
        starts, weights = tensor(relatives.indptr[:-1], torch.int64), tensor(relatives.data)
        if self.training:
            weights[starts] *= torch.rand(len(rows), device=DEVICE) > self._dropout
        used = tensor(columns, torch.int64)
        self.used = used, self.embeddings.detach().index_select(0, used).requires_grad_()
        learned = functional.embedding_bag(
            tensor(places), self.used[1], starts, mode="sum", per_sample_weights=weights
        )
        return self.gloss(self._glosses[tensor(_rounded(rows))].float())[: len(rows)] + learned


class Prior(nn.Module):
    """A sense's bonus, from how often it and its lemma are tagged."""

    def __init__(self) -> None:
        super().__init__()
        self.hidden = nn.Linear(4, 16)
        self.bonus = nn.Linear(16, 1)

    def forward(self, counts: Tensor, totals: Tensor) -> Tensor:
        logs, log_totals = counts.log1p(), totals.log1p()
        features = torch.stack([logs / 3, log_totals / 3, counts > 0, counts / (totals + 1)], -1)
        # The embeddings memorise the training tags, so training underrates the counts. In use they
        # get half the extra weight that suits held-out SemCor, as other text is less like it.
        slope = 0.5 if self.training else 0.8
        with torch.autocast(DEVICE.type, enabled=False):
            return slope * logs + self.bonus(self.hidden(features).tanh())[..., 0]


class Network(nn.Module):
    def __init__(
        self,
        recipe: Recipe,
        bert: Bert,
        senses: SenseVectors,
        sense_rows: np.ndarray,
        relations: Sequence[str],
    ) -> None:
        super().__init__()
        self.recipe, self.sense_rows, self.relation_names = recipe, sense_rows, tuple(relations)
        self.encoder = AdaptedBert(bert, recipe.rank, recipe.layers)
        width, arc = bert.size * len(recipe.layers), recipe.arc_size
        self.dropout = nn.Dropout(recipe.dropout)
        self.senses, self.prior = senses, Prior()
        self.word = Residual(width + bert.size, 2 * recipe.sense_size, recipe.sense_size)
        self.syntax = nn.Linear(width, recipe.syntax_size)
        self.upos = nn.Linear(recipe.syntax_size, len(UPOS))
        self.arcs = nn.Linear(recipe.syntax_size, 4 * arc + DISTANCES)
        self.distances = nn.Parameter(torch.zeros(DISTANCES, arc))
        self.relations = nn.Linear(arc, len(relations))
        self.spans = nn.Linear(width, len(ROLES) + 2 * JOIN_SIZE)
        self.joins = nn.Linear(JOIN_SIZE, 2)

    def forward(self, batch: Batch) -> dict[str, Scored]:
        """The scores for each kind of label that the batch has."""
        states = self.encoder(batch)
        tokens = _standardised(_sums(states, batch.starts, batch.stops))
        (starts, stops), places = np.array(batch.labels["passages"]).T, np.arange(len(states))
        inside = tensor((starts[:, None] <= places) & (places < stops[:, None]), torch.float32)
        topics = _standardised(inside @ states[:, -self.encoder.size :].float()).to(PRECISION)
        with torch.autocast(DEVICE.type, PRECISION, enabled=torch.bfloat16 == PRECISION):
            senses = self._senses(batch, tokens, topics)
            return senses | self._spans(batch, tokens) | self._trees(batch, tokens)

    def _senses(self, batch: Batch, tokens: Tensor, topics: Tensor) -> dict[str, Scored]:
        chosen = [(at, c) for at, c in batch.choices if self.sense_rows[c.right[0]] >= 0]
        if not any(len(choice.senses) > 1 for _, choice in chosen):
            return {}
        shape = len(chosen), max(len(choice.senses) for _, choice in chosen)
        senses, counts = np.full(shape, -1), np.zeros(shape, np.float32)
        right = np.zeros(shape, bool)
        for row, (_, choice) in enumerate(chosen):
            size = len(choice.senses)
            senses[row, :size], counts[row, :size] = choice.senses, choice.counts or 0
            right[row, :size] = [sense in choice.right for sense in choice.senses]
        offered = senses >= 0
        rows, places = np.unique(self.sense_rows[senses[offered]], return_inverse=True)
        columns = np.zeros(shape, np.int64)
        columns[offered] = places

        lengths = np.array([choice.stop - choice.start for _, choice in chosen])
        used = np.concatenate([np.arange(at + c.start, at + c.stop) for at, c in chosen])
        used = _rounded(used)
        inputs = torch.cat([_rows(tokens, used), _rows(topics, batch.passages[used])], dim=1)
        stops = lengths.cumsum()
        words = _sums(self.word(self.dropout(inputs)).float(), stops - lengths, stops)
        words = words / tensor(lengths)[:, None]
        vectors = self.senses(rows)
        with torch.autocast(DEVICE.type, enabled=False):
            likeness = words @ vectors.T / self.recipe.sense_size**0.5

        trusted = tensor([choice.counts is not None for _, choice in chosen])
        if self.training:
            trusted &= torch.rand(len(chosen), device=DEVICE) > self.recipe.prior_dropout
        tagged = tensor(counts)
        prior = self.prior(tagged, tagged.sum(1, keepdim=True).expand(shape)) * trusted[:, None]
        scores = likeness.gather(1, tensor(columns)) + prior
        scores = scores.masked_fill(tensor(~offered), IMPOSSIBLE)
        weights = tensor(np.minimum(1, _FREQUENT / (1 + (counts * right).max(1))) ** 0.5)
        right_in_batch = np.zeros(likeness.shape, bool)
        right_in_batch[right.nonzero()[0], columns[right]] = True
        ambiguous = tensor(offered[:, 1])
        return {
            "senses": Scored(scores[ambiguous], tensor(right)[ambiguous], weights[ambiguous]),
            "batch_senses": Scored(likeness, tensor(right_in_batch), weights),
        }

    def _spans(self, batch: Batch, tokens: Tensor) -> dict[str, Scored]:
        if not batch.labels["roles"]:
            return {}
        used, roles = np.array(batch.labels["roles"]).T
        outputs = self.spans(_rows(tokens, _rounded(used)))[: len(used)]
        scores, firsts, lasts = outputs.split([len(ROLES), JOIN_SIZE, JOIN_SIZE], dim=1)
        scored = {"roles": Scored(scores, tensor(roles))}
        if batch.labels["joins"]:
            first, last, meant = np.array(batch.labels["joins"]).T
            pairs = (
                firsts[tensor(used.searchsorted(first))] + lasts[tensor(used.searchsorted(last))]
            )
            scored["joins"] = Scored(self.joins(pairs.relu()), tensor(meant))
        return scored

    def _trees(self, batch: Batch, tokens: Tensor) -> dict[str, Scored]:
        """Biaffine arcs (Dozat and Manning, 2017), plus each word's liking for each distance."""
        if not batch.labels["trees"]:
            return {}
        lengths = np.array([length for _, length in batch.labels["trees"]])
        used = np.concatenate([np.arange(a, a + n) for a, n in batch.labels["trees"]])
        inputs = self.dropout(_rows(tokens, _rounded(used)))
        vectors = self.dropout(functional.gelu(self.syntax(inputs)))
        size = self.recipe.arc_size
        outputs = self.arcs(vectors)[: len(used)].float()
        seeks, offers, as_dependent, as_head, liking = outputs.split([size] * 4 + [DISTANCES], 1)

        own = np.arange(len(used))
        start, length = np.repeat(lengths.cumsum() - lengths, lengths), np.repeat(lengths, lengths)
        numbers = np.arange(lengths.max() + 1)
        candidates = np.clip(start[:, None] + numbers - 1, 0, len(used) - 1)
        dependents = (own - start + 1)[:, None]
        distances = tensor(distance_classes(dependents, numbers))
        with torch.autocast(DEVICE.type, enabled=False):
            pairs = (seeks @ offers.T).gather(1, tensor(candidates)) / size**0.5
        scores = pairs * tensor(numbers > 0) + liking.gather(1, distances)
        barred = (numbers > length[:, None]) | (numbers == dependents)

        heads = np.array(batch.labels["heads"])
        hidden = as_head[tensor(candidates[own, heads])] * tensor(heads > 0)[:, None]
        hidden = hidden + as_dependent + self.distances[distances[tensor(own), tensor(heads)]]
        names = self.relation_names
        relations = [
            names.index(name if name in names else "dep") for name in batch.labels["relations"]
        ]
        return {
            "upos": Scored(self.upos(vectors)[: len(used)], tensor(batch.labels["upos"])),
            "heads": Scored(scores.masked_fill(tensor(barred), IMPOSSIBLE), tensor(heads)),
            "relations": Scored(self.relations(hidden.relu()), tensor(relations)),
        }
