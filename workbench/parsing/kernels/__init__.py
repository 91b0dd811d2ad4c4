"""The parser's inner loops, compiled by numba. They know numbers and arrays, and no English."""
