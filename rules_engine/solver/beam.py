"""Beam search for the best score, again and again with a wider beam."""

from __future__ import annotations

from dataclasses import dataclass
from heapq import nlargest

from rules_engine import Game, Random
from rules_engine.solver.playouts import Playouts
from rules_engine.solver.record import Rank, Record, Search

BEAM_BYTES = 400_000_000
SLACK = 4  # candidates are cut down to the width once there are so many times more


@dataclass(slots=True)
class Line:
    """A game so far, and the furthest that it is known to go: `outlook`, which has `rank`."""

    game: Game
    outlook: Game
    rank: Rank
    luck: int  # breaks ties


class Beam:
    """Ranks lines by their score so far or, with `playouts`, by the best end seen from them."""

    def __init__(self, record: Record, random: Random, playouts: Playouts | None) -> None:
        self.best: Rank | None = None
        self._record = record
        self._random = random
        self._playouts = playouts

    def run(self) -> Search:
        rules = self._record.start.rules
        line_bytes = 2 * rules.width * rules.height + 1000  # a board, its key and their objects
        widest = max(1, BEAM_BYTES // (2 * SLACK * line_bytes))
        width = 1
        while True:
            if self._playouts:
                yield from self._playouts.tune()
            yield from self._sweep(width)
            width = min(2 * width, widest)

    def _sweep(self, width: int) -> Search:
        record = self._record
        beam = [Line(record.start, record.start, record.rank(record.start), 0)]
        depth = 0
        while beam:
            following: dict[bytes, Line] = {}
            for line in beam:
                yield from self._extend(line, depth, following)
                if len(following) > SLACK * width:
                    following = dict(_top(following, width))
            beam = [line for _, line in _top(following, width)]
            depth += 1

    def _extend(self, line: Line, depth: int, following: dict[bytes, Line]) -> Search:
        record = self._record
        planned = record.moves(line.outlook)[depth : depth + 1] if self._playouts else []
        for move in line.game.legal_moves():
            outlook = game = line.game.copy()
            game.play(move)
            yield
            if game.over or depth + 1 == record.max_moves:
                self._note(record.offer(game))
                continue
            if record.is_hopeless(game):
                continue
            if self._playouts:
                outlook = yield from self._playouts.finish(game, depth + 1)
                if move in planned and line.rank > record.rank(outlook):
                    outlook = line.outlook
                self._note(record.rank(outlook))
            key, rank = game.key(), record.rank(outlook)
            if key not in following or rank > following[key].rank:
                following[key] = Line(game, outlook, rank, self._random.seed())

    def _note(self, rank: Rank) -> None:
        self.best = max(self.best or rank, rank)


def _top(lines: dict[bytes, Line], width: int) -> list[tuple[bytes, Line]]:
    return nlargest(width, lines.items(), key=lambda item: (item[1].rank, item[1].luck))
