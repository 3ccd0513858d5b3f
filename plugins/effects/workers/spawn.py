"""Scattering new tiles."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Detector, Effect, Odds, Position, Turn

from ...workers.well import Well
from .choice import Choice, Lottery

_REDRAWS: Final = 8


@final
class Spawning(Effect):
    """Without `odds`, the tiles are the game's pieces."""

    def __init__(
        self, choice: Choice, tiles: int, odds: Odds | None, avoids: bool, avoided: Detector | None
    ) -> None:
        self.choice: Final = choice
        self.empty: Final = vec[bool]([True] + [False] * tiles)
        self.odds: Final = odds
        self.avoids: Final = avoids or avoided is not None
        self.avoided: Final = avoided

    def apply(self, turn: Turn) -> None:
        free = Lottery(self.choice.cells(turn, self.empty))
        wanted = self.choice.wanted(turn, free.left)
        while wanted > 0 and free.left:
            cell = free.draw(turn.random)
            code = self._tile_for(turn, cell)
            turn.spawn(cell, code)
            wanted -= i64(code != 0)

    def _tile_for(self, turn: Turn, cell: i64) -> i64:
        odds = self.odds
        if odds is None:
            piece = turn.position.take_piece()
            return piece[0] if piece else 0
        if not self.avoids:
            return odds.draw(turn, cell)
        # Redrawing respects the weights; trying each in turn makes sure.
        at_first = odds.choices(turn, cell) if odds.remembers else vec[i64]()
        for _attempt in range(_REDRAWS):
            code = odds.draw(turn, cell)
            if not self._would_match(turn.position, cell, code):
                return code
        for code in at_first if odds.remembers else odds.choices(turn, cell):
            if not self._would_match(turn.position, cell, code):
                return code
        return 0

    def _would_match(self, position: Position, cell: i64, code: i64) -> bool:
        board, avoided = position.board, self.avoided
        x, y = board.grid.xy(cell)
        position.suppose(cell, code)
        try:
            if avoided is None:
                return position.has_match_at(x, y)
            return bool(avoided.has_match_at(board, x, y))
        finally:
            position.suppose(cell, 0)


@final
class Raining(Effect):
    def __init__(self, choice: Choice, odds: Odds, well: Well) -> None:
        self.choice: Final = choice
        self.odds: Final = odds
        self.well: Final = well

    def apply(self, turn: Turn) -> None:
        board = turn.board
        count = self.choice.wanted(turn, board.size)
        if count <= 0:
            return
        shares = vec[i64]([count // board.width] * board.width)
        columns = Lottery(vec[i64](range(board.width)))
        for _extra in range(count % board.width):
            shares[columns.draw(turn.random)] += 1
        for x in range(board.width):
            cell = self.well.landing(board, x, 0)
            while shares[x] and cell >= 0:
                if not board.code(cell):
                    turn.spawn(cell, self.odds.draw(turn, cell))
                    shares[x] -= 1
                cell -= board.width
