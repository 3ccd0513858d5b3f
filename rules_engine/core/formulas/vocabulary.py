"""The names and functions that a ruleset's formulas may use."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from librt.vecs import vec

from rules_engine.core.formulas import cell_facts, facts, match_facts, prospects, surveys
from rules_engine.core.formulas.arithmetic import And, Constant, Or
from rules_engine.core.formulas.syntax import FormulaError, Reader, ScopeError
from rules_engine.core.grid.events import CAUSES
from rules_engine.core.grid.selection import select
from rules_engine.core.resolution import tally
from rules_engine.core.resolution.formula import Node, Scope
from rules_engine.core.resolution.rulebook import Rulebook
from rules_engine.support.integers import LARGEST
from rules_engine.support.wording import quote, unknown

Maker = Callable[[Rulebook], Node]
Check = tuple[str | None, Callable[[], None]]  # with the named formula that it is about

_ALWAYS: dict[str, Maker] = {
    "score": lambda _: facts.OwnCounter(0),
    "stuck": lambda _: facts.Stuck(),
    **{name: partial(lambda name, _: facts.OfTheTurn(name), name) for name in facts.OF_THE_TURN},
    **{name: partial(lambda name, _: facts.OfTheTime(name), name) for name in facts.OF_THE_TIME},
    "true": lambda _: Constant(1),
    "false": lambda _: Constant(0),
}
_TALLIES = {
    "points": tally.POINTS, "matches": tally.MATCHES, "matched": tally.MATCHED,
    "cleared": tally.CLEARED,
}  # fmt: skip
_OF_A_MATCH: dict[str, Maker] = {
    "size": lambda _: match_facts.Size(),
    "unique": lambda _: match_facts.Unique(),
    "detector": lambda _: match_facts.DetectorIndex(),
    "lines": lambda _: match_facts.Lines(),
    "length": lambda _: match_facts.Length(),
    "width": lambda book: match_facts.Extent(True, book.grid.width),
    "height": lambda book: match_facts.Extent(False, book.grid.width),
}
_OF_A_CELL: dict[str, Maker] = {
    "x": lambda _: cell_facts.Coordinate(True),
    "y": lambda _: cell_facts.Coordinate(False),
    "empty": lambda book: cell_facts.Content([1] + [0] * len(book.tiles.tiles)),
    "origin": lambda _: cell_facts.IsOrigin(),
    "mine": lambda _: cell_facts.Mine(),
    "matchable": lambda book: cell_facts.Content([key > 0 for key in bytes(book.tiles.keys)]),
    "touched": lambda _: cell_facts.Touched(),
    "in_match": lambda _: cell_facts.InMatch(),
    "enclosed": lambda _: surveys.Enclosed(),
    "hanging": lambda book: surveys.Joined(
        cell_facts.Content([0] + [1] * len(book.tiles.tiles)),
        cell_facts.InTopRow(),
        book.grid.directions(),
    ),
}
_LONGEST_LINE = 32
ITS_TILE = "its tile"  # is asked, by a cell formula that reads the tile in its own cell
NAMES = [*_ALWAYS, *_TALLIES, "colors", *_OF_A_MATCH, *_OF_A_CELL, "goal", "on_board", "progress"]
# A ruleset's own name is refused where it could be taken for one of these.
_AMBIGUOUS = {"match": [*_OF_A_MATCH], "cell": ["x", "y", "empty", "origin", "mine", "hanging"]}
USAGE = {
    "count": 'count(), count("R") or count(empty)', "row": "row(0)", "filled": "filled(2, 1)",
    "layer": 'layer("jelly")', "cleared": 'cleared("R")', "hits": 'hits("blast")',
    "tile": 'tile("R")', "data": 'data("worth")', "sum": "sum(size)", "stuck": "stuck(0)",
    "beside": 'beside("R"), beside(empty) or beside("R", diagonals=true)', "rival": "rival(score)",
    "min": "min(a, b)", "max": "max(a, b)", "abs": "abs(a)", "clamp": "clamp(a, 1, 9)",
    "number": "number(0)", "coming": 'coming("R")', "total": 'total(data("worth"))',
    "random": "random(6)", "most": 'most(data("worth"))',
    "in_row": "in_row(empty) or in_row(not empty, unbroken=true)",
    "in_column": "in_column(empty) or in_column(not empty, unbroken=true)",
    "above": "above(not empty)", "alike": "alike(0, 1)", "open_lines": "open_lines(5, 3)",
    "most_groups": 'most_groups("R", 4)', "stranded": 'stranded("R", 4)',
    "joined": 'joined("R", y == 0) or joined(empty, x == 0, diagonals=true)',
}  # fmt: skip


class Vocabulary:
    def __init__(
        self, book: Rulebook, tables: dict[str, list[int]], formulas: dict[str, str | int]
    ) -> None:
        self.formulas = formulas
        self.reader = Reader(formulas)
        self.unused = set(formulas)
        self.within: str | None = None  # the named formula that is being parsed
        self.given: dict[str, dict[int, str]] = {}  # values on matches, and whose they are
        self.goals: dict[str, str | list[int]] = {}  # by counter: a layer, or tile codes
        self.hint = ""  # for an unknown name in a match formula
        self.asked: set[str] = set()  # the built-in names in the latest formula
        self.counters: set[str] = set()  # its counters
        self.shadowed: set[tuple[str, str]] = set()  # the keys of own names that hide built-in ones
        self.later: list[Check] = []  # what it must check once every part is bound
        self.progress: Node = facts.Lead(book.players)  # or a level's
        self._stretches: dict[int, prospects.Stretches] = {}  # by length
        self._book = book
        self._tiles = book.tiles
        self._tables = tables

    def begin_formula(self) -> None:
        self.asked, self.counters, self.shadowed, self.later = set(), set(), set(), []
        self.within = None

    def table(self, name: str) -> list[int]:
        if name not in self._tables:
            raise FormulaError(unknown("table", name, self._tables))
        return self._tables[name]

    def name(self, name: str, scope: Scope) -> Node:
        """A ruleset's or a plugin's own name wins, unless the cell or the match has it too."""
        memory, of_scope = self._book.memory, self._names_of(scope)
        if name in memory.slots:
            self._use_own("counter", name, scope)
            self.counters.add(name)
            return (facts.OwnCounter if name in memory.own else facts.Counter)(memory.slots[name])
        if name in self.given and (scope == "match" or name not in NAMES):
            _need("match", name, scope)
            return match_facts.Given(name, self.given[name])
        if name in self._tables and name not in (*_ALWAYS, *_TALLIES, *of_scope):
            raise FormulaError(f"{name!r} is a table: write {name}[index]")
        if name in NAMES:
            return self._built_in(name, scope)
        counter = facts.Counter(0)
        self.counters.add(name)
        self._check_later(lambda: self._complete(counter, name, scope))
        return counter

    def use_formula(self, name: str, scope: Scope) -> None:
        self._use_own("formula", name, scope)
        self.unused.discard(name)

    def _use_own(self, kind: str, name: str, scope: Scope) -> None:
        if name in _AMBIGUOUS.get(scope, ()) or (scope == "match" and name in self.given):
            raise ScopeError(
                f"{name!r} is ambiguous here: a {kind} has that name, and so has the {scope}. "
                f"Rename the {kind}" + f", or write {name}() for the {scope}'s" * (name in NAMES)
            )
        if name in (*_ALWAYS, *_TALLIES, *self._names_of(scope)):
            self.shadowed.add((f"{kind}s", name))

    def _check_later(self, check: Callable[[], None]) -> None:
        self.later.append((self.within, check))

    def _complete(self, counter: facts.Counter, name: str, scope: Scope) -> None:
        slots = self._book.memory.slots
        if name not in slots:
            known = [*slots, *self.formulas, *_ALWAYS, *_TALLIES, *self._names_of(scope)]
            raise FormulaError(unknown("name", name, known) + self.hint * (scope == "match"))
        counter.slot = slots[name]

    def _need_moves(self, word: str, numbers: int = 0, which: int = 0) -> None:
        moves = self._book.moves
        if moves is None:
            raise FormulaError(f"{word!r} would always be 0: this ruleset has no [move]")
        if which >= len(self._book.move_kinds):
            raise FormulaError(f"there is no move {quote(which)}; they count from 0")
        if numbers and not any(len(move) >= numbers for move in moves.all()):
            raise FormulaError(
                f"number({quote(numbers - 1)}) would always be 0: no move has that many"
            )

    def _need_owners(self, word: str) -> None:
        if all(tile.owner is None for tile in self._tiles.tiles):
            raise FormulaError(
                f"""{word!r} would always be 0: give the players tiles, as in players = "XO\""""
            )

    def _names_of(self, scope: Scope) -> list[str]:
        of_a_match = ["colors", *_OF_A_MATCH, *self.given]
        names = {"step": ["colors"], "match": of_a_match, "cell": [*_OF_A_CELL, "goal"]}
        return (names | {"tile": ["on_board"]}).get(scope, [])

    def _built_in(self, name: str, scope: Scope) -> Node:
        self.asked.add(name)
        if name == "stuck":
            self._check_later(lambda: self._need_moves(name))
        if name == "mine":
            self._need_owners(name)
        if name in _ALWAYS:
            return _shared(_ALWAYS[name](self._book), scope, name == "stuck" and scope == "cell")
        if name in _TALLIES:
            return facts.Tallied([_TALLIES[name]], scope in ("turn", "cell"))
        if name == "colors":
            if scope not in ("step", "match"):
                raise ScopeError("'colors' counts a step's colours, so it needs a step formula")
            return _shared(facts.Colors(), scope)
        if name == "progress":
            return _shared(self.progress, scope)
        if name == "on_board":
            _need("tile", name, scope)
            return surveys.OnBoard()
        _need("match" if name in _OF_A_MATCH else "cell", name, scope)
        if name in ("mine", "hanging", "matchable"):
            self.asked.add(ITS_TILE)
        return self._goal() if name == "goal" else (_OF_A_MATCH | _OF_A_CELL)[name](self._book)

    def _goal(self) -> Node:
        wanted: Node = Constant(0)
        for counter, what in self.goals.items():
            here: Node = (
                cell_facts.Under(self._tiles.layer(what))
                if isinstance(what, str)
                else cell_facts.Content([code in what for code in range(len(self._tiles.keys))])
            )
            wanted = Or(wanted, And(facts.Counter(self._book.memory.slots[counter]), here))
        return wanted

    def call(self, name: str, args: list[object], scope: Scope) -> Node:
        """A function of plain numbers and quoted names."""
        grid, tiles, whole_turn = self._book.grid, self._tiles, scope in ("turn", "cell")
        self.asked.add("spent" if (name, args) == ("hits", ["spent"]) else name)
        match name, args:
            case _, [] if name in NAMES:  # the built-in meaning, whatever else has the name
                return self._built_in(name, scope)
            case "count", []:
                return _shared(facts.Count(self._any_tile(), 0, grid.size), scope)
            case "count", [str() as which]:
                return _shared(facts.Count(self._select(which), 0, grid.size), scope)
            case "coming", [str() as which]:
                return facts.Coming(self._select(which))
            case "most_groups" | "stranded", [str() as which, int() as size] if 0 < size < LARGEST:
                kind = prospects.Stranded if name == "stranded" else prospects.MostGroups
                return _shared(kind(self._select(which), size), scope)
            case "open_lines", [int() as length, int() as own] if (
                own <= length <= _LONGEST_LINE and length
            ):
                self._need_owners(name)
                stretches = self._stretches.setdefault(length, prospects.Stretches(grid, length))
                return prospects.OpenLines(stretches, own)
            case "layer", [str() as layer]:
                if layer not in tiles.layers:
                    raise FormulaError(unknown("layer", layer, tiles.layers))
                if scope == "cell":
                    return cell_facts.Under(tiles.layer(layer))
                return _shared(facts.LayerTotal(tiles.layer(layer)), scope)
            case "cleared", [str() as which]:
                codes = [code for code, chosen in enumerate(self._select(which)) if chosen]
                return facts.Tallied([tally.BY_TILE + code for code in codes], whole_turn)
            case "hits", [str() as cause]:
                if cause not in CAUSES[1:]:
                    raise FormulaError(unknown("cause", cause, CAUSES[1:]))
                return facts.Tallied([tally.BY_CAUSE + CAUSES.index(cause)], whole_turn)
            case "tile", [str() as which]:
                return self._by_tile(name, which, [*map(int, self._select(which))], scope)
            case "data", [str() as key]:
                return self._by_tile(name, key, [0, *self._data(key)], scope)
            case "number", [int() as index]:
                self._check_later(lambda: self._need_moves(name, index + 1))
                return facts.Number(index)
            case "stuck", [int() as index]:
                self._check_later(lambda: self._need_moves(name, which=index))
                return _shared(facts.Stuck(min(index, LARGEST)), scope, scope == "cell")
        if name in USAGE:
            raise FormulaError(f"{name}() is written like {USAGE[name]}")
        raise FormulaError(unknown("function", name, USAGE))

    def tiles_at(self, x: Node | None, y: Node) -> Node:
        """In a cell; with no `x`, in a row."""
        self.asked.add("row" if x is None else "filled")
        first = self._cell(*[n.number if isinstance(n, Constant) else 0 for n in (x, y)])
        if isinstance(y, Constant) and isinstance(x, Constant | None):
            length = self._book.grid.width if x is None else 1
            return facts.Count(self._any_tile(), first, first + length)
        return facts.CountAt(self._any_tile(), x, y)

    def sum(self, term: Node, scope: Scope) -> Node:
        if scope == "match":
            raise ScopeError("sum() adds over matches, so it needs a step or a turn formula")
        self.asked.add("sum")
        self._book.keeps_matches |= scope != "step"
        return _shared(facts.Sum(term, scope != "step"), scope, "random" not in self.asked)

    def rival(self, term: Node) -> Node:
        if self._book.players < 2:
            raise FormulaError("rival() needs a game of several players")
        return facts.Rival(term, self._book.players)

    def over_the_board(self, name: str, term: Node, scope: Scope) -> Node:
        node: Node = (
            cell_facts.Most(term) if name == "most" else cell_facts.Total(term, name == "count")
        )
        if name == "count" and isinstance(term, cell_facts.Content):
            holds = zip(term.numbers, self._tiles.holes, strict=True)
            node = facts.Count(
                vec[bool]([n != 0 and not hole for n, hole in holds]), 0, self._book.grid.size
            )
        return _shared(node, scope, "random" not in self.asked)

    def random(self, sides: Node) -> Node:
        self.asked.add("random")
        return facts.Roll(sides)

    def about_other_cells(self, name: str, tests: list[Node], flag: bool, scope: Scope) -> Node:
        _need("cell", f"{name}()", scope)
        if name in ("in_row", "in_column"):
            return surveys.InLine(tests[0], name == "in_row", flag)
        if name == "above":
            return surveys.Above(tests[0])
        directions = self._book.grid.directions(flag)
        if name == "joined":
            return surveys.Joined(tests[0], tests[1], directions)
        return cell_facts.Beside(tests[0], directions)

    def alike(self, dx: Node, dy: Node, scope: Scope) -> Node:
        _need("cell", "alike()", scope)
        self.asked.add(ITS_TILE)
        return cell_facts.Alike(dx, dy)

    def _by_tile(self, name: str, what: str, numbers: list[int], scope: Scope) -> Node:
        if scope == "cell":
            self.asked.add(ITS_TILE)
            return cell_facts.Content(numbers)
        if scope == "tile":
            return facts.OfTile(numbers)
        _need("match", f"{name}()", scope)
        # A detector's match is of a colour, whichever tiles match as that.
        keys = list(self._tiles.keys)
        unseen = [n and key and not numbers[key] for n, key in zip(numbers, keys, strict=True)]
        has_colours = any(
            n and key == code for code, (n, key) in enumerate(zip(numbers, keys, strict=True))
        )
        if self._book.detectors.scanners and any(unseen) and not (name == "data" and has_colours):
            tile = self._tiles.tiles[[*map(bool, unseen)].index(True) - 1]
            raise FormulaError(
                f"{name}({quote(what)}) would be 0 for a match that holds {tile.symbol!r}, since a "
                f"match has just its colour, {tile.matches!r}. Count such tiles with cleared()"
            )
        return match_facts.ByTile(numbers)

    def _select(self, which: str) -> vec[bool]:
        try:
            return select(which, self._tiles)
        except ValueError as error:
            hint = "; for empty cells, write empty with no quotes" * (which == ".")
            raise FormulaError(f"{error}{hint}") from None

    def _any_tile(self) -> vec[bool]:
        return vec[bool]([False] + [not tile.hole for tile in self._tiles.tiles])

    def _cell(self, x: int, y: int) -> int:
        width, height = int(self._book.layout.width), int(self._book.layout.height)
        if not (0 <= x < width and 0 <= y < height):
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


def _shared(node: Node, scope: Scope, costly: bool = True) -> Node:
    """A node whose value is the same for every match or cell."""
    return facts.Kept(node) if costly and scope in ("match", "cell") else node


def _need(wanted: Scope, name: str, scope: Scope) -> None:
    if scope != wanted:
        places = {
            "match": "a match formula, or inside sum()",
            "cell": "a `where`, or inside count()",
            "tile": "the `weights` of [[deal]]",
        }
        raise ScopeError(f"{name} is about one {wanted}: use it in {places[wanted]}")
