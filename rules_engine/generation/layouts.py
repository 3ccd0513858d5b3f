"""Levels like a given one: its holes, blockers and layers drawn afresh, and its budget tuned."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from rules_engine import LimitError, Random, RulesEngineError, Ruleset, RulesetError
from rules_engine.authoring.editing import drawing
from rules_engine.authoring.furniture import if_allowed, new_tile, sliding
from rules_engine.generation.order import Made, Miss
from rules_engine.simulation import simulate
from rules_engine.simulation.tuning import MAX_MOVES, Tuned, tune_budget
from rules_engine.toolkit import MOVES_LEFT, check_goals, layout_of, quote, source_of, vary

Cell = tuple[int, int]

_PILOT_GAMES, _GAMES = 40, 600
_NEAR = 0.035  # with the error of so many games, that keeps a true rate within 0.1
_LONGEST = 3  # times the given level's budget, for half of the games


class LevelMaker:
    noun = "level"

    def __init__(self, rules: Ruleset, rates: list[float]) -> None:
        source = source_of(rules)
        level = source.profile.level
        if level is None or level.counter != MOVES_LEFT:
            raise RulesEngineError(
                f"{quote(rules.name)} has no [level] with a budget of moves to vary"
            )
        check_goals(rules)
        self.patience = 30 + 2 * len(rates)
        self._rules, self._rates, self._budget = rules, rates, level.moves
        grid, board = layout_of(rules), rules.board()
        self._cells = [
            (x, y) for y in range(rules.hidden_rows, rules.height) for x in range(rules.width)
        ]
        self._hole, self._hole_tile = _hole_of(rules)
        fixed = {tile.symbol for tile in rules.tiles if tile.fixed and not tile.hole}
        fixed |= {
            "?" + tile.symbol.removeprefix(tile.base)
            for tile in rules.tiles
            if tile.fixed and tile.kind
        }
        laid = Counter(symbol for row in grid for symbol in row if symbol in fixed)
        spare = [tile.symbol for tile in rules.tiles if tile.symbol in fixed and not tile.kind]
        self._blockers = dict(laid) or dict.fromkeys(spare[:1], 4)
        self._sliding = sliding(rules) if self._blockers and not laid else {}
        exits = {goal.get("to") for goal in source.data["level"]["goals"]}
        self._layers = {
            name: Counter(value for row in rows for value in row if value)
            for name, rows in board.layers.items() if name not in exits
        }  # fmt: skip
        redrawn = {*fixed, self._hole}
        self._bare = [["." if symbol in redrawn else symbol for symbol in row] for row in grid]
        self._kept = {(x, y) for x, y in self._cells if self._bare[y][x] not in (".", "?")}
        self._kept |= {
            (x, y)
            for x, y in self._cells
            for name in exits & board.layers.keys()
            if board.layers[name][y][x]
        }
        for x1, y1, x2, y2 in source.profile.portals:
            self._kept |= {(x1, y1), (x2, y2)}

    def __reduce__(self) -> tuple[Any, ...]:
        return LevelMaker, (self._rules, self._rates)

    def attempt(self, slot: int, seed: int) -> Made | Miss:
        random, target = Random(seed), self._rates[slot]
        changes = self._drawn(random)
        try:
            level = vary(self._rules, changes)
            for deal in range(_PILOT_GAMES):
                if level.new_game(deal, events=False).over:
                    raise RulesetError("a game is over as it starts")
            pilot = self._tuned(level, 0.5, _PILOT_GAMES, random)
            if pilot.value is None or pilot.value > _LONGEST * self._budget:
                return Miss(-1, "the bot took too long over the layouts that it tried")
            level = vary(level, {"level.moves": pilot.value})
            tuned = self._tuned(level, target, _GAMES, random)
        except (RulesetError, LimitError) as error:
            return Miss(-2, f"the layouts that it tried were refused: {error}")
        off = abs(tuned.rate.rate - target)
        if tuned.value is None or off > _NEAR:
            return Miss(-off, f"no layout came nearer to {target:.0%} than {tuned.rate.rate:.0%}")
        note = f"The greedy bot passes {tuned.rate.rate:.0%} of {_GAMES} games."
        return Made(changes | tuned.changes(), self.likeness_of(level), note, (slot,))

    def likeness_of(self, level: Ruleset) -> str:
        return str([layout_of(level), level.board().layers])

    def _tuned(self, level: Ruleset, target: float, games: int, random: Random) -> Tuned:
        seed = random.seed()
        run = partial(simulate, games=games, bots="greedy", seed=seed, max_moves=MAX_MOVES, jobs=1)
        return tune_budget(level, target, run)

    def _drawn(self, random: Random) -> dict[str, Any]:
        grid, free = (
            [list(row) for row in self._bare],
            [c for c in self._cells if c not in self._kept],
        )
        changes = dict(self._sliding)
        if self._hole and random.below(5):
            holes = self._figure(free, len(free) * (3 + random.below(14)) // 100, random)
            free, changes = [cell for cell in free if cell not in holes], changes | self._hole_tile
            for x, y in holes:
                grid[y][x] = self._hole
        low = [(x, y) for x, y in free if y > self._rules.hidden_rows]  # new tiles enter above
        for symbol, amount in self._blockers.items():
            for x, y in self._figure(low, _about(amount, random), random):
                grid[y][x] = symbol
            low = [(x, y) for x, y in low if grid[y][x] != symbol]
        changes["board.layout"] = drawing(grid)
        for name, depths in self._layers.items():
            values, left = [[0] * len(row) for row in grid], _about(depths.total(), random)
            cells = self._figure(free, left, random)
            for depth in sorted(depths):  # each lies within the last
                share = sum(n for each, n in depths.items() if each >= depth) / depths.total()
                for x, y in cells:
                    values[y][x] = depth if cells[x, y] < share else values[y][x]
            changes[f"layers.{name}"] = drawing(values)
        return changes

    def _figure(self, free: list[Cell], size: int, random: Random) -> dict[Cell, float]:
        """About so many cells, alike on both sides: each with the share that lies further in."""
        width, height = self._rules.width, self._rules.height
        distance, open_ = _any_distance(width, height, random), set(free)
        halves = [(x, y) for x, y in free if 2 * x < width and (width - 1 - x, y) in open_]
        figure: dict[Cell, float] = {}
        for x, y in sorted(halves, key=lambda cell: (distance(*cell), -cell[1])):
            if len(figure) < size:
                figure |= dict.fromkeys([(x, y), (width - 1 - x, y)], len(figure) / size)
        return figure


def _any_distance(width: int, height: int, random: Random) -> Callable[[int, int], float]:
    """From a point, as a diamond, a box, a bar, a cross or a ring would measure it."""
    across = random.choice([0, width - 1, 2 * random.below((width + 1) // 2)]) / 2
    down = random.choice([0, 2 * (height - 1), height - 1, 2 * random.below(height)]) / 2
    shapes: list[Callable[[float, float], float]] = [
        lambda a, b: a + b, lambda a, b: a + b, max, max, lambda a, b: a + 9 * b,
        lambda a, b: 9 * a + b, lambda a, b: 9 * min(a, b) + a + b,
        lambda a, b: abs(max(a, b) - 2), lambda a, b: abs(a - b) * 9 + a,
    ]  # fmt: skip
    shape, rows = random.choice(shapes), [down, height - 1 - down][: 1 + random.below(2)]
    return lambda x, y: min(shape(abs(x - across), abs(y - row)) for row in rows)


def _about(amount: int, random: Random) -> int:
    return (amount * (70 + random.below(71)) + 99) // 100


def _hole_of(rules: Ruleset) -> tuple[str | None, dict[str, Any]]:
    """Its symbol, and any changes that declare it; none where the holes that there are matter."""
    if rules.board().grid.hex or source_of(rules).profile.portals:
        return None, {}
    for tile in rules.tiles:
        if tile.hole:
            return tile.symbol, {}
    symbol, changes = new_tile(rules, "hole")
    return (symbol, changes) if if_allowed(rules, changes) else (None, {})
