"""Logistic regression over named features, kept as JSON that a person can read."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from workbench.data.files import written_whole

_FEWEST_USES = 3
_SMALLEST_WEIGHT = 0.03


def fit_weights(
    rows: Sequence[Mapping[str, float]], labels: Sequence[bool], inverse_penalty: float
) -> dict[str, float]:
    """With no intercept, and without the rare features and the weights that hardly count."""
    uses = Counter(name for row in rows for name in row)
    columns = DictVectorizer()
    matrix = columns.fit_transform(
        {name: value for name, value in row.items() if uses[name] >= _FEWEST_USES} for row in rows
    )
    regression = LogisticRegression(C=inverse_penalty, fit_intercept=False, max_iter=1000)
    regression.fit(matrix, labels)
    weights = zip(columns.feature_names_, regression.coef_[0].tolist(), strict=True)
    return {name: round(weight, 2) for name, weight in weights if abs(weight) >= _SMALLEST_WEIGHT}


def write_model(model: msgspec.Struct, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with written_whole(path) as draft:
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(model), indent=1) + b"\n")
