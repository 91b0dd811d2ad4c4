"""How kernels are compiled, and where their machine code is kept."""

import hashlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

from workbench.data.compiled import compiled
from workbench.data.folders import cache_folder
from workbench.model.progress import Progress

_Function = TypeVar("_Function", bound=Callable[..., Any])

# numba does not notice an edit to a function that a cached one calls, so the folder's name does.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_FOLDER = cache_folder() / f"parser-kernels-{hashlib.sha256(_SOURCES).hexdigest()[:12]}"
_functions: set[Callable[..., Any]] = set()
_njit: Any = partial(numba.njit, error_model="numpy", no_cfunc_wrapper=True)


class _Cache(FunctionCache):
    """numba's own loads its whole compiler first, which takes half a second and is not needed."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        try:
            return self._load_overload(sig, target_context)  # type: ignore[attr-defined]
        except Exception:  # A damaged file can raise anything. The kernel is compiled again.
            self.flush()
            return None


def kernel(function: _Function) -> _Function:
    """A function that Python calls. It is compiled once for the user, not once a run."""
    _functions.add(function)
    dispatcher = _njit(function, nogil=True)
    config: Any = numba.config
    usual, config.CACHE_DIR = config.CACHE_DIR, str(_FOLDER)
    try:
        dispatcher._cache = _Cache(function)
    finally:
        config.CACHE_DIR = usual
    return cast(_Function, dispatcher)


def step(function: _Function) -> _Function:
    """A function that only kernels call. It may not allocate, so it counts no references."""
    _functions.add(function)
    return cast(_Function, _njit(function, no_cpython_wrapper=True, _nrt=False))


def compile_once(rehearse: Callable[[], None], progress: Progress) -> None:
    """Loads or compiles the kernels that `rehearse` runs. Of several processes, one compiles."""
    with event.install_listener("numba:compile", _Reporter(progress)):
        compiled(f"{_FOLDER.name}-done", lambda _: rehearse())
        rehearse()


class _Reporter(event.Listener):
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._done: set[Callable[..., Any]] = set()

    def on_start(self, started: event.Event) -> None:
        self._progress("Compiling the parser", len(self._done), len(_functions))

    def on_end(self, ended: event.Event) -> None:
        self._done |= _functions & {ended.data["dispatcher"].py_func}
