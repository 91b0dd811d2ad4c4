"""Our trees beside other parsers', on a treebank's own sentences and tokens: speed and accuracy.

    python -m tests.benchmarks.peer_parsers TREEBANK [--every N] [--peers PYTHON]

Each parser runs on one thread, and is timed by processor time after loading and a first call. All
give lemmas and features too. Peers that are not installed are left out.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

from tests.benchmarks import peer_parser_calls as calls
from tests.benchmarks.everything.table import markdown
from tests.benchmarks.everything.warm import MISSING, read
from workbench.analysis.ud_rules import universal
from workbench.formats.corpora.conllu.fields import as_read
from workbench.training.treebank import read_treebank

ROOT = Path(__file__).parents[2]
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
HEADER = ("Parser", "Words a second", "UPOS", "XPOS", "UAS", "LAS")
CAVEAT = (
    "\\* As published, on OntoNotes in the ClearNLP scheme, so not comparable with UD's scores. "
    "These models were not trained on a UD treebank, and their UPOS tags are mapped by rule."
)


def write_text(path, documents):
    """The words alone, so that no parser can see the gold annotation."""

    def unannotated(sentence):
        text, spans = "", []
        for token in sentence.tokens:
            text += " " * bool(spans and token.start > sentence.tokens[len(spans) - 1].end)
            spans.append((len(text), len(text) + len(token.text)))
            text += token.text
        return text, spans

    words = [[unannotated(gold.sentence) for gold in document] for document in documents]
    path.write_text(json.dumps(words), "utf-8")
    return path


def processor_seconds(python, maker, first, text):
    """None if that interpreter lacks the peer."""
    command = [python, "-m", calls.__name__, maker.__name__, "inf", first, text]
    done = subprocess.run(
        command, stdout=subprocess.PIPE, check=False, cwd=ROOT, env=os.environ | ONE_THREAD
    )
    if done.returncode == MISSING and maker in calls.PEERS:
        return None
    done.check_returncode()
    return json.loads(done.stdout.splitlines()[-1])[-1]


def scores(gold, words, published):
    """UPOS, XPOS, UAS and LAS. Punctuation counts and subtypes do not, as in CoNLL 2018."""
    pairs = list(zip(gold, words, strict=True))
    tags = [
        mean(row[name] == word[i] for row, word in pairs) for i, name in enumerate(("upos", "xpos"))
    ]
    if published:
        return [f"{100 * share:.1f}" for share in tags] + [f"{100 * s:.1f}\\*" for s in published]
    attached = [(row["deprel"], word[3]) for row, word in pairs if int(row["head"]) == word[2]]
    labelled = sum(universal(right) == universal(given) for right, given in attached)
    return [
        f"{100 * share:.1f}" for share in (*tags, len(attached) / len(gold), labelled / len(gold))
    ]


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("treebank", type=Path)
    options.add_argument("--every", type=int, default=1, help="Take every Nth document.")
    options.add_argument(
        "--peers", metavar="PYTHON", default=sys.executable, help="An interpreter that has them."
    )
    arguments = options.parse_args()
    treebank = read_treebank(arguments.treebank)
    documents = treebank[:: arguments.every]
    gold = [as_read(t) for document in documents for tree in document for t in tree.sentence.tokens]
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        first = write_text(Path(folder, "first.json"), treebank[-2:])
        text = write_text(Path(folder, "text.json"), documents)
        for maker, name in (calls.OURS | calls.PEERS).items():
            python = arguments.peers if maker in calls.PEERS else sys.executable
            if seconds := processor_seconds(python, maker, first, text):
                result = json.loads(read(text.with_suffix(".out")))
                rows.append((name, f"{len(gold) / seconds:,.0f}", *scores(gold, **result)))
    print(f"{len(gold):,} words in {len(documents)} documents\n\n{markdown(HEADER, rows)}")
    if len(rows) > len(calls.OURS):
        print(f"\n{CAVEAT}")


if __name__ == "__main__":
    main()
