"""The base class of board readers, and what one finds in a text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules_engine.core.resolution.parts import Part


@dataclass(frozen=True)
class Puzzle:
    """A board as `rows` of board text, and optionally a game to play on it.

    `pieces` is a fixed queue. `goal` is a ruleset fragment with `counters` and `endings`;
    its endings are judged before the ruleset's own. `unplayable` says why the board can
    be shown but not played. `hopeless` has a `search.hopeless` for the goal, by the name of each
    ruleset for which it is sure to be right. Only those take any other `search` that `goal` has.
    """

    rows: Sequence[str]
    pieces: Sequence[str] | None = None
    goal: Mapping[str, Any] | None = None
    unplayable: str | None = None
    hopeless: Mapping[str, str] | None = None


class BoardReader(Part):
    """Reads another notation for boards, such as a link."""

    def read(self, text: str) -> Puzzle | None:
        """What `text` holds; None if it is not this notation; `BoardError` if it is malformed."""
        return None
