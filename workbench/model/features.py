"""Morphological features, as CoNLL-U's FEATS column writes them."""

import re
from collections.abc import Mapping

NO_FEATURES = "_"

_VALUE = "[A-Z0-9][A-Za-z0-9]*"
_FEATURE = re.compile(rf"[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?={_VALUE}(,{_VALUE})*")


def parse_features(feats: str) -> dict[str, str]:
    """
    >>> parse_features("Number=Sing|Person=3"), parse_features("_")
    ({'Number': 'Sing', 'Person': '3'}, {})
    """
    return dict(item.partition("=")[::2] for item in feats.split("|") if item not in ("", "_"))


def format_features(features: Mapping[str, str]) -> str:
    """In the order that the format demands.

    >>> format_features({"NumType": "Card", "Number": "Sing"})
    'Number=Sing|NumType=Card'
    """
    items = (f"{name}={value}" for name, value in features.items())
    return "|".join(sorted(items, key=str.lower)) or NO_FEATURES


def is_well_formed(feats: str) -> bool:
    return feats == NO_FEATURES or all(map(_FEATURE.fullmatch, feats.split("|")))
