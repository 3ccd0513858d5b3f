"""A process pool that stops at once, and quietly, when the run does."""

from __future__ import annotations

import _thread
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing import spawn
from multiprocessing.synchronize import Semaphore
from typing import Any, TypeVar

from rules_engine import RulesEngineError

T = TypeVar("T")

_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]

_NO_GUARD = (
    "worker processes could not start. Each imports your main script afresh, so keep its work "
    'under `if __name__ == "__main__":`, or pass jobs=1'
)
_NO_FREEZE_SUPPORT = (
    "a frozen program must call multiprocessing.freeze_support() first, or pass jobs=1"
)


def may_have_children() -> bool:
    """A worker of Celery or of a `multiprocessing.Pool` may not."""
    return not multiprocessing.current_process().daemon


class Pool(ProcessPoolExecutor):
    """Workers are interrupted, never killed: one killed while it answers would hang the pool."""

    def __init__(self, workers: int) -> None:
        if getattr(multiprocessing.current_process(), "_inheriting", False):
            sys.exit(_NO_GUARD)  # this is itself a worker, running the script that it imports
        if spawn.is_forking(sys.argv) and multiprocessing.parent_process() is None:
            sys.exit(_NO_FREEZE_SUPPORT)
        context = multiprocessing.get_context("fork" if may_fork() else "spawn")
        self._workers = workers
        self._started, self._stop = context.Semaphore(0), context.Semaphore(0)
        super().__init__(workers, context, _Worker.start, (self._started, self._stop))

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        with _stop_signals_held():  # new workers inherit this until they are ready
            return super().submit(_Worker.run, fn, *args, **kwargs)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        # Not by `os.kill`: on Windows, that ends a process whatever the signal.
        for _ in range(self._workers):
            self._stop.release()
        self.shutdown(cancel_futures=True)
        broken = isinstance(error and (error.__cause__ or error), BrokenProcessPool)
        if broken and not self._started.acquire(False):
            raise RulesEngineError(
                _NO_FREEZE_SUPPORT if hasattr(sys, "frozen") else _NO_GUARD
            ) from None


def may_fork() -> bool:
    """Forking is quickest and needs no `__main__` guard, but is safe only without threads."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    return sys.platform == "linux" and threading.active_count() == 1 and chosen in (None, "fork")


class _Worker:
    """The state of this process, if it is a worker."""

    busy = False
    interrupted = False

    @classmethod
    def start(cls, started: Semaphore, stop: Semaphore) -> None:
        started.release()
        threading.Thread(target=_die_with_parent, daemon=True).start()
        for number in _STOP_SIGNALS:
            if callable(signal.getsignal(number)):  # a fork has its parent's handlers
                signal.signal(number, signal.SIG_DFL)
        signal.signal(signal.SIGINT, cls._interrupt)
        threading.Thread(target=_interrupt_at, args=[stop], daemon=True).start()
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)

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


def _interrupt_at(stop: Semaphore) -> None:
    stop.acquire()
    if sys.platform == "win32":
        _thread.interrupt_main()
    else:  # a real signal also cuts a sleep short
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)


@contextmanager
def _stop_signals_held() -> Iterator[None]:
    """What a handler raises while workers are starting would be lost, or leave half a pool."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [])
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)  # this runs handlers that are due
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
