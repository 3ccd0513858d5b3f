"""A process pool that stops at once, and quietly, when the run does."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

T = TypeVar("T")


class Pool(ProcessPoolExecutor):
    """Workers are interrupted, never killed: one killed while it answers would hang the pool."""

    def __init__(self, workers: int) -> None:
        # Forking is quickest and needs no `__main__` guard, but is safe only without threads.
        can_fork = sys.platform == "linux" and threading.active_count() == 1
        context = multiprocessing.get_context("fork" if can_fork else "spawn")
        super().__init__(workers, context, initializer=_Worker.start)

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        with _interrupts_blocked():  # new workers inherit this until they are ready
            return super().submit(_Worker.run, fn, *args, **kwargs)

    def __exit__(self, *error: object) -> None:
        for process in list(self._processes.values()):
            if process.pid is not None and process.is_alive():
                with suppress(OSError):
                    os.kill(process.pid, signal.SIGINT)
        self.shutdown(cancel_futures=True)


class _Worker:
    """The state of this process, if it is a worker."""

    busy = False
    interrupted = False

    @classmethod
    def start(cls) -> None:
        threading.Thread(target=_die_with_parent, daemon=True).start()
        signal.signal(signal.SIGINT, cls._interrupt)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a fork has its parent's handler
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])

    @classmethod
    def run(cls, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
        try:
            cls.busy = True
            if cls.interrupted:
                raise KeyboardInterrupt
            return fn(*args, **kwargs)
        finally:
            cls.busy = False

    @classmethod
    def _interrupt(cls, *_: object) -> None:
        cls.interrupted = True
        if cls.busy:
            cls.busy = False
            raise KeyboardInterrupt


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
