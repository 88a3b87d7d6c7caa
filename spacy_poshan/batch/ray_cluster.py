"""Joining a Ray cluster, or starting one that talks to nothing beyond this machine."""

import logging
import os
import re
import secrets
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from hf_poshan.runtime.compiled import usable_cores

from ..errors import SetupError

_QUIET: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
_OBJECT_STORE = 200_000_000  # bytes; only file names and tallies pass through it


@contextmanager
def ray_cluster(address: str | None, cpus: int | None = None) -> Iterator[None]:
    """Connected to the cluster at `address`, or to a new local one. Ray reads its settings on import."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")  # its core writes straight to standard error
    if address is None:
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # despite its name, loopback on Linux too
        os.environ.setdefault("RAY_AUTH_TOKEN", secrets.token_hex(32))  # or Ray saves one in the home folder
    import ray

    on_sigterm = signal.getsignal(signal.SIGTERM)
    try:
        try:
            if address is None:
                _start(cpus)
            else:
                _knock(address)
                ray.init(address, **_QUIET)
        except Exception as error:  # a node that is slow to start raises nothing narrower
            action = "start a local Ray cluster" if address is None else f"join a Ray cluster at {address}"
            raise SetupError(f"could not {action}: {first_line(error)}") from error
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, on_sigterm)  # Ray's handler exits with another status
        yield
    finally:
        ray.shutdown()


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__


def _knock(address: str) -> None:
    """Ray would keep trying a wrong address for minutes."""
    if place := re.fullmatch(r"(?:ray://)?\[?([^/]+?)\]?:(\d{1,5})", address):
        socket.create_connection((place[1], int(place[2])), timeout=10).close()


def _start(cpus: int | None) -> None:
    """Ray asks cloud metadata services where it runs, even with usage reporting off.

    Its search for TPUs does, unless it is told their number. So does its API server, which starts even
    without a dashboard, and which no setting turns off.
    """
    import ray
    from ray._private import node

    if cpus is None and usable_cores() != os.cpu_count():  # Ray heeds a container's quota, but not affinity
        cpus = usable_cores()
    with patch.object(node.Node, "start_api_server"):
        ray.init(
            "local",
            num_cpus=cpus,
            resources={"TPU": 0},
            include_dashboard=False,
            object_store_memory=_OBJECT_STORE,
            **_QUIET,
        )
