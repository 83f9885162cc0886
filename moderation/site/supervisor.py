"""Keeps a set of child processes running, and takes them all down with it."""

import ctypes
import logging
import signal
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from typing import Self

log = logging.getLogger(__name__)

GRACE_SECONDS = 4
PR_SET_PDEATHSIG = 1


def die_with_parent() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)


@dataclass
class Child:
    name: str
    command: list[str]
    environment: dict[str, str]
    shared_files: tuple[int, ...] = ()

    def start(self) -> None:
        # Its own session keeps Ctrl-C from it, so that children stop in order.
        self.process = subprocess.Popen(
            self.command,
            env=self.environment,
            pass_fds=self.shared_files,
            stdin=subprocess.DEVNULL,
            stdout=sys.stderr,
            start_new_session=True,
            preexec_fn=die_with_parent,
        )


class Supervisor:
    def __init__(self) -> None:
        self.stages: list[list[Child]] = []
        self.stopping = threading.Event()

    def __enter__(self) -> Self:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: self.stopping.set())
        return self

    def start(self, *children: Child) -> None:
        """Start children that will be stopped together, before those started earlier."""
        for child in children:
            child.start()
        self.stages.append(list(children))

    def watch(self) -> None:
        while not self.stopping.wait(1):
            for child in (child for stage in self.stages for child in stage):
                if (status := child.process.poll()) is not None:
                    log.warning("The %s process ended with status %s. Restarting it.", child.name, status)
                    child.start()

    def __exit__(self, *error: object) -> None:
        for stage in reversed(self.stages):
            deadline = time.monotonic() + GRACE_SECONDS
            for child in stage:
                child.process.terminate()
            for child in stage:
                try:
                    child.process.wait(max(0, deadline - time.monotonic()))
                except subprocess.TimeoutExpired:
                    # Nothing is lost: an interrupted job is a row, and runs again.
                    child.process.kill()
                    child.process.wait()
