"""The `workbench` command: it joins the command line and the window."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path


def _open_window(paths: Sequence[Path]) -> int:
    from workbench.gui.application import run

    return run(paths)


def main() -> None:
    # Our arrays are small, and work is spread over processes: BLAS threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from workbench.cli.main import run

    sys.exit(run(sys.argv[1:], _open_window))


if __name__ == "__main__":
    main()
