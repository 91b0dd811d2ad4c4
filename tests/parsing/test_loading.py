import subprocess
import sys

SCRIPT = """
from numba.core import event
from workbench.analysis.analyser import Analyser
from workbench.analysis.jobs import Job, Settings, Wants
from workbench.analysis.segmentation import segment
from workbench.model.decisions import LinkageDecision, LinkDecision, PosDecision

passage = segment("We saw the the man in the park with a dog on a hill by a lake at dawn. Oh.")
decisions = (LinkDecision(1, 2, "S", True), PosDecision(2, "VERB"), LinkageDecision((), False))
wants = Wants(parse=True, checkers=True, linkages=range(20))
with event.install_recorder("numba:compile") as compiling:
    for ranker in "cost", "learned":
        Analyser(Settings(ranker=ranker)).analyse(Job(passage, {0: decisions, 1: ()}, wants))
print(len(compiling.buffer))
"""


def test_a_later_run_compiles_nothing(parser):
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], text=True).strip() == "0"
