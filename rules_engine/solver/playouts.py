"""Playing a game to its end at random, to learn what a position is worth."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator

from rules_engine import Game, Random
from rules_engine.solver.record import Move, Record

TRIALS = 12
MOST_TILES_TRIED = 8
STRIDE = 32  # moves between looks at the clock


class Playouts:
    """Random play that may save one tile for last, if trials show that doing so pays."""

    def __init__(self, record: Record, random: Random) -> None:
        self._record = record
        self._random = random
        self._saved = 0  # a tile code, or 0 for none

    def tune(self) -> Generator[None]:
        """Try saving each of the commonest tiles, and none. Keep the way that scores most."""
        start = self._record.start
        board = start.board
        tiles = Counter(code for cell in range(board.size) if (code := board.code(cell)))
        totals = dict.fromkeys([0, *dict(tiles.most_common(MOST_TILES_TRIED))], 0)
        for self._saved in totals:
            for _ in range(TRIALS):
                totals[self._saved] += (yield from self.finish(start, 0)).scores[0]
        self._saved = max(totals, key=totals.__getitem__)

    def finish(self, game: Game, depth: int) -> Generator[None, None, Game]:
        """A copy of a game that is `depth` moves old, played out and offered to the record."""
        game = game.copy()
        left = self._record.max_moves - depth
        while left and not game.over:
            if self._saved:
                game.play(self._saving_move(game))
                left -= 1
            else:
                left -= len(game.autoplay((), min(left, STRIDE), self._random.seed()))
            yield
        self._record.offer(game)
        return game

    def _saving_move(self, game: Game) -> Move:
        board, moves = game.board, game.legal_moves()
        while True:
            move = moves.pop(self._random.below(len(moves)))
            cells = game.cells(move) if moves else []
            if not cells or board.code(cells[0][1] * board.width + cells[0][0]) != self._saved:
                return move
