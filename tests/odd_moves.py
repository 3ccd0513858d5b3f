"""Moves that the terminal has never heard of."""

from dataclasses import dataclass

from rules_engine import Move, hookimpl


@dataclass
class Roll(Move):
    """`(axis, line, by)`: move a whole row (0) or column (1) round. `(2, 0, 0)` passes."""

    def all_moves(self, board):
        shapes = enumerate([(board.height, board.width), (board.width, board.height)])
        rolls = [(a, i, by) for a, (n, size) in shapes for i in range(n) for by in range(1, size)]
        return [*rolls, (2, 0, 0)]

    def is_legal(self, position, move):
        return True

    def cells(self, position, move):
        axis, line, _ = move
        row = [(x, line) for x in range(position.board.width)]
        return [row, [(line, y) for y in range(position.board.height)], []][axis]

    def apply(self, turn, move):
        ids = [y * turn.board.width + x for x, y in self.cells(turn.position, move)]
        for _ in range(move[2]):
            for cell in ids[1:]:
                turn.swap(ids[0], cell)


@dataclass
class Repaint(Roll):
    """The same, by rewriting the cells, so that no event says where a tile went."""

    def apply(self, turn, move):
        ids = [y * turn.board.width + x for x, y in self.cells(turn.position, move)]
        codes = [turn.board.code(cell) for cell in ids]
        for i, cell in enumerate(ids):
            turn.put(cell, codes[i - move[2]])


@dataclass
class Leap(Move):
    """`(x1, y1, x2, y2)`: take a tile to any empty cell."""

    def all_moves(self, board):
        cells = [(x, y) for y in range(board.height) for x in range(board.width)]
        return [a + b for a in cells for b in cells if a != b]

    def is_legal(self, position, move):
        return position.board[move[:2]] != "." and position.board[move[2:]] == "."

    def cells(self, position, move):
        return [move[:2], move[2:]]

    def apply(self, turn, move):
        turn.move(move[1] * turn.board.width + move[0], move[3] * turn.board.width + move[2])


@dataclass
class Faulty(Roll):
    def apply(self, turn, move):
        raise ValueError("jammed [/bold]")


@dataclass
class Mute(Roll):
    def cells(self, position, move):
        raise ValueError("no cells")


@hookimpl
def register_moves():
    return {"roll": Roll, "repaint": Repaint, "leap": Leap, "faulty": Faulty, "mute": Mute}
