"""Signals that end the command become exceptions, so that temporary files are removed."""

from __future__ import annotations

import signal
import sys
from typing import NoReturn

_A_MOMENT = 0.01  # seconds


class Terminated(KeyboardInterrupt):
    """Its argument is the signal's number. Of another class, an asyncio task would keep it."""


def stop_by_exceptions() -> None:
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), _terminate)
    if hasattr(signal, "setitimer"):
        sys.unraisablehook = _raise_later


def _terminate(number: int, frame: object) -> NoReturn:
    signal.signal(number, signal.SIG_DFL)
    raise Terminated(number)


def _raise_later(dropped: sys.UnraisableHookArgs) -> None:
    """Python drops what is raised in a finalizer, and a signal can arrive during one."""
    stop = dropped.exc_value
    if not isinstance(stop, KeyboardInterrupt):
        sys.__unraisablehook__(dropped)
        return

    def again(number: int, frame: object) -> NoReturn:
        raise stop

    signal.signal(signal.SIGALRM, again)
    signal.setitimer(signal.ITIMER_REAL, _A_MOMENT)
