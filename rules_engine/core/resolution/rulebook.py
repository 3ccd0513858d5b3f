"""A ruleset's parts, bound and ready for the loop."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine.core.grid.board import Board, tiles_of
from rules_engine.core.resolution.detection import Detectors
from rules_engine.core.resolution.formula import Formula
from rules_engine.core.resolution.future import Dealer
from rules_engine.core.resolution.memory import Memory
from rules_engine.core.resolution.moves import Moves
from rules_engine.core.resolution.parts import Effect, Ending, Gravity, Part, Refill, Scoring
from rules_engine.support.blame import blame
from rules_engine.support.chance import Bag
from rules_engine.support.errors import RulesetError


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
        self.grid: Final = layout.grid
        self.tiles: Final = tiles_of(layout)
        self.players: Final = players
        self.bag: Final = bag
        self.fill = "none"
        self.falls_down = False
        self.starts_empty = False  # and with no refill, so that a new game is at rest

        self.detectors: Final = Detectors()
        self.effects: Final[list[Effect]] = []
        self.reactions: Final[list[Effect]] = []  # the effects that define on_hit
        self.gravity = Gravity()
        self.refill = Refill()
        self.scoring = Scoring()
        self.after: Final[list[After]] = []
        self.endings: Final[list[Ending]] = []
        self.moves: Moves | None = None
        self.dealer: Dealer | None = None
        self.labels: Final[dict[int, str]] = {}  # by id(part), for error messages

        self.scan_touched = False
        self.cascade = True
        self.max_steps: i64 = 0

        self.memory: Final = Memory(players)
        self.step_updates: Final[list[CounterUpdate]] = []
        self.turn_updates: Final[list[CounterUpdate]] = []

    def mover(self) -> Moves:
        moves = self.moves
        if moves is None:
            raise RulesetError("this ruleset has no [move], so it resolves boards but has no game")
        return moves

    def blame(self, error: Exception, part: Part | None) -> Exception:
        return blame(error, self.labels.get(id(part), "a part"))
