"""A user who renames the relations of local contexts gets the same senses, under the new names."""

import json
import os
import re
import subprocess
import sys

import pytest

from workbench.data.folders import resource

TEXT = (
    "The tall man played the bass in the band.\n\nShe gave the bank a check, and ran the plant.\n"
)

# A process of its own, as the table is read once.
SCRIPT = """
import json, pathlib, sys
from workbench.data import folders

shipped = folders.resource
table = pathlib.Path(sys.argv[1])
folders.resource = lambda name: table if name == "context-relations.txt" else shipped(name)

from workbench.analysis.analyser import Analyser
from workbench.analysis.jobs import Job, Settings, Wants
from workbench.analysis.segmentation import segment
from workbench.analysis.taggers.inputs import tagger_inputs
from workbench.gui.corpus.search import SearchBar
from PySide6.QtWidgets import QApplication

sentences = segment(sys.argv[2])
analyser = Analyser(Settings("pipeline"))
job = Job(sentences, dict.fromkeys(range(len(sentences)), ()), Wants(senses=True))
document = tagger_inputs(sentences, [analysis for (analysis,) in analyser.analyse(job)])
tagged = [(n, target) for n, sentence in enumerate(document) for target in sentence.targets]
application, bar = QApplication([]), SearchBar()
bar.kind.setCurrentText("Relation")
print(json.dumps({
    "senses": [p for _, target in tagged for _, p in target.senses],
    "revised": [p for row in analyser.tagger.revise(document) for t in row for _, p in t.senses],
    "names": [relation.name for _, target in tagged for relation in target.context],
    "reasons": [
        reason.text for n, t in tagged for reason in analyser.tagger.explain(document, n, t).reasons
    ],
    "searches": [
        bar.relation.setCurrentIndex(row) or bar.query.relation
        for row in range(bar.relation.count())
    ],
}))
"""


def analysed_with(table):
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT, str(table), TEXT],
        capture_output=True,
        text=True,
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
    )
    assert not done.returncode, done.stderr
    return json.loads(done.stdout)


def test_renaming_every_relation_changes_the_names_and_no_sense(tmp_path):
    shipped, renamed = resource("context-relations.txt"), tmp_path / "context-relations.txt"
    renamed.write_text(re.sub(r"\| (?=[\w*])", "| my_", shipped.read_text("utf-8")), "utf-8")
    before, after = analysed_with(shipped), analysed_with(renamed)

    assert {"essence", "has_essence", "determiner", "attribute_of"} <= set(before["names"])
    for shown in "names", "searches":
        assert after[shown] == [f"my_{name}" for name in before[shown]]
    for probabilities in "senses", "revised":
        assert after[probabilities] == pytest.approx(before[probabilities])
    assert [reason.replace("my_", "") for reason in after["reasons"]] == before["reasons"]
    assert any("my_essence" in reason for reason in after["reasons"])
    assert not any(re.search(r"\b(has_)?(essence|initiator)", r) for r in after["reasons"])
