"""From the place where a piece rests to the move that it makes, and back."""

from __future__ import annotations

from mypy_extensions import i64

from rules_engine.core.grid.shape import Place, Shape
from rules_engine.core.grid.steering import Steering
from rules_engine.core.resolution.state import State
from rules_engine.support.errors import IllegalMoveError


def in_hand(state: State) -> tuple[int, tuple[int, ...]]:
    """The slot and the tiles of the piece to steer: the first that is left, or the mover's mark."""
    dealer = state.book.dealer
    if dealer is None or not state.piece:
        owners = list(state.book.tiles.owners)
        return 0, (owners.index(state.player) if state.player in owners else 1,)
    size = int(dealer.size)
    slot = min([index for index, code in enumerate(state.piece) if code]) // size
    return slot, state.piece[slot * size : (slot + 1) * size]


def move_at(state: State, kind: i64, shape: Shape, place: Place) -> tuple[int, ...] | None:
    """None if that is no legal move."""
    (x, y, turn), dealer = place, state.book.dealer
    slot = (in_hand(state)[0],) if dealer is not None and dealer.hand > 1 else ()
    where = slot + (shape.cells(x, y, turn)[0] if shape.tucks else (x,))
    moves = state.book.move_kinds[kind]
    try:
        return moves.check(state, (*where, turn) if len(moves.all()[0]) > len(where) else where)
    except IllegalMoveError:
        return None


def nearest_move(state: State, kind: i64, shape: Shape, place: Place) -> tuple[int, ...] | None:
    """For a piece that has locked where the rules do not allow it."""
    moves, cells = state.book.move_kinds[kind], shape.cells(place[0], place[1], place[2])
    ranked = []
    for move in moves.legal(state):
        if landed := moves.cells(state, move):
            (x, y), (to_x, to_y) = min(cells), min(landed)
            ranked.append((abs(to_x - x), abs(to_y - y), move))
    return min(ranked)[2] if ranked else None


def route_to(
    state: State, kind: i64, steering: Steering, start: Place, move: tuple[int, ...]
) -> list[Place] | None:
    """The fewest presses that make a move, turning first and falling last."""
    earlier: dict[Place, Place] = {start: start}
    waiting = [start]
    for place in waiting:  # it grows as it is walked
        x, y, turn = place
        rests = not steering.fits(x, y + 1, turn)
        if rests and move_at(state, kind, steering.shape, place) == move:
            return _path(earlier, place)
        for onward in _steps(steering, x, y, turn):
            if onward not in earlier:
                earlier[onward] = place
                waiting.append(onward)
    return None


def _steps(steering: Steering, x: int, y: int, turn: int) -> list[Place]:
    steps: list[Place] = []
    for way in (1, -1):
        place = steering.turned(x, y, turn, way) or steering.turned(x, y, turn, 2)
        if place is not None:
            steps.append(place)
    for to_x, to_y in ((x - 1, y), (x + 1, y), (x, y + 1)):
        if steering.fits(to_x, to_y, turn):
            steps.append((to_x, to_y, turn))
    return steps


def _path(earlier: dict[Place, Place], end: Place) -> list[Place]:
    path = []
    while earlier[end] != end:
        path.append(end)
        end = earlier[end]
    return path[::-1]
