"""What led to a position: a chain of entries, the latest first."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine.core.resolution.host_change import HostChange
from rules_engine.core.resolution.state import State


class Entry:
    """Something that was done to the state `before`, after all that `earlier` holds."""

    def __init__(self, earlier: Entry | None, before: State, moves: i64 = 0) -> None:
        self.earlier: Final = earlier
        self.before: Final = before
        self.length: Final[i64] = length_of(earlier) + moves


@final
class Played(Entry):
    def __init__(self, earlier: Entry | None, before: State, move: tuple[int, ...]) -> None:
        super().__init__(earlier, before, 1)
        self.move: Final = move


@final
class Autoplayed(Entry):
    """Moves made in one go. No state between them was kept."""

    def __init__(self, earlier: Entry | None, before: State, moves: list[tuple[int, ...]]) -> None:
        super().__init__(earlier, before, len(moves))
        self.moves: Final = moves


@final
class Applied(Entry):
    def __init__(self, earlier: Entry | None, before: State, change: HostChange) -> None:
        super().__init__(earlier, before)
        self.change: Final = change


@final
class Reseeded(Entry):
    """Another seed, in the middle of a save."""

    def __init__(self, earlier: Entry | None, before: State, seed: int) -> None:
        super().__init__(earlier, before)
        self.seed: Final = seed


@final
class Resumed(Entry):
    """Whatever led to a position that a game starts from. Its moves cannot be played again."""

    def __init__(
        self, before: State, moves: i64 = 0, recalled: list[tuple[int, ...]] | None = None,
        unverified: str | None = None,
    ) -> None:  # fmt: skip
        super().__init__(None, before, moves)
        self.recalled: Final = recalled or []  # the moves themselves, where they are known
        self.unverified: Final = unverified  # why they do not lead here


def length_of(latest: Entry | None) -> i64:
    """How many moves were played."""
    return i64(0) if latest is None else latest.length


def oldest_first(latest: Entry | None) -> list[Entry]:
    entries: list[Entry] = []
    while latest is not None:
        entries.append(latest)
        latest = latest.earlier
    return entries[::-1]


def root_of(latest: Entry | None) -> Resumed | None:
    while latest is not None and latest.earlier is not None:
        latest = latest.earlier
    return latest if isinstance(latest, Resumed) else None


def moves_of(entry: Entry) -> list[tuple[int, ...]]:
    if isinstance(entry, Played):
        return [entry.move]
    return entry.moves if isinstance(entry, Autoplayed) else []
