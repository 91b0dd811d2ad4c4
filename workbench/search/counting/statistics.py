"""The corpus linguist's measures of keyness and dispersion, over arrays."""

import numpy as np

from workbench.search.index.tables import Column

MILLION = 1_000_000


def log_likelihood(one: Column, other: Column, size: int, other_size: int) -> Column:
    """G² of two frequencies, as Rayson and Garside (2000) compute it.

    >>> log_likelihood(np.array([100]), np.array([50]), 10_000, 10_000).round(2).tolist()
    [16.99]
    """
    rate = (one + other) / (size + other_size)

    def term(observed: Column, expected: Column) -> Column:
        ratio = np.divide(observed, expected, np.ones(len(observed)), where=observed > 0)
        return np.asarray(observed * np.log(ratio))

    return np.maximum(2 * (term(one, rate * size) + term(other, rate * other_size)), 0)


def log_ratio(one: Column, other: Column, size: int, other_size: int) -> Column:
    """The binary log of the ratio of rates (Hardie, 2014). A frequency of 0 is taken as 0.5.

    >>> log_ratio(np.array([100, 1]), np.array([50, 0]), 10_000, 20_000).tolist()
    [2.0, 2.0]
    """
    return np.asarray(np.log2(np.maximum(one, 0.5) / size / (np.maximum(other, 0.5) / other_size)))


def deviation_of_proportions(items: Column, frequencies: Column, parts: Column) -> Column:
    """Each item's DP (Gries, 2008): 0 if it is spread as the text is, and near 1 if it is clumped.

    There is an entry for each item in each part that has it: its frequency there, and that
    part's share of the text.

    >>> deviation_of_proportions(np.array([0, 0, 1]), np.array([3, 1, 9]), np.array([.75, .25, .25]))
    array([0.  , 0.75])
    """  # noqa: E501
    observed = frequencies / np.bincount(items, frequencies)[items]
    return np.maximum(1 - np.bincount(items, np.minimum(observed, parts)), 0)
