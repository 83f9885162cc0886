"""How busy the web process is: who may use the full model, and who is turned away."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from moderation.api.refusals import Overloaded

THREADS = 24
# The other threads stay free for the fast tier and for pages.
MOST_IN_LINE = 16
# A request that has waited this long for a thread is refused, which empties the line quickly.
SWAMPED_SECONDS = 0.4

waited: ContextVar[float] = ContextVar("waited", default=0.0)


class TimedThreads(ThreadPoolExecutor):
    """The web server's threads. Each request can tell how long it waited for one."""

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        arrived = time.monotonic()

        def run() -> Any:
            waited.set(time.monotonic() - arrived)
            return function(*args, **kwargs)

        return super().submit(run)


def refuse_if_swamped() -> None:
    if waited.get() > SWAMPED_SECONDS:
        raise Overloaded


class Lane:
    """Lets a few requests run at once, and a few more wait for their turn."""

    def __init__(self, width: int) -> None:
        self._turns = threading.Semaphore(width)
        self._places = threading.Semaphore(MOST_IN_LINE)

    @contextmanager
    def turn(self, patience: float) -> Iterator[bool]:
        """Yields whether the caller got a turn within `patience` seconds of its request's arrival."""
        left = patience - waited.get()
        with _holding(self._places, 0) as placed:
            if placed and left > 0:
                with _holding(self._turns, left) as admitted:
                    yield admitted
            else:
                yield False


@contextmanager
def _holding(semaphore: threading.Semaphore, seconds: float) -> Iterator[bool]:
    held = semaphore.acquire(timeout=seconds)
    try:
        yield held
    finally:
        if held:
            semaphore.release()
