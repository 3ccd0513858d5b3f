"""What a board reader finds in a text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Puzzle:
    """A board as `rows` of board text, and optionally a game to play on it.

    `pieces` is a fixed queue. `goal` is a ruleset fragment with `counters` and `endings`;
    its endings are judged before the ruleset's own. `unplayable` says why the board can
    be shown but not played.
    """

    rows: Sequence[str]
    pieces: Sequence[str] | None = None
    goal: Mapping[str, Any] | None = None
    unplayable: str | None = None
