"""Times a Python call in a process of its own. It needs nothing but the standard library.

A *maker* imports and loads what its call needs, and gives the call, which takes a text's path.
"""

import json
import sys
import time
from pathlib import Path

MISSING = 3
"""The exit status where a library or its data is not installed."""


def rows(text, suffix):
    """Of the file of word pairs or noun groups that `everything` puts beside a text."""
    return [line.split() for line in text.with_suffix(suffix).read_text("utf-8").splitlines()]


def read(text):
    return text.read_text("utf-8")


def serve(makers, clock=time.perf_counter):
    """Prints the clock once a first call is done, and the seconds that each further text takes.

    The texts grow. One is left out if at the pace so far it would take over `patience` seconds.
    """
    name, patience, first, *texts = sys.argv[1:]
    try:
        call = next(maker for maker in makers if maker.__name__ == name)()
        call(Path(first))
    except (ImportError, LookupError, OSError) as error:
        print(f"{name}: {error}", file=sys.stderr)
        sys.exit(MISSING)
    times, pace = [time.time()], 0
    for text in map(Path, texts):
        size = text.stat().st_size
        if pace * size > float(patience):
            break
        began = clock()
        call(text)
        times.append(clock() - began)
        pace = times[-1] / size if size > 1000 else 0
    print(json.dumps(times))
