"""Compares our linkages with the C library's.

python -m tests.benchmarks.parser_faithfulness corpus-basic.batch semcor.zip train.conllu.gz

`-v` lists the sentences that differ, and `--seed` draws another sample. Our rules for words were
written with the default sample in view, so another is the better guide to new text.

Most differences are in tokenisation: runs of marks, single quotes, a full stop inside a token, web
addresses, sentences in capitals, and the library's affix rules. The library also joins an idiom
over unlinked words, and unlinks one more word when its sample has no valid linkage.
"""

import argparse
import re
from pathlib import Path

from tests.benchmarks.parser_sentences import real_sentences
from tests.parsing.comparison import link_sets, reference_sets
from tests.parsing.reference import reference_parses
from tests.parsing.sentences import tokens_of
from workbench.data.sources import link_dictionary_folder
from workbench.parsing.parser import load_parser

RESPELLED = re.compile(r"[!?]{2}|\.\.|---|(^|\s)['‘]\w|[‘’“”–—]")
"""Runs of marks, single quotation marks and typographic marks, which we read differently."""


def compare(parser, texts, verbose):
    """For each text, whether we agree on full linking, and on its linkages if they are listed."""
    results = []
    for text, reference in zip(
        texts, reference_parses(texts, link_dictionary_folder()), strict=True
    ):
        tokens = tokens_of(text)
        parse = parser.chart(tokens).parse(top=1001 if reference.complete else 1)
        full = (parse.level == 0) == (reference.level == 0)
        same = link_sets(parse) == reference_sets(reference, tokens) if reference.complete else None
        results.append((text, full, same))
        if verbose and (not full or same is False):
            ours, theirs = (parse.level, parse.count), (reference.level, len(reference.linkages))
            print(f"Unlinked and linkages: ours {ours}, the library's {theirs}: {text}")
    return results


def main(batch, semcor, treebank, verbose, seed):
    lines = Path(batch).read_text("utf-8").splitlines()
    basic = [line.lstrip("*:?") for line in lines if line.strip() and line[0] not in "!%"]
    parser = load_parser()
    real = compare(parser, real_sentences(semcor, treebank, 1000, seed), verbose)
    groups = {
        "corpus-basic.batch": compare(parser, basic, verbose),
        "Brown": real[:500],
        "Web": real[500:],
        "Brown and web": real,
        "The same, less those that we respell": [r for r in real if not RESPELLED.search(r[0])],
    }
    print("| Sentences | Number | Agree on full linking | Listed | Equal sets |")
    for name, results in groups.items():
        full = sum(full for _, full, _ in results) / len(results)
        listed = [same for _, _, same in results if same is not None]
        equal = sum(listed) / len(listed)
        print(f"| {name} | {len(results)} | {full:.1%} | {len(listed)} | {equal:.1%} |")


if __name__ == "__main__":
    arguments = argparse.ArgumentParser()
    for name in ("batch", "semcor", "treebank"):
        arguments.add_argument(name)
    arguments.add_argument("-v", dest="verbose", action="store_true")
    arguments.add_argument("--seed", type=int, default=0)
    main(**vars(arguments.parse_args()))
