"""Bit sets and hash tables over arrays of 64-bit integers."""

from typing import Any

import numpy as np
from numba import boolean
from numba.extending import intrinsic

from workbench.parsing.kernels.jit import step


@intrinsic
def _count_trailing_zeros(typing_context: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(boolean, False))

    return bits(bits), generate


lowest_bit: Any = _count_trailing_zeros


@step
def scramble(value: int) -> int:
    """The finaliser of SplitMix64 (Steele, Lea and Flood 2014)."""
    bits = np.uint64(value)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(bits ^ (bits >> np.uint64(31)))  # type: ignore[return-value]


@step
def slot_of(table: np.ndarray, key: int) -> int:
    """Where a key other than 0 is, or belongs, in a table of 2^n rows of key and value."""
    slot = (key * 0x2545F4914F6CDD1D >> 32) & (len(table) - 1)
    while table[slot, 0] != 0 and table[slot, 0] != key:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@step
def table_size(keys: int) -> int:
    size = 16
    while size < 2 * keys:
        size *= 2
    return size
