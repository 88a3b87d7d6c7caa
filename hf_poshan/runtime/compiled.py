"""Running ONNX graphs on this processor's cores.

Each input runs alone and unpadded, so a result is the same whatever else is being checked.
"""

import logging
import multiprocessing
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakSet

from .cache import CachedParts, Parts
from .pretrained import ModelError, describe

Item = TypeVar("Item")
Result = TypeVar("Result")
SOLE = "poshan-sole"  # the name of a child process that has the cores to itself
_WIDEST = 8  # threads that one input can keep busy
_EVERY: WeakSet["Sessions"] = WeakSet()
_log = logging.getLogger(__name__)


class CompileError(ModelError):
    """A model that is whole, but whose graphs cannot be written or opened."""


@contextmanager
def compiling(name: str) -> Iterator[None]:
    """Log a failure to export or open a graph, and raise it as a `CompileError`."""
    try:
        yield
    except ModelError:
        raise
    except Exception as error:  # the errors of torch, onnx and ONNX Runtime have no other common base
        _log.warning(
            "could not compile the %s (%s): it will run in torch, more slowly", name, describe(error)
        )
        raise CompileError(f"the {name} has no graph to run on: run the check again") from error


class Sessions:
    """One graph, opened at first use. Many inputs get a thread each, and a few get all the threads."""

    def __init__(self, parts: Parts, name: str, *, simplify: bool = False) -> None:
        self._parts, self._name, self._simplify = parts, name, simplify
        self._open: dict[int, Any] = {}
        _EVERY.add(self)

    def session(self, threads: int = 1) -> Any:
        if (session := self._open.get(threads)) is None:
            try:
                session = open_session(self._parts[self._name], threads, simplify=self._simplify)
            except Exception:  # its file is damaged, or the cache has been emptied since it was read
                if not isinstance(self._parts, CachedParts):
                    raise
                self._parts.build(force=True)
                session = open_session(self._parts[self._name], threads, simplify=self._simplify)
            self._open[threads] = session
        return session

    def stop_threads(self) -> None:
        self._open = {threads: session for threads, session in self._open.items() if threads == 1}

    def map(self, work: Callable[[Any, Item], Result], items: Iterable[Item]) -> list[Result]:
        """`work(session, item)` for each item. Items are drawn while earlier ones run."""
        threads, rest = thread_count(), iter(items)
        width = min(threads, _WIDEST)
        first = list(islice(rest, width // 2 + 1))
        if threads == 1 or len(first) <= width // 2:
            return [work(self.session(width), item) for item in chain(first, rest)]
        pool = ThreadPoolExecutor(threads)
        try:
            return list(pool.map(partial(work, self.session()), chain(first, rest)))
        finally:
            pool.shutdown(cancel_futures=True)


def _before_fork() -> None:
    """A session's threads do not survive a fork, and the child would wait for ever for them to end."""
    for sessions in list(_EVERY):
        sessions.stop_threads()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork)


def open_session(graph: bytes | Path, threads: int = 1, *, simplify: bool = False) -> Any:
    """An ONNX Runtime session. With one thread, it runs on the caller's. `simplify` is for traced graphs."""
    # Its official builds report to Microsoft from the moment of import; no call can stop that afterwards.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.force_spinning_stop", "1")  # idle threads sleep between runs
    options.enable_mem_pattern = False  # it would keep a plan for every length
    # Its fused SkipLayerNormalization is slower than the two operators that it replaces.
    levels = onnxruntime.GraphOptimizationLevel
    options.graph_optimization_level = levels.ORT_ENABLE_BASIC if simplify else levels.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def thread_count() -> int:
    """torch's count if it is loaded, else `OMP_NUM_THREADS`, else the cores. A worker process gets one."""
    if is_worker():
        return 1
    if told := getattr(sys.modules.get("torch"), "get_num_threads", None):
        return int(told())
    cores, asked = usable_cores(), os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return min(int(asked), cores) or cores if asked.isdecimal() else cores


def is_worker() -> bool:
    """Whether this is one of several processes that share the cores, as with `n_process`."""
    return multiprocessing.parent_process() is not None and multiprocessing.current_process().name != SOLE


def usable_cores() -> int:
    """How many cores this process may use. A scheduler or `taskset` may allow fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def gains_from_int8() -> bool:
    """Whether the processor has AVX2 or Arm's dot products."""
    from numpy._core._multiarray_umath import __cpu_features__

    return any(__cpu_features__.get(name) for name in ("AVX2", "ASIMDDP"))
