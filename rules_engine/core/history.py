"""Walking back through a game's positions.

Each position links to the one before, with an entry that says what led from there: a move, a
`HostChange`, a new seed, or the list of moves that `autoplay` made in one go.
"""

from __future__ import annotations

from rules_engine.core.position import Position


def start(position: Position) -> Position:
    while position._previous is not None:
        position = position._previous
    return position


def entries(position: Position) -> list[object]:
    """Oldest first, with each list of moves spelt out."""
    found: list[object] = []
    while position._previous is not None:
        entry = position._entry
        found.extend(reversed(entry) if isinstance(entry, list) else [entry])
        position = position._previous
    return found[::-1]
