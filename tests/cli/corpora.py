"""Texts long enough to be spread over processes, and commands that can be killed."""

import subprocess
import sys
import time
from itertools import cycle, islice, product

_WHO = ["The farmer", "A heron", "Her brother", "The old judge", "Every child", "Our cook", "A spy"]
_DID = ["watched", "drew", "left", "found", "praised", "guarded", "missed", "reached", "struck"]
_WHAT = ["the bank", "a bass", "the plant", "a crane", "the board", "a match", "the spring"]


def prose(sentences, first=0):
    """No two of its sentences are the same. About ten make a passage."""
    words = islice(enumerate(cycle(product(_WHO, _DID, _WHAT)), 2), first, first + sentences)
    return " ".join(f"{who} {did} {what} {n} times." for n, (who, did, what) in words)


def write_folder(folder, files, sentences):
    folder.mkdir()
    for n in range(files):
        (folder / f"{n}.txt").write_text(prose(sentences, n * sentences))
    return folder


def start(*arguments, **options):
    """`workbench ARGUMENTS` in a process of its own."""
    command = [sys.executable, "-m", "workbench", *map(str, arguments)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)


def wait_until(condition, seconds=120):
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.02)


def wait_for_draft(process, output):
    """Until some of the output is written, and the rest is not."""

    def begun():
        assert process.poll() is None, process.stderr.read()
        return any(draft.stat().st_size for draft in output.parent.glob(f".{output.name}.*"))

    wait_until(begun)
