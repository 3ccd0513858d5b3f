"""A ruleset's parts, bound and ready for the loop."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine.core.grid.board import Board, tiles_of
from rules_engine.core.grid.links import links_of
from rules_engine.core.resolution.detection import Detectors
from rules_engine.core.resolution.formula import Formula
from rules_engine.core.resolution.future import Dealer
from rules_engine.core.resolution.memory import Memory
from rules_engine.core.resolution.moves import Moves
from rules_engine.core.resolution.odds import FixedOdds, Odds
from rules_engine.core.resolution.outcome import OUT_OF_PIECES, STUCK, outcome_for
from rules_engine.core.resolution.parts import Effect, Ending, Gravity, Part, Refill, Scoring
from rules_engine.core.resolution.timings import Timings
from rules_engine.core.resolution.turn import Turn, progress_of
from rules_engine.core.resolution.updates import Update
from rules_engine.support.blame import blame
from rules_engine.support.chance import Bag
from rules_engine.support.errors import RulesetError


@final
class Timed(Effect):
    """An effect that runs `when` a formula holds. After it, the loop `detects` or only settles."""

    def __init__(self, effect: Effect, when: Formula | None, detects: bool) -> None:
        self.effect: Final = effect
        self.when: Final = when
        self.detects: Final = detects

    def is_due(self, turn: Turn) -> bool:
        return self.when is None or self.when.value(turn) != 0

    def apply(self, turn: Turn) -> None:
        if self.is_due(turn):
            self.effect.apply(turn)

    def on_hit(self, turn: Turn, cell: i64, cause: i64) -> None:
        if self.is_due(turn):
            self.effect.on_hit(turn, cell, cause)


@final
class Sparing(Effect):
    """An effect that leaves alone the matches that some of the moves supply."""

    def __init__(self, effect: Effect, moves: list[int]) -> None:
        self.effect: Final = effect
        self.moves: Final = moves

    def apply(self, turn: Turn) -> None:
        progress = progress_of(turn)
        if progress.supplied and progress.which in self.moves:
            progress.idle = False  # the next step may find others
        else:
            self.effect.apply(turn)


@final
class Rulebook:
    """Filled in by the loader, and fixed from then on."""

    def __init__(self, layout: Board, players: i64, bag: Bag) -> None:
        self.layout: Final = layout
        self.grid: Final = layout.grid
        self.tiles: Final = tiles_of(layout)
        self.players: Final = players
        self.bag: Final = bag
        self.odds: Odds = FixedOdds(bag)  # for whatever has no weights of its own
        self.links: Final = links_of(self.tiles)
        self.boards_each = False
        self.fill = "none"
        self.undecided: dict[int, Bag] = {}  # the layout's `?` cells, and what each may be
        self.falls_down = False

        self.detectors: Final = Detectors()
        self.effects: Final[list[Effect]] = []
        self.reactions: Final[list[Effect]] = []  # the effects that define on_hit
        self.gravity = Gravity()
        self.refill = Refill()
        self.scoring = Scoring()
        self.on_start: Final[list[Timed]] = []
        self.on_settle: Final[list[Timed]] = []
        self.after: Final[list[Timed]] = []
        self.endings: Final[list[Ending]] = []
        self.moves: Moves | None = None
        self.move_kinds: Final[list[Moves]] = []  # each of the moves that make up `moves`
        self.dealer: Dealer | None = None
        self.labels: Final[dict[int, str]] = {}  # by id(part), for error messages

        self.stuck: Final = outcome_for(players, None, STUCK, False, ())
        self.out_of_pieces: Final = outcome_for(players, None, OUT_OF_PIECES, False, ())
        self.scan_touched = False
        self.groups_wait = False  # no turn looks for matches; a bare `resolve` still does
        self.cascade = True
        self.keeps_matches = False  # for `sum()` in a turn formula
        self.again: Formula | None = None  # whether the mover has another turn
        self.streak: i64 = -1  # the slot that counts those, where there is a `[turns]`
        self.skips_stuck = False
        self.max_steps: i64 = 0
        self.value: Formula | None = None
        self.hopeless: Formula | None = None
        self.least_chain: i64 = 0  # of a winning turn
        self.smallest_group: i64 = 0  # if the parts only stack tiles, and clear such groups

        self.timings: Timings | None = None
        self.memory: Final = Memory(players)
        self.start_updates: Final[list[Update]] = []
        self.move_updates: Final[list[Update]] = []
        self.rest_updates: Final[list[Update]] = []
        self.step_updates: Final[list[Update]] = []
        self.turn_updates: Final[list[Update]] = []

        self.shortcuts = True  # tests play without, and must get the same games
        self.spare: Final[set[object]] = set()  # working spaces; a list would be reallocated

    def required_moves(self) -> Moves:
        moves = self.moves
        if moves is None:
            raise RulesetError("this ruleset has no [move], so it resolves boards but has no game")
        return moves

    def blame(self, error: Exception, part: Part | None) -> Exception:
        return blame(error, self.labels.get(id(part), "a part"))
