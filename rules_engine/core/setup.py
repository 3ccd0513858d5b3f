"""What a part may know and ask for while a ruleset loads."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from librt.vecs import append, vec

from rules_engine.core import formula_parser
from rules_engine.core.board_text import numbered_rows
from rules_engine.core.chance import Bag
from rules_engine.core.formula import Formula
from rules_engine.core.parts import Gravity, Refill
from rules_engine.core.rulebook import Rulebook
from rules_engine.core.selection import select
from rules_engine.core.text import unknown
from rules_engine.core.vocabulary import FormulaError, Scope, Vocabulary


class Setup:
    """Given to `Part.bind`.

    `width`, `height`, `hidden_rows`, `tiles`, `layers` and `players` (how many) describe the
    ruleset, and `marks` has the code of each player's own tile, if they have one. `section`
    is the ruleset key that the part stands under.

    A method that takes a `key` reports a fault at that option of the part and carries on,
    so that the designer sees every fault at once.
    """

    def __init__(
        self,
        book: Rulebook,
        vocabulary: Vocabulary,
        section: str,
        report: Callable[[str, str], None],
    ) -> None:
        self.section = section
        self.width: int = book.layout.width
        self.height: int = book.layout.height
        self.hidden_rows: int = book.layout.hidden_rows
        self.tiles = book.layout._tiles.tiles
        self.layers = book.layout._tiles.layers
        self.players: int = book.players
        owned = {t.owner: t.code for t in reversed(self.tiles) if t.owner is not None}
        self.marks = [owned[player] for player in sorted(owned)]
        self._book = book
        self._vocabulary = vocabulary
        self._report = report

    @property
    def gravity(self) -> str | None:
        """The gravity's `direction`, "other" if it has none, or None without gravity."""
        if type(self._book.gravity) is Gravity:
            return None
        return str(getattr(self._book.gravity, "direction", "other"))

    @property
    def refills(self) -> bool:
        """Whether the ruleset has a refill. Known to every part but the gravity."""
        return type(self._book.refill) is not Refill

    @property
    def detects(self) -> bool:
        """Whether the ruleset has a detector."""
        return bool(self._book.scanners)

    def refuse(self, message: str, key: str = "") -> None:
        """Report that the ruleset cannot work, and why."""
        self._report(message, key)

    def code(self, symbol: str, key: str = "") -> int:
        """The code of the tile with this symbol."""
        codes = self._book.layout._tiles.codes
        if not codes.get(symbol):
            self.refuse(unknown("tile", symbol, [tile.symbol for tile in self.tiles]), key)
        return codes.get(symbol) or 1

    def select(self, tiles: str | Iterable[str], key: str = "") -> vec[bool]:
        """For each tile code, whether `tiles` names it: by symbol, with its kinds, or by kind."""
        try:
            return select(tiles, self._book.layout._tiles)
        except ValueError as error:
            self.refuse(str(error), key)
            return vec[bool]([False] * (len(self.tiles) + 1))

    def shape(self, rows: str | Iterable[str], key: str = "") -> list[tuple[int, int]]:
        """The cells marked `#` in a drawing of `#` and `.`, as offsets from its centre."""
        lines = ["".join(row.split()) for _, row in numbered_rows(rows)]
        drawing = "".join(lines)
        if set(drawing) - {"."} != {"#"} or len(set(map(len, lines))) != 1 or len(drawing) > 1024:
            self.refuse("draw rows of equal length in # and ., 1,024 cells at most, with a #", key)
            return [(0, 0)]
        left, top = (len(lines[0]) - 1) // 2, (len(lines) - 1) // 2
        return [
            (x - left, y - top)
            for y, row in enumerate(lines)
            for x, c in enumerate(row)
            if c == "#"
        ]

    def bag(self, weights: Mapping[str, int] | None = None, key: str = "") -> Bag:
        """Tiles to draw at random, by `weights` or else by each tile's own weight."""
        bag = self._book.bag
        if weights is not None:
            bag = Bag(sorted((self.code(s, f"{key}.{s}"), n) for s, n in weights.items()))
        if not len(bag.codes):
            self.refuse("there is no tile to deal: every weight is 0", key)
            return Bag([(1, 1)])
        return bag

    def formula(self, text: str | int, scope: Scope, key: str = "") -> Formula:
        """A checked formula about one "match", one "step" or a whole "turn"."""
        try:
            return formula_parser.parse(text, self._vocabulary, scope)
        except FormulaError as error:
            self.refuse(str(error), key)
            return formula_parser.parse(0, self._vocabulary, scope)

    def counter(self, name: str, start: int = 0) -> int:
        """A slot in `Position.memory` for a number that is copied, undone and shown by name."""
        book = self._book
        if name not in book.counters:
            book.counters[name] = len(book.memory)
            book.memory = append(book.memory, start)
        elif book.memory[book.counters[name]] != start:
            self.refuse(f"this part keeps the counter {name!r}, which must start at {start}")
        return book.counters[name]
