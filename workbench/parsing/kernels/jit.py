"""How kernels are compiled, and where their machine code is kept.

This is the one file that uses numba's private classes, so numba's version is pinned. Its public
cache would load the whole compiler at each start, which takes 0.2 s. It also goes by the sources'
paths and times, so it could not be shipped ready-made.
"""

import hashlib
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import IndexDataCacheFile
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from workbench.data.compiled import compiled
from workbench.model.progress import Progress

_Function = TypeVar("_Function", bound=Callable[..., Any])

_functions: set[Callable[..., Any]] = set()
_kernels: list[Any] = []
_njit: Any = partial(numba.njit, error_model="numpy", no_cfunc_wrapper=True)


def kernel(function: _Function) -> _Function:
    """A function that Python calls. It is compiled once for the user, not once a run."""
    _functions.add(function)
    _kernels.append(_njit(function, nogil=True))
    return cast(_Function, _kernels[-1])


def step(function: _Function) -> _Function:
    """A function that only kernels call. It may not allocate, so it counts no references."""
    _functions.add(function)
    return cast(_Function, _njit(function, no_cpython_wrapper=True, _nrt=False))


def load_kernels(rehearse: Callable[[], None], progress: Progress) -> None:
    """`rehearse` runs every kernel with the only types that it is ever given, to compile it."""

    def build(folder: Path) -> None:
        with event.install_listener("numba:compile", _Reporter(progress)):
            rehearse()
        for each in _kernels:
            [code] = each.overloads.values()
            _file(folder).save(each.__name__, code._reduce())

    if all(each.overloads for each in _kernels):
        return
    folder = compiled(f"parser-kernels-{_digest()}", build)
    context = cpu_target.target_context
    rtsys.initialize(context)
    for each in _kernels:
        if not each.overloads:
            each.add_overload(CompileResult._rebuild(context, *_file(folder).load(each.__name__)))


def _file(folder: Path) -> Any:
    return IndexDataCacheFile(str(folder), "kernels", source_stamp=None)


def _digest() -> str:
    """Of all that the machine code depends on. NUMBA_CPU_NAME and the like change the target."""
    target = cpu_target.target_context.codegen().magic_tuple()
    digest = hashlib.sha256(repr((target, numba.__version__, sys.version_info[:2])).encode())
    for path in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


class _Reporter(event.Listener):
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._done: set[Callable[..., Any]] = set()

    def on_start(self, started: event.Event) -> None:
        self._progress("Compiling the parser", len(self._done), len(_functions))

    def on_end(self, ended: event.Event) -> None:
        self._done |= _functions & {ended.data["dispatcher"].py_func}
