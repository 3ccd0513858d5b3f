"""Going over each game of a level again, to see what happened where."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Bot, Event, Game, Ruleset
from rules_engine.simulation.workers.counts import Counts
from rules_engine.toolkit import STARS, LevelProfile


@final
class Study:
    """A game that runs out of moves is played on with as many again, to see what it needed."""

    def __init__(
        self, rules: Ruleset, level: LevelProfile, bots: list[Bot], max_moves: i64
    ) -> None:
        self._level: Final = level
        self._bots: Final = bots
        self._max_moves: Final = max_moves
        self._width: Final[i64] = rules.width
        self._specials: Final = {
            tile.symbol: tile.kind or tile.name or tile.symbol
            for tile in rules.tiles
            if not (tile.weight or tile.fixed or tile.fuse)
        }
        size = rules.width * rules.height
        self.winners: Final[dict[int, Counts]] = {}  # their scores, by the least budget to win with
        self.short_of_moves: i64 = 0  # games that even the longer budget ended
        self.left: Final = [Counts() for _ in level.goals]  # in lost games
        self.stars: Final = Counts()  # in won ones
        self.made: Final[dict[str, int]] = {}
        self.cleared: Final = vec[i64]([0] * size)
        self.stayed: Final = vec[i64]([0] * size)

    def add(self, game: Game, seed: i64) -> None:
        budget, counters = self._level.moves, game.counters
        cleared_before, lowest, last_turn = self.cleared[:], budget + 1, game
        for before, _, result in game.replay():
            if not before.mid_turn:
                lowest, last_turn = min(lowest, before.counters[self._level.counter]), before
            self._note(result.opening)
            for step in result.steps:
                self._note(step.events)
        self._note_what_stays(game, cleared_before)
        if game.winner is not None:
            self.stars.add(counters[STARS] if self._level.stars else 0, seed)
            self._note_win(game, budget + 1 - lowest, seed)
        elif game.over:
            for index, goal in enumerate(self._level.goals):
                self.left[index].add(counters[goal.counter], seed)
            if counters[self._level.counter] <= 0:
                self._play_on(last_turn, game, seed)

    def _play_on(self, last_turn: Game, lost: Game, seed: i64) -> None:
        """From before its last turn, which may go otherwise when it is not the last."""
        game, budget = last_turn.copy(), self._level.moves
        game.events = False
        lowest = game.counters[self._level.counter] + budget
        game.apply(counters={self._level.counter: lowest})
        for move in lost.moves[len(game.moves) :]:
            if move in game.legal_moves():
                game.play(move)
        for _move in range(self._max_moves - len(lost.moves)):
            if game.over:
                break
            lowest = min(lowest, game.counters[self._level.counter])
            game.autoplay(self._bots, 1)
        if game.winner is not None:
            self._note_win(game, max(budget + 1, 2 * budget + 1 - lowest), seed)
        else:
            self.short_of_moves += i64(game.counters[self._level.counter] <= 0)

    def _note_win(self, game: Game, needed: int, seed: i64) -> None:
        if needed not in self.winners:
            self.winners[needed] = Counts()
        self.winners[needed].add(game.scores[0], seed)

    def _note(self, events: list[Event]) -> None:
        for event in events:
            if event.type == "clear" or (event.type == "create" and event.cause is not None):
                x, y = event.cell
                self.cleared[y * self._width + x] += 1
            elif event.type == "create" and event.tile in self._specials:
                name = self._specials[event.tile]
                self.made[name] = self.made.get(name, 0) + 1

    def _note_what_stays(self, game: Game, cleared_before: vec[i64]) -> None:
        """What a goal wants gone; or if none says where, any tile in a cell that was never hit."""
        board, goals = game.board, [g for g in self._level.goals if g.kind in ("clear", "bring")]
        layers = [goal.layer for goal in goals if goal.layer is not None]
        codes = {code for goal in goals for code in goal.codes}
        for cell in range(len(self.stayed)):
            code = int(board.code(cell))
            if goals:
                stays = code in codes or any(board.layer(name, cell) for name in layers)
            else:
                stays = code != 0 and self.cleared[cell] == cleared_before[cell]
            self.stayed[cell] += i64(stays)
