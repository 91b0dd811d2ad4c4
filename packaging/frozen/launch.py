"""What the self-contained folder's programs run, and so does each process that they spawn."""

import multiprocessing
import os
import platform


def choose_plain_processor() -> None:
    """The parser's machine code comes ready-made, so it may use only what every user's has."""
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    os.environ["NUMBA_CPU_NAME"] = "x86-64-v2" if is_x86 else "generic"  # As NumPy requires.
    os.environ["NUMBA_CPU_FEATURES"] = ""


if __name__ == "__main__":
    choose_plain_processor()
    multiprocessing.freeze_support()
    from workbench.__main__ import main

    main()
