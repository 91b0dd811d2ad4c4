"""Compiling a regular expression that a user wrote."""

from math import prod

import regex

_MOST_REPEATS = 1_000_000
"""The library unrolls each `{n}`, with no time limit, so `a{999999999}` would fill the memory."""
_LEAST_COUNT = regex.compile(r"(?<!\\)\{\s*0*([1-9][0-9]*)")


def compile_pattern(pattern: str) -> regex.Pattern:
    """Whatever is wrong with the pattern, this raises `regex.error`."""
    if prod(map(float, _LEAST_COUNT.findall(pattern))) > _MOST_REPEATS:
        raise regex.error(f"its counts in braces multiply to more than {_MOST_REPEATS:,}")
    try:
        return regex.compile(pattern)
    except RecursionError:
        raise regex.error("its brackets are nested too deeply") from None
    except (ValueError, OverflowError) as error:
        raise regex.error(str(error)) from error
