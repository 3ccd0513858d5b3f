"""What there is to see on a board at one moment."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from rules_engine import Board

Cell = tuple[int, int]


@dataclass
class Scene:
    """`ghosts` are tiles as a move would leave them; `hovering` ones have not landed yet.

    A cursor over two cells has a `partner`. Rows above the board have a negative y. A shot's
    `route` is in cells from the top left corner.
    """

    board: Board
    cursor: Cell | None = None
    partner: Cell | None = None
    held: Cell | None = None
    marked: Collection[Cell] = ()
    path: Sequence[Cell] = ()
    route: Sequence[Sequence[float]] = ()
    bursting: Collection[Cell] = ()
    ghosts: Mapping[Cell, str] = field(default_factory=dict)
    hovering: Mapping[Cell, str] = field(default_factory=dict)

    @property
    def focus(self) -> Cell | None:
        """The cell to keep in view when the board does not fit."""
        return self.cursor or min(self.bursting or self.ghosts or self.marked, default=None)
