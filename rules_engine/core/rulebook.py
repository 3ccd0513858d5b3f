"""A ruleset's parts, bound and ready for the loop."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine.core.blame import blame
from rules_engine.core.board import Board
from rules_engine.core.chance import Bag
from rules_engine.core.errors import RulesetError
from rules_engine.core.match import Match
from rules_engine.core.parts import Effect, Ending, Gravity, Move, Part, Refill, Scoring
from rules_engine.core.scanner import Scanner

if TYPE_CHECKING:
    from rules_engine.core.formula import Formula
    from rules_engine.core.turn import Turn


@final
class After:
    def __init__(self, when: Formula, effect: Effect) -> None:
        self.when: Final = when
        self.effect: Final = effect


@final
class CounterUpdate:
    def __init__(self, slot: i64, formula: Formula) -> None:
        self.slot: Final = slot
        self.formula: Final = formula


@final
class Rulebook:
    """Filled in by the loader, and fixed from then on."""

    def __init__(self, layout: Board, players: i64, bag: Bag) -> None:
        self.layout: Final = layout
        self.players: Final = players
        self.bag: Final = bag
        self.fill = "none"
        self.preview: i64 = 0
        self.piece_size: i64 = 0
        self.falls_down = False
        self.starts_empty = False  # and with no refill, so that a new game is at rest

        self.scanners: list[Scanner] = []
        self.effects: list[Effect] = []
        self.reactions: list[Effect] = []  # the effects that define on_hit
        self.gravity = Gravity()
        self.refill = Refill()
        self.scoring = Scoring()
        self.after: list[After] = []
        self.endings: list[Ending] = []
        self.move: Move | None = None
        self.labels: dict[int, str] = {}  # by id(part), for error messages

        self.scan_touched = False
        self.cascade = True
        self.max_steps: i64 = 0

        self.memory = vec[i64]([0] * players)  # a new game's scores, then its counters
        self.counters: dict[str, int] = {}
        self.step_updates: list[CounterUpdate] = []
        self.turn_updates: list[CounterUpdate] = []

        self.spare_turns: list[Turn] = []  # scratch space; a thread takes one and gives it back
        self._moves: list[tuple[int, ...]] | None = None
        self._listed: dict[tuple[int, ...], tuple[int, ...]] = {}

    def detect(self, board: Board) -> list[Match]:
        if len(self.scanners) == 1:
            return self.scanners[0].everywhere(board)
        return [match for scanner in self.scanners for match in scanner.everywhere(board)]

    def detect_through(self, board: Board, cells: vec[i64], count: i64) -> list[Match]:
        if len(self.scanners) == 1:
            return self.scanners[0].through(board, cells, count)
        return [m for scanner in self.scanners for m in scanner.through(board, cells, count)]

    def has_match_at(self, board: Board, x: i64, y: i64) -> bool:
        for scanner in self.scanners:  # noqa: SIM110 - hot, and a plain loop compiles best
            if scanner.has_match_at(board, x, y):
                return True
        return False

    def mover(self) -> Move:
        if self.move is None:
            raise RulesetError("this ruleset has no [move], so it resolves boards but has no game")
        return self.move

    def moves(self) -> list[tuple[int, ...]]:
        """All moves. Listed on first use, since a huge board may only ever be resolved."""
        if self._moves is None:
            move = self.mover()
            try:
                moves = [
                    tuple([int(n) for n in each]) for each in move.all_moves(self.layout.copy())
                ]
            except Exception as error:
                raise self.blame(error, move)  # noqa: B904 - blame() sets the cause
            self._listed = {each: each for each in moves}
            self._moves = list(self._listed)
        return self._moves

    def listed(self, move: tuple[int, ...]) -> tuple[int, ...] | None:
        if self._moves is None:
            self.moves()
        return self._listed.get(move)

    def blame(self, error: Exception, part: Part | None) -> Exception:
        return blame(error, self.labels.get(id(part), "a part"))
