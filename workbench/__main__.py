"""The `workbench` command: it joins the command line and the window."""

import gc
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
    # Analysis makes many small values and few cycles. Looking for those took a tenth of its time.
    gc.set_threshold(20_000)
    from workbench.cli.main import run

    status = run(None, _open_window)
    gc.freeze()  # Or Python goes through every library's objects once more, as it ends.
    sys.exit(status)


if __name__ == "__main__":
    main()
