"""Whether time grows in proportion to the input, and how quickly a file past a limit is refused.

    python -m tests.benchmarks.files PROSE.txt

Each row is one run of the command: its processor time, less that of a run on one sentence, and its
peak memory.
"""

import io
import os
import random
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import click

from workbench.formats.limits import LARGEST_FILE


def run(*arguments):
    command = [sys.executable, "-m", "workbench", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    return (
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss / 1024,
        os.waitstatus_to_exitcode(status),
    )


def report(prose, folder):
    def text(size):
        return (prose * (size // len(prose) + 1))[:size]

    def write(name, content):
        (path := folder / name).parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def store(path):
        (folder / "a.wbp").unlink(missing_ok=True)
        return run("import", folder / "a.wbp", path)

    def tag(path):
        return run("tag", path, "--jobs", 1)

    def small_files(count):
        for number in range(count):
            write(f"{count}/{number}.txt", prose[number * 40 :][:300])
        return folder / str(count)

    def refused():
        with (folder / "huge.txt").open("wb") as file:
            file.truncate(LARGEST_FILE + 1)
        with (
            zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive,
            archive.open("word/document.xml", "w") as part,
        ):
            for _ in range(LARGEST_FILE // 2**20 + 1):
                part.write(bytes(2**20))
        yield folder / "huge.txt"
        yield write("packed.docx", packed.getvalue())
        yield write("deep.html", "<div>" * 10**6)
        yield write("deep.xml", "<TEI>" * 10**6)
        yield write("word.txt", "x" * 10**7)

    def show(title, command, path):
        seconds, memory, status = command(path)
        print(
            f"{title:<34}{seconds - start[command]:7.1f} s{memory:6.0f} MB  status {status}",
            flush=True,
        )

    one = write("one.txt", "Rain fell.")
    start = {command: command(one)[0] for command in (store, tag)}
    for size in (10**6, 10**7):
        show(f"import {size:,} bytes", store, write("a.txt", text(size)))
    for size in (10**5, 10**6):
        show(
            f"import a {size:,}-byte paragraph", store, write("a.txt", " ".join(text(size).split()))
        )
    for count in (500, 5000):
        show(f"import {count:,} files", store, small_files(count))
    rng = random.Random(0)
    odd = {
        "prose": str,
        "capitals": str.upper,
        "unpunctuated": lambda words: " ".join(re.findall(r"[a-z']+", words.lower())),
        "no language": lambda words: re.sub(r"[aeiou]", lambda _: rng.choice("äeiöuy"), words),
    }
    for name, change in odd.items():
        for size in (10_000, 40_000):
            show(f"tag {size:,} bytes, {name}", tag, write("a.txt", change(text(size))))
    start[store] = 0
    for path in refused():
        show(f"refuse {path.name}, in all", store, path)


@click.command(help=__doc__)
@click.argument("prose", type=Path)
def main(prose):
    with tempfile.TemporaryDirectory() as scratch:
        report(prose.read_text("utf-8", "replace"), Path(scratch))


if __name__ == "__main__":
    main()
