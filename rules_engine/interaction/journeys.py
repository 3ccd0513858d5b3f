"""Following tiles through events: where each comes from, and where it ends."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from rules_engine import Board, Event, Game, RulesEngineError
from rules_engine.interaction.scene import Cell
from rules_engine.interaction.wording import Move
from rules_engine.toolkit import Phases, State, advance_one, begin, source_of, state_of

_OTHER_LUCKS = 8


@dataclass
class Journey:
    """`start` is None for a new tile."""

    symbol: str
    start: Cell | None
    end: Cell


@dataclass
class Foresight:
    journeys: list[Journey] = field(default_factory=list)
    hit: list[Cell] = field(default_factory=list)
    holds_the_turn: bool = False

    @property
    def arrivals(self) -> dict[Cell, str]:
        """The new tiles."""
        return {trip.end: trip.symbol for trip in self.journeys if trip.start is None}


def follow(board: Board, events: Iterable[Event]) -> list[Journey]:
    """The journeys that `events` make on `board`, in the order that they begin."""
    journeys: list[Journey] = []
    occupants: dict[Cell, Journey | None] = {}

    def set_out(symbol: str, start: Cell | None, end: Cell) -> Journey:
        journeys.append(Journey(symbol, start, end))
        return journeys[-1]

    def occupant(cell: Cell) -> Journey | None:
        if cell in occupants:
            return occupants[cell]
        return None if board[cell] == "." else set_out(board[cell], cell, cell)

    for event in events:
        if event.to is not None:
            for cell, journey in (event.to, occupant(event.cell)), (event.cell, occupant(event.to)):
                occupants[cell] = journey
                if journey is not None:
                    journey.end = cell
        elif event.type == "clear":
            occupants[event.cell] = None
        elif event.layer is None:
            occupants[event.cell] = set_out(event.tile, None, event.cell)
    return journeys


def foresee(game: Game, move: Move) -> Foresight:
    """What a move itself would do, and nothing that follows from it or hangs on chance."""
    try:
        seen, has_drawn = _tried(game, move, 0)
        for luck in range(1, _OTHER_LUCKS * has_drawn + 1):
            other, _ = _tried(game, move, luck)
            seen.journeys = [trip for trip in seen.journeys if trip in other.journeys]
            seen.hit = [cell for cell in seen.hit if cell in other.hit]
    except RulesEngineError:
        return Foresight()  # the player hears of it on playing the move
    return seen


def _tried(game: Game, move: Move, luck: int) -> tuple[Foresight, bool]:
    """With whether it drew on chance."""
    before = state_of(game)
    state = before.copy()
    draws = state.draws = before.draws + (luck << 20)
    phases = begin(state, state.book.required_moves().check(before, move), events=True)
    advance_one(phases)
    hits, holds = phases.progress.claims.hits, state.unfinished is not None
    hit = [state.book.grid.xy(hits.cells[index]) for index in range(hits.count)]
    if not holds and source_of(game.rules).profile.pieces is None:
        _let_fall(phases, state)
    journeys = follow(before.board, phases.take_events())
    phases.release()
    return Foresight(journeys, hit, holds), state.draws != draws


def _let_fall(phases: Phases, state: State) -> None:
    try:
        state.book.gravity.apply(phases.turn)
    except Exception as error:
        raise state.book.blame(error, state.book.gravity) from error
