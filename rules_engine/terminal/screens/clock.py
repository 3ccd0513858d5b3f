"""The time allowed for a turn."""

from __future__ import annotations

_GAUGE = 10


class Clock:
    def __init__(self, seconds: float) -> None:
        self.paused = False
        self.used = 0.0  # from 0 to 1
        self._seconds = seconds
        self._last: float | None = None

    def tick(self, now: float, running: bool) -> bool:
        """Count the time since the last tick, if it was the player's. True if it counted."""
        last, self._last = self._last, now if running and not self.paused else None
        if last is None or self._last is None:
            return False
        self.used = min(1.0, self.used + (now - last) / self._seconds)
        return True

    def reset(self) -> None:
        self.used, self._last = 0.0, None

    def gauge(self) -> str:
        spent = int(self.used * _GAUGE)
        return "p resumes" if self.paused else "▰" * (_GAUGE - spent) + "▱" * spent
