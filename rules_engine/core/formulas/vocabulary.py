"""The names and functions that a ruleset's formulas may use."""

from __future__ import annotations

from collections.abc import Callable

from librt.vecs import vec

from rules_engine.core.formulas import facts
from rules_engine.core.grid.events import CAUSES
from rules_engine.core.grid.selection import select
from rules_engine.core.resolution import tally
from rules_engine.core.resolution.formula import Node, Scope
from rules_engine.core.resolution.rulebook import Rulebook
from rules_engine.support.integers import LARGEST
from rules_engine.support.wording import quote, unknown

Maker = Callable[[Rulebook], Node]

_ALWAYS: dict[str, Maker] = {
    "score": lambda _: facts.Score(),
    "player": lambda _: facts.Player(),
    "played": lambda _: facts.Played(),
    "chain": lambda _: facts.Chain(),
    "stuck": facts.Stuck,
}
_TALLIES = {
    "points": tally.POINTS, "matches": tally.MATCHES, "matched": tally.MATCHED,
    "cleared": tally.CLEARED,
}  # fmt: skip
_OF_A_MATCH: dict[str, Maker] = {
    "size": lambda _: facts.Size(),
    "unique": lambda _: facts.Unique(),
    "detector": lambda _: facts.DetectorIndex(),
    "lines": lambda _: facts.Lines(),
    "length": lambda _: facts.Length(),
    "width": lambda book: facts.Extent(True, book.grid.width),
    "height": lambda book: facts.Extent(False, book.grid.width),
}
_USAGE = {
    "count": 'count() or count("R")', "row": "row(0)", "filled": "filled(2, 1)",
    "layer": 'layer("jelly")', "cleared": 'cleared("R")', "hits": 'hits("blast")',
    "tile": 'tile("R")', "data": 'data("worth")', "sum": "sum(size)",
    "min": "min(a, b)", "max": "max(a, b)", "abs": "abs(a)", "clamp": "clamp(a, 1, 9)",
}  # fmt: skip
# No counter may take these. The list never grows: a later name must not outlaw a ruleset.
RESERVED_NAMES = frozenset(
    [
        "score",
        "player",
        "played",
        "chain",
        "stuck",
        "points",
        "matches",
        "matched",
        "cleared",
        "colors",
        "true",
        "false",
        "size",
        "unique",
        "detector",
        "lines",
        "length",
        "width",
        "height",
    ]
)


class FormulaError(Exception):
    """A fault in a formula's text."""


class Vocabulary:
    def __init__(self, book: Rulebook, tables: dict[str, list[int]]) -> None:
        self.given: dict[str, dict[int, str]] = {}  # values on matches, and whose they are
        self.hint = ""  # for an unknown name in a match formula
        self._book = book
        self._tiles = book.tiles
        self._tables = tables

    def table(self, name: str) -> list[int]:
        if name not in self._tables:
            raise FormulaError(unknown("table", name, self._tables))
        return self._tables[name]

    def name(self, name: str, scope: Scope) -> Node:
        # The ruleset's own names come first, so that a new built-in name can break nothing.
        if name in self._book.memory.slots:
            return facts.Counter(self._book.memory.slots[name])
        if name in self.given or name in _OF_A_MATCH:
            _need_a_match(name, scope)
            return (
                facts.Given(name, self.given[name])
                if name in self.given
                else _OF_A_MATCH[name](self._book)
            )
        if name in _ALWAYS:
            return _ALWAYS[name](self._book)
        if name in _TALLIES:
            return facts.Tallied([_TALLIES[name]], scope == "turn")
        if name == "colors":
            if scope == "turn":
                raise FormulaError("'colors' counts a step's colours, so it needs a step formula")
            return _shared(facts.Colors(), scope)
        if name in self._tables:
            raise FormulaError(f"{name!r} is a table: write {name}[index]")
        known = [*self._book.memory.slots, *_ALWAYS, *_TALLIES]
        known += {"turn": [], "step": ["colors"], "match": ["colors", *_OF_A_MATCH, *self.given]}[
            scope
        ]
        raise FormulaError(unknown("name", name, known) + (self.hint if scope == "match" else ""))

    def call(self, name: str, args: list[object], scope: Scope) -> Node:
        board, tiles = self._book.layout, self._tiles
        any_tile = vec[bool]([False] + [not tile.hole for tile in tiles.tiles])
        match name, args:
            case "count", []:
                return _shared(facts.Count(any_tile, 0, board.size), scope)
            case "count", [str() as which]:
                return _shared(facts.Count(self._select(which), 0, board.size), scope)
            case "row", [int() as y]:
                return facts.Count(any_tile, self._cell(0, y), self._cell(0, y) + board.width)
            case "filled", [int() as x, int() as y]:
                return facts.Count(any_tile, self._cell(x, y), self._cell(x, y) + 1)
            case "layer", [str() as layer]:
                if layer not in tiles.layers:
                    raise FormulaError(unknown("layer", layer, tiles.layers))
                return _shared(facts.LayerTotal(tiles.layer(layer)), scope)
            case "cleared", [str() as which]:
                codes = [code for code, chosen in enumerate(self._select(which)) if chosen]
                return facts.Tallied([tally.BY_TILE + code for code in codes], scope == "turn")
            case "hits", [str() as cause]:
                if cause not in CAUSES[1:]:
                    raise FormulaError(unknown("cause", cause, CAUSES[1:]))
                return facts.Tallied([tally.BY_CAUSE + CAUSES.index(cause)], scope == "turn")
            case "tile", [str() as which]:
                _need_a_match("tile()", scope)
                return facts.ByTile([int(chosen) for chosen in self._select(which)])
            case "data", [str() as key]:
                _need_a_match("data()", scope)
                return facts.ByTile([0, *self._data(key)])
        if name in _USAGE:
            raise FormulaError(f"{name}() is written like {_USAGE[name]}")
        raise FormulaError(unknown("function", name, _USAGE))

    def _select(self, which: str) -> vec[bool]:
        try:
            return select(which, self._tiles)
        except ValueError as error:
            raise FormulaError(str(error)) from None

    def _cell(self, x: int, y: int) -> int:
        width, height = int(self._book.layout.width), int(self._book.layout.height)
        if x >= width or y >= height:
            raise FormulaError(f"({quote(x)}, {quote(y)}) is off the {width}x{height} board")
        return y * width + x

    def _data(self, key: str) -> list[int]:
        keys = dict.fromkeys(name for tile in self._tiles.tiles for name in tile.data)
        if key not in keys:
            raise FormulaError(unknown("tile data", key, keys))
        numbers = [tile.data.get(key, 0) for tile in self._tiles.tiles]
        if not all(isinstance(n, int) and abs(n) <= LARGEST for n in numbers):
            raise FormulaError(f"tile data {key!r} must hold whole numbers")
        return numbers


def _shared(node: Node, scope: Scope) -> Node:
    return facts.Kept(node) if scope == "match" else node


def _need_a_match(name: str, scope: Scope) -> None:
    if scope != "match":
        raise FormulaError(f"{name} is about one match: use it in a match formula, or inside sum()")
