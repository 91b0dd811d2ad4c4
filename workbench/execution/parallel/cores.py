"""How many analysis processes this machine has room for."""

import multiprocessing

_MOST = 8
_BYTES_A_PROCESS = 500 * 2**20


def free_cores() -> int:
    """One for each core, as far as the available memory goes."""
    import joblib  # It heeds a container's quota and a batch system's allotment.
    import psutil

    fitting = psutil.virtual_memory().available // _BYTES_A_PROCESS
    return max(min(joblib.cpu_count(), fitting, _MOST), 1)


def default_processes() -> int:
    """In a worker of the caller's own pool it is 1, as the cores are shared out already."""
    return 1 if multiprocessing.parent_process() else free_cores()
