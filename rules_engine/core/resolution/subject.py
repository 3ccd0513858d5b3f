"""What a formula is being asked about."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine.core.grid.match import Match


@final
class Finding:
    """A value, or a survey's numbers, and the stamp of the time when it was right."""

    def __init__(self) -> None:
        self.stamp: i64 = -1
        self.value: i64 = 0
        self.numbers = vec[i64]()


@final
class Subject:
    """A match, a cell or a tile, and the costly values that serve all until anything changes."""

    def __init__(self) -> None:
        self.match: Match | None = None
        self.cell: i64 = 0
        self.code: i64 = 0
        self.only: Match | None = None  # the one match that `in_match` means
        self.moments: i64 = 0
        self._kept: Final[dict[object, Finding]] = {}
        # The latest of those that is a survey, since the next cell will ask again.
        self.survey: object = None
        self.surveyed_at: i64 = 0
        self.numbers = vec[i64]()

    def kept_for(self, node: object) -> Finding:
        found = self._kept.get(node)
        if found is None:
            found = self._kept[node] = Finding()
        return found

    def forget(self) -> None:
        self.moments += 1
