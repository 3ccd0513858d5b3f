"""Renju. Try: rules-engine play docs/examples/renju.toml --plugin docs/examples/renju.py"""

from dataclasses import dataclass

from rules_engine import Move, hookimpl


@dataclass
class Renju(Move):
    """`(x, y)`, as `place`. The first player may not make an overline, two fours or two threes."""

    def bind(self, setup):
        self.place = setup.part(Move, {"type": "place"})
        return self

    def all_moves(self, board):
        return self.place.all_moves(board)

    def cells(self, position, move):
        return self.place.cells(position, move)

    def apply(self, turn, move):
        self.place.apply(turn, move)

    def is_legal(self, position, move):
        return not self.why_illegal(position, move)

    def why_illegal(self, position, move):
        if not self.place.is_legal(position, move):
            return self.place.why_illegal(position, move)
        return foul(position.board, {move}, move) if position.player == 0 else ""


def foul(board, added, cell):
    """What is wrong with a black stone on `cell`, which is one of those `added` to the board."""

    def run(stones, dx, dy):
        """The row of black stones through the cell, and the empty cells at its ends."""
        row, ends = {cell}, []
        for sign in (1, -1):
            at = cell
            while at in stones or getattr(board.tile(*at), "owner", None) == 0:
                row.add(at)
                at = (at[0] + sign * dx, at[1] + sign * dy)
            ends += [at] if board.contains(*at) and board[at] == "." else []
        return row, ends

    def fives(stones, axis):
        """For each move that would make exactly five, the four that it completes."""
        rows = [(run(stones | {end}, *axis)[0], end) for end in run(stones, *axis)[1]]
        return [frozenset(row - {end}) for row, end in rows if len(row) == 5]

    def is_three(axis):
        return any(
            len(fours := fives(added | {end}, axis)) == 2
            and fours[0] == fours[1]
            and not foul(board, added | {end}, end)
            for end in run(added, *axis)[1]
        )

    axes = [(1, 0), (0, 1), (1, 1), (1, -1)]
    lengths = [len(run(added, *axis)[0]) for axis in axes]
    if max(lengths) >= 5:
        return "" if 5 in lengths else "overline"
    if sum(len(set(fives(added, axis))) for axis in axes) > 1:
        return "double four"
    return "double three" if sum(map(is_three, axes)) > 1 else ""


@hookimpl
def register_moves():
    return {"renju": Renju}
