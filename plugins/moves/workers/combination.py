"""Two specials going off together."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Cause, Turn

from ...workers.area import Area


@final
class Combination:
    def __init__(
        self, first: list[bool], second: list[bool] | None, area: Area | None, becomes: i64,
        spreads: bool,
    ) -> None:  # fmt: skip
        self.first: Final = first
        self.second: Final = second
        self.area: Final = area
        self.becomes: Final = becomes
        self.spreads: Final = spreads

    def fits(self, first: i64, second: i64) -> bool:
        return self.first[first] and (second != 0 if self.second is None else self.second[second])

    def names(self, code: i64) -> bool:
        return self.first[code] or (self.second is not None and self.second[code])

    def set_off(self, turn: Turn, first: i64, second: i64, centre: i64) -> None:
        board, area = turn.board, self.area
        if area is None:
            for cell in (first, second):
                if self.names(board.code(cell)):
                    turn.hit(cell, Cause.MOVE)
        else:
            partner = board.code(second)
            colour = area.colour_of(board, first) or area.colours[partner]
            colour = colour or area.colours[board.code(first)]
            if self.spreads and not colour:
                colour = area.commonest(board)
            turn.hit(first, Cause.SPENT)
            spread = area.cells_of(board, colour) if self.spreads else vec[i64]()
            for other in spread:
                if board.code(other) == area.colours[board.code(other)]:  # it is no special
                    turn.put(other, partner)
            turn.hit(
                second, Cause.BLAST if self.spreads or not self.names(partner) else Cause.SPENT
            )
            area.strike(turn, centre, colour)
            for other in spread:  # they may have lost their colour
                turn.hit(other, Cause.BLAST)
        if self.becomes:
            turn.hit(centre, Cause.SPENT)
            turn.create(centre, self.becomes)
