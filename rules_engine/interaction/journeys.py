"""Following tiles through events: where each comes from, and where it ends."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules_engine import Board, Event, Game, RulesEngineError
from rules_engine.interaction.scene import Cell
from rules_engine.interaction.wording import Move


@dataclass
class Journey:
    """`start` is None for a new tile."""

    symbol: str
    start: Cell | None
    end: Cell


def follow(board: Board, events: Iterable[Event]) -> list[Journey]:
    """The journeys that `events` make on `board`, in the order that they begin."""
    journeys: list[Journey] = []
    occupants: dict[Cell, Journey | None] = {}

    def begin(symbol: str, start: Cell | None, end: Cell) -> Journey:
        journeys.append(Journey(symbol, start, end))
        return journeys[-1]

    def occupant(cell: Cell) -> Journey | None:
        if cell in occupants:
            return occupants[cell]
        return None if board[cell] == "." else begin(board[cell], cell, cell)

    for event in events:
        if event.to is not None:
            for cell, journey in (event.to, occupant(event.cell)), (event.cell, occupant(event.to)):
                occupants[cell] = journey
                if journey is not None:
                    journey.end = cell
        elif event.type == "clear":
            occupants[event.cell] = None
        elif event.layer is None:
            occupants[event.cell] = begin(event.tile, None, event.cell)
    return journeys


def foresee(game: Game, move: Move) -> list[Journey]:
    """What a move itself would do. It gives away no chain and no refill."""
    try:
        opening = game.copy(seed=0).play(move).opening
    except RulesEngineError:
        return []  # the player hears of it on playing the move
    return follow(game.board, _before_refill(opening))


def _before_refill(events: Iterable[Event]) -> Iterator[Event]:
    gap = False
    for event in events:
        if gap and event.type == "spawn":
            return
        gap = gap or event.type == "clear"
        yield event
