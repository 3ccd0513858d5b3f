"""What a part may know and ask for while a ruleset loads. The loader implements it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from librt.vecs import vec

from rules_engine.core.grid.geometry import Grid
from rules_engine.core.grid.pieces import Pieces
from rules_engine.core.grid.tileset import TileSet
from rules_engine.core.resolution.formula import Formula, Scope
from rules_engine.core.resolution.odds import Odds
from rules_engine.support.chance import Bag

Kind = TypeVar("Kind")


class Setup(ABC):
    """Given to `Part.bind`.

    `width`, `height`, `hidden_rows`, `grid`, `tiles`, `layers` and `players` (how many) describe
    the ruleset, and `marks` has the code of each player's own tile, if they have one. `keys` has
    what each tile code matches as, which is 0 for one that a detector's `tiles` leave out.
    `section` is the ruleset key that the part stands under.

    A method that takes a `key` reports a fault at that option of the part and carries on,
    so that the designer sees every fault at once.
    """

    def __init__(self, grid: Grid, tiles: TileSet, players: int, section: str) -> None:
        self.section = section
        self.grid = grid
        self.width: int = grid.width
        self.height: int = grid.height
        self.hidden_rows: int = grid.hidden_rows
        self.tiles = tiles.tiles
        self.keys: list[int] = list(bytes(tiles.keys))
        self.layers = tiles.layers
        self.players = players
        owned = {t.owner: t.code for t in reversed(self.tiles) if t.owner is not None}
        self.marks = [owned[player] for player in sorted(owned)]

    @property
    @abstractmethod
    def gravity(self) -> str | None:
        """The gravity's `direction`, "other" if it has none, or None without gravity."""

    @property
    @abstractmethod
    def refills(self) -> bool:
        """Whether the ruleset has a refill. Known to every part but the gravity."""

    @property
    @abstractmethod
    def detects(self) -> bool:
        """Whether the ruleset has a detector."""

    @property
    @abstractmethod
    def pieces(self) -> Pieces | None:
        """The ruleset's `[pieces]`. A move plays them with `Position.take_piece`."""

    @abstractmethod
    def mentions(self, word: str) -> bool:
        """Whether any formula or other value of the ruleset has this word, such as "origin"."""

    @abstractmethod
    def refuse(self, message: str, key: str = "") -> None:
        """Report that the ruleset cannot work, and why."""

    @abstractmethod
    def idle(self, message: str, key: str) -> None:
        """Refuse an option that does nothing here; or if it was inherited, leave it out."""

    @abstractmethod
    def code(self, symbol: str, key: str = "") -> int:
        """The code of the tile with this symbol."""

    @abstractmethod
    def select(self, tiles: str | Iterable[str], key: str = "") -> vec[bool]:
        """For each tile code, whether `tiles` names it: by symbol, with its kinds, or by kind."""

    @abstractmethod
    def shape(self, rows: str | Iterable[str], key: str = "") -> list[tuple[int, int]]:
        """The cells marked `#` in a drawing of `#` and `.`, as offsets from its centre."""

    @abstractmethod
    def bag(self, weights: Mapping[str, int] | None = None, key: str = "") -> Bag:
        """Tiles to draw at random, by `weights` or else by each tile's own weight."""

    @abstractmethod
    def odds(self, weights: Mapping[str, int | str] | None = None, key: str = "") -> Odds:
        """Tiles to draw in play, by weights that may be cell formulas, or as the game deals."""

    @abstractmethod
    def formula(self, text: str | int, scope: Scope, key: str = "") -> Formula:
        """A checked formula about a "cell", a "match", a "step" or a whole "turn"."""

    @abstractmethod
    def counter(self, name: str, start: int = 0, hidden: bool = False) -> int:
        """A slot in `Position.memory` for a named number that is copied and undone with a game."""

    @abstractmethod
    def deal(self, bag: Bag, preview: int, key: str = "") -> None:
        """Give the game a queue of single tiles, for `Position.take_piece`; `preview` are seen."""

    @abstractmethod
    def part(self, kind: type[Kind], table: Mapping[str, Any], key: str = "") -> Kind:
        """Another part, bound and ready to use, such as `part(Move, {"type": "place"})`."""
