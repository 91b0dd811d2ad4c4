"""Fills a folder with all that a first use would fetch and compile, laid out as the cache is."""

import os
import shutil
import sys
from functools import partial
from pathlib import Path

from launch import choose_plain_processor


def _copy_files(source: Path, names: tuple[str, ...], folder: Path) -> None:
    for name in names:
        shutil.copyfile(source / name, folder / name)


def main(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    os.environ["WORKBENCH_CACHE"] = str(folder)
    choose_plain_processor()
    from workbench.cli.data import data
    from workbench.data.compiled import compiled
    from workbench.data.encoders import ENCODER_FILES, encoder_folder
    from workbench.data.sources import LINK_DICTIONARY, WORDNET
    from workbench.model.progress import silent
    from workbench.neural.weights import model_folder, read_config

    data.main([], standalone_mode=False)
    # What this machine had installed did not come into the cache.
    for piece in WORDNET, LINK_DICTIONARY:
        source = piece.source(silent).folder
        compiled(piece.cache_name, partial(shutil.copytree, source, dirs_exist_ok=True))
    encoder = read_config(model_folder("fast")).encoder
    compiled(encoder, partial(_copy_files, encoder_folder(encoder), ENCODER_FILES))
    for lock in list(folder.rglob("*.lock")):
        lock.unlink()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
