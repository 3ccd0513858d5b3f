"""Exchanging what two cells hold."""

from mypy_extensions import i64

from rules_engine import Turn


def exchange(turn: Turn, a: i64, b: i64) -> None:
    """A tile that goes to an empty cell is shown as moving, not as swapping."""
    first, second = turn.board.code(a), turn.board.code(b)
    if first and second:
        turn.swap(a, b)
    elif first:
        turn.move(a, b)
    elif second:
        turn.move(b, a)
