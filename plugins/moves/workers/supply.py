"""The tile that a move adds."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Bag, Position, Random


@final
class Supply:
    """Where the tile comes from: the player's own mark, or else a piece from the bag."""

    def __init__(self, marks: list[int], bag: Bag | None) -> None:
        self.marks: Final = vec[i64](marks)
        self.bag: Final = bag

    def deal(self, random: Random) -> list[int]:
        return [] if self.bag is None else [self.bag.draw(random)]

    def tile(self, position: Position) -> i64:
        return self.marks[position.player] if self.bag is None else i64(position.piece[0])
