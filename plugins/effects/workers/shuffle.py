"""Reshuffling a stuck board."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec

from rules_engine import Effect, Position, Random, Turn

from .choice import Choice

_ATTEMPTS: Final = 100
_DRAWS_PER_CELL: Final = 10


@final
class Shuffling(Effect):
    def __init__(self, choice: Choice, movable: list[bool], counter: int) -> None:
        self.choice: Final = choice
        self.movable: Final = vec[bool](movable)
        self.counter: Final = counter

    def apply(self, turn: Turn) -> None:
        position, board = turn.position, turn.board
        cells = [int(cell) for cell in self.choice.cells(turn, self.movable)]
        for _ in range(min(_ATTEMPTS, 2 + 20_000 // board.size)):
            swaps = _try_arrangement(position, cells, turn.random)
            playable = len(swaps) == len(cells) and not position.detect() and position.can_move()
            for a, b in reversed(swaps):
                position.exchange(a, b)
            if playable:
                for a, b in swaps:
                    if board.code(a) != board.code(b):
                        turn.swap(a, b)
                if self.counter >= 0:
                    position.memory[self.counter] += 1
                return


def _try_arrangement(position: Position, cells: list[int], random: Random) -> list[tuple[int, int]]:
    """Fisher-Yates that redraws a tile which would match. Returns the trial exchanges made."""
    swaps: list[tuple[int, int]] = []
    width = position.board.width
    for index, cell in enumerate(cells):
        for _ in range(_DRAWS_PER_CELL):
            other = cells[index + random.below(len(cells) - index)]
            position.exchange(cell, other)
            if not position.has_match_at(cell % width, cell // width):
                swaps.append((cell, other))
                break
            position.exchange(cell, other)
        else:
            break
    return swaps
