"""What happened to a board, one change at a time."""

from __future__ import annotations

from typing import Any, Final, Literal, final

from mypy_extensions import i64, mypyc_attr

from rules_engine.core.grid.geometry import NOWHERE


@final
class Cause:
    """Why a cell is hit. Rulesets and events use the same names in lower case."""

    MATCH: Final = 1
    ADJACENT: Final = 2
    BLAST: Final = 3
    MOVE: Final = 4
    HOST: Final = 5
    FUSE: Final = 6
    SPENT: Final = 7  # used up by a move, so it leaves nothing and does not go off


CAUSES: Final[tuple[str, ...]] = ("", "match", "adjacent", "blast", "move", "host", "fuse", "spent")

EventType = Literal["clear", "create", "spawn", "move", "swap", "layer"]


@final
@mypyc_attr(acyclic=True, weakrefs=True)
class Event:
    """One change to a board. `Board.apply` carries it out. By `type`:

    - "clear": `tile` leaves `cell`; `cause` says what hit it, if anything did.
    - "create": `tile` appears in `cell`, in place of whatever was there.
    - "spawn": `tile` arrives from outside in the empty `cell`.
    - "move": `tile` goes from `cell` to the empty cell `to`.
    - "swap": `tile` goes from `cell` to `to`, whose tile comes back.
    - "layer": the layer named `layer` now holds `value` under `cell`.
    """

    def __init__(
        self, type: EventType, tile: str, width: i64, cell: i64, detail: i64, name: str,
        owner: i64,
    ) -> None:  # fmt: skip
        self.type: Final = type
        self.tile: Final = tile
        self._width: Final = width
        self._cell: Final = cell
        self._detail: Final = detail  # where the tile goes, or the layer's value
        self._name: Final = name  # the cause, or the layer
        self._owner: Final = owner

    @property
    def cell(self) -> tuple[int, int]:
        """Where it happened, as (x, y)."""
        return self._cell % self._width, self._cell // self._width

    @property
    def to(self) -> tuple[int, int] | None:
        """Where a tile moves or swaps to."""
        if self.type == "layer" or self._detail == NOWHERE:
            return None
        return self._detail % self._width, self._detail // self._width

    @property
    def cause(self) -> str | None:
        """What hit the tile that was cleared or changed."""
        return None if self.type == "layer" else self._name or None

    @property
    def layer(self) -> str | None:
        """The layer that changed."""
        return self._name if self.type == "layer" else None

    @property
    def value(self) -> int | None:
        """The layer's new value."""
        return int(self._detail) if self.type == "layer" else None

    @property
    def player(self) -> int | None:
        """Whose board it is on, where each player has one."""
        return None if self._owner < 0 else int(self._owner)

    def as_dict(self) -> dict[str, Any]:
        """The event as JSON data, without the keys that its type does not use."""
        data: dict[str, Any] = {"type": self.type, "cell": list(self.cell), "tile": self.tile}
        to = self.to
        if to is not None:
            data["to"] = list(to)
        if self.cause is not None:
            data["cause"] = self.cause
        if self.layer is not None:
            data.update(layer=self.layer, value=self.value)
        if self.player is not None:
            data["player"] = self.player
        return data

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and self.as_dict() == other.as_dict()

    def __hash__(self) -> int:
        return hash((self.type, self.cell, self.tile))

    def __repr__(self) -> str:
        return f"<Event {' '.join([f'{key}={value}' for key, value in self.as_dict().items()])}>"

    def __reduce__(self) -> tuple[Any, ...]:
        place = (self._width, self._cell, self._detail)
        return Event, (self.type, self.tile, *place, self._name, self._owner)
