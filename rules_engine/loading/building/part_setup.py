"""Answering a part as it is bound."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from librt.vecs import vec

from rules_engine.core.formulas import parser
from rules_engine.core.formulas.vocabulary import FormulaError, Vocabulary
from rules_engine.core.grid.board_text import numbered_rows
from rules_engine.core.grid.selection import select
from rules_engine.core.resolution.formula import Formula, Scope
from rules_engine.core.resolution.parts import Gravity, Refill
from rules_engine.core.resolution.rulebook import Rulebook
from rules_engine.core.resolution.setup import Setup
from rules_engine.support.chance import Bag
from rules_engine.support.wording import unknown


class PartSetup(Setup):
    def __init__(
        self,
        book: Rulebook,
        vocabulary: Vocabulary,
        section: str,
        report: Callable[[str, str], None],
    ) -> None:
        super().__init__(book.grid, book.tiles, book.players, section)
        self._book = book
        self._vocabulary = vocabulary
        self._report = report

    @property
    def gravity(self) -> str | None:
        if type(self._book.gravity) is Gravity:
            return None
        return str(self._book.gravity.direction or "other")

    @property
    def refills(self) -> bool:
        return type(self._book.refill) is not Refill

    @property
    def detects(self) -> bool:
        return bool(self._book.detectors.scanners)

    def refuse(self, message: str, key: str = "") -> None:
        self._report(message, key)

    def code(self, symbol: str, key: str = "") -> int:
        codes = self._book.tiles.codes
        if not codes.get(symbol):
            self.refuse(unknown("tile", symbol, [tile.symbol for tile in self.tiles]), key)
        return codes.get(symbol) or 1

    def select(self, tiles: str | Iterable[str], key: str = "") -> vec[bool]:
        try:
            return select(tiles, self._book.tiles)
        except ValueError as error:
            self.refuse(str(error), key)
            return vec[bool]([False] * (len(self.tiles) + 1))

    def shape(self, rows: str | Iterable[str], key: str = "") -> list[tuple[int, int]]:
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
        bag = self._book.bag
        if weights is not None:
            bag = Bag(sorted((self.code(s, f"{key}.{s}"), n) for s, n in weights.items()))
        if not len(bag.codes):
            self.refuse("there is no tile to deal: every weight is 0", key)
            return Bag([(1, 1)])
        return bag

    def formula(self, text: str | int, scope: Scope, key: str = "") -> Formula:
        try:
            return parser.parse(text, self._vocabulary, scope)
        except FormulaError as error:
            self.refuse(str(error), key)
            return parser.parse(0, self._vocabulary, scope)

    def counter(self, name: str, start: int = 0) -> int:
        memory = self._book.memory
        if name not in memory.slots:
            memory.declare(name, start)
        elif memory.start[memory.slots[name]] != start:
            self.refuse(f"this part keeps the counter {name!r}, which must start at {start}")
        return memory.slots[name]
