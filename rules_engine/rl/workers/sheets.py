"""Writing observations, for one game or for many."""

from __future__ import annotations

from math import prod
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from rules_engine import Board
from rules_engine.rl.workers.seat import Seat
from rules_engine.toolkit import State, cells_of, layers_of


@final
class Sheet:
    """The bytes of one key of the observations: a row of `size` for each game, all 0 at first."""

    def __init__(self, shape: tuple[int, ...], rows: i64) -> None:
        self.size: Final[i64] = prod(shape)
        self.data: Final = vec[u8]([0] * (rows * self.size))


@final
class Sheets:
    """`shapes` has the shape of each key's array for one game."""

    def __init__(self, shapes: dict[str, tuple[int, ...]], rows: i64, slots: list[int]) -> None:
        self.by_key: Final = {key: Sheet(shape, rows) for key, shape in shapes.items()}
        self._board: Final = self.by_key["observation"]
        self._mask: Final = self.by_key["action_mask"]
        self._preview: Final = self.by_key.get("preview")
        self._held: Final = self.by_key.get("held")
        self._rivals: Final = self.by_key.get("rivals")
        self._path: Final = self.by_key.get("path")
        self._player: Final = self.by_key.get("player")
        self._planes: Final[i64] = shapes["observation"][-1]
        self._slots: Final = vec[i64](slots)
        self.numbers: Final = vec[i64]([0] * (rows * len(slots)))  # a row of `slots` for each

    def write(self, row: i64, seat: Seat, player: i64) -> None:
        """What a player sees."""
        state = seat.state
        if self._rivals is None:
            self._write_board(self._board.data, row * self._board.size, state.board)
        else:
            self._write_boards(self._rivals, row, state, player)
        if player == state.player:
            mask, data, start = seat.mask, self._mask.data, row * self._mask.size
            for action in range(len(mask)):
                data[start + action] = mask[action]
        for index in range(len(self._slots)):
            self.numbers[row * len(self._slots) + index] = state.memory[self._slots[index]]
        if self._preview is not None:
            _write_pieces(self._preview, row, state, state.preview(player))
        if self._held is not None:
            sides = state.every_side()
            _write_pieces(
                self._held, row, state, [state.held_piece(sides[player % len(sides)].piece)]
            )
        if self._path is not None:
            for cell in state.path:
                self._path.data[row * self._path.size + 2 * cell] = 1
                self._path.data[row * self._path.size + 2 * cell + 1] = u8(cell == state.path[-1])
        if self._player is not None:
            self._player.data[row * self._player.size + player] = 1

    def _write_boards(self, rivals: Sheet, row: i64, state: State, player: i64) -> None:
        sides, size = state.every_side(), self._board.size
        self._write_board(self._board.data, row * size, sides[player].board)
        for index in range(len(sides) - 1):
            board = sides[(player + 1 + index) % len(sides)].board
            self._write_board(rivals.data, row * rivals.size + index * size, board)

    def _write_board(self, data: vec[u8], start: i64, board: Board) -> None:
        cells, layers, planes = cells_of(board), layers_of(board), self._planes
        place = start
        for code in cells:
            data[place + i64(code)] = 1
            place += planes
        count = len(layers) // len(cells) if len(layers) else i64(0)
        for layer in range(count):
            for cell in range(len(cells)):
                data[start + (cell + 1) * planes - count + layer] = layers[
                    layer * len(cells) + cell
                ]


def _write_pieces(sheet: Sheet, row: i64, state: State, pieces: list[tuple[int, ...]]) -> None:
    codes = len(state.book.tiles.keys)
    place, end = row * sheet.size, (row + 1) * sheet.size
    for piece in pieces:
        for code in piece:
            if place < end:
                sheet.data[place + code] = 1
                place += codes
    while place < end:  # there are no more
        sheet.data[place] = 1
        place += codes
