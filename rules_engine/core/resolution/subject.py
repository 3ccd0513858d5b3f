"""What a formula is being asked about."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine.core.grid.match import Match


@final
class Subject:
    """A match, a cell or a tile, and the costly values that serve all until anything changes."""

    def __init__(self) -> None:
        self.match: Match | None = None
        self.cell: i64 = 0
        self.code: i64 = 0
        self.only: Match | None = None  # the one match that `in_match` means
        self.moments: i64 = 0
        self.kept: Final[dict[object, tuple[int, object]]] = {}  # each with its stamp
        # The latest of those that is a survey, since the next cell will ask again.
        self.survey: object = None
        self.surveyed_at: i64 = 0
        self.numbers = vec[i64]()

    def forget(self) -> None:
        self.moments += 1
