"""From `[level]` to the counters, effects and endings that a designer would otherwise write."""

from __future__ import annotations

from dataclasses import replace
from itertools import compress, pairwise
from typing import Any

from rules_engine.core.formulas import arithmetic as f
from rules_engine.core.formulas.facts import Count, Counter, LayerTotal, Score, Tallied
from rules_engine.core.formulas.progress import Progress, Weighed
from rules_engine.core.grid.selection import select
from rules_engine.core.play.origin import GoalProfile, LevelProfile
from rules_engine.core.resolution.formula import Formula, Node
from rules_engine.core.resolution.tally import BY_TILE, CREATED
from rules_engine.core.resolution.updates import SHARED, Update
from rules_engine.loading.building.installer import Installer
from rules_engine.loading.building.part_setup import PartSetup
from rules_engine.loading.building.workshop import Workshop
from rules_engine.loading.formats.options import Key
from rules_engine.loading.formats.spec import (
    SECTIONS,
    CounterSpec,
    GoalSpec,
    LevelSpec,
    RulesetSpec,
)
from rules_engine.support.wording import unknown

MOVES_LEFT = "moves_left"
STARS = "stars"

_KINDS = ("collect", "clear", "bring", "score")
_WINS = ("win", "highest", "owner")
_CONDITION = SECTIONS["endings"].default_type
_ZERO = f.Constant(0)


def as_ending_of_a_level(table: dict[str, Any]) -> dict[str, Any]:
    """The goals are judged first, so a game that its own rules call won has left some unmet."""
    is_a_win = table.get("type", _CONDITION) == _CONDITION and table.get("outcome") in _WINS
    return table | {"outcome": "lose"} if is_a_win else table


class LevelBuilder:
    """Call `declare` before the counters are declared, and `install` after each section."""

    def __init__(self, level: LevelSpec, spec: RulesetSpec, workshop: Workshop) -> None:
        self._level = level
        self._spec = spec
        self._workshop = workshop
        self._book = workshop.book
        self._profile = workshop.profile.level = LevelProfile(level.moves, level.stars, [])
        self._goals: list[tuple[GoalSpec, GoalProfile, PartSetup, Key]] = []

    def declare(self) -> None:
        level, counters = self._level, self._spec.counters
        if self._book.players > 1 or self._spec.move is None:
            self._workshop.report(("level",), "a level is of a game with a move and one player")
        if any(a >= b for a, b in pairwise(level.stars)):
            self._workshop.report(("level", "stars"), "each star needs more points than the last")
        own = counters.get(MOVES_LEFT)
        own = own if isinstance(own, CounterSpec) else CounterSpec()
        counts_down = any(formula is not None for formula in (own.step, own.rest, own.turn))
        turn = own.turn if counts_down else f"{MOVES_LEFT} - played"
        added = {MOVES_LEFT: replace(own, start=level.moves, turn=turn)}
        for index, goal in enumerate(level.goals):
            key = ("level", "goals", index)
            setup = PartSetup(self._workshop, key, "level")
            if described := self._described(goal, f"goal_{index}", setup):
                profile, label = described
                self._profile.goals.append(profile)
                self._goals.append((goal, profile, setup, key))
                added[profile.counter] = CounterSpec(profile.count or 0, label=label)
        if level.stars:
            reached = " + ".join(f"(score >= {points})" for points in level.stars)
            added[STARS] = CounterSpec(turn=reached)
        for name in sorted(added.keys() & counters.keys() - {MOVES_LEFT}):
            self._workshop.report(("counters", name), "[level] keeps a counter of this name")
        self._spec.counters = added | counters | added

    def install(self, section: str, installer: Installer) -> None:
        """What follows the ruleset's own parts of a section."""
        for goal, profile, setup, key in self._goals:
            if section == "effects" and profile.layer and not self._is_worn(profile.layer):
                self._add(installer, section, {"type": "wear", "layer": profile.layer}, key)
            if section == "settle" and goal.bring and (exits := self._exits(goal, setup)):
                tiles = goal.bring if isinstance(goal.bring, str) else " ".join(goal.bring)
                table = {"type": "hit", "where": f"tile({tiles!r}) and {exits}", "remove": True}
                self._add(installer, section, table, key)
        if section == "scoring":  # the goals are judged before any of the game's own endings
            self._bind_goals()
            left = " and ".join(f"{goal.counter} <= 0" for goal in self._profile.goals) or "0"
            won = {"name": "goals met", "when": left, "outcome": "win"}
            self._add(installer, "endings", won, ("level", "goals"))
            self._workshop.profile.goals = [goal.text for goal in self._profile.goals]
        if section == "endings":
            lost = {"name": "out of moves", "when": f"{MOVES_LEFT} <= 0", "outcome": "lose"}
            self._add(installer, section, lost, ("level", "moves"))

    def _described(
        self, goal: GoalSpec, counter: str, setup: PartSetup
    ) -> tuple[GoalProfile, str] | None:
        """With its counter's label."""
        kinds = [kind for kind in _KINDS if getattr(goal, kind) is not None]
        if fault := _fault(goal, kinds):
            setup.refuse(*fault)
            return None
        (kind,), layers = kinds, self._book.tiles.layers
        if goal.score is not None:
            return GoalProfile(kind, f"score {goal.score:,}", counter, goal.score), "points to go"
        if isinstance(goal.clear, str) and goal.clear in layers:
            profile = GoalProfile(kind, f"clear the {goal.clear}", counter, layer=goal.clear)
            return profile, f"{goal.clear} left"
        which, tiles = getattr(goal, kind), self._book.tiles
        try:
            chosen = list(compress(tiles.tiles, list(select(which, tiles))[1:]))
        except ValueError as error:
            also = f"; or a layer: {', '.join(layers) or 'draw one in [layers]'}"
            setup.refuse(f"{error}{also * (kind == 'clear')}", kind)
            return None
        codes = [tile.code for tile in chosen]
        plain = [tile.name or tile.symbol for tile in chosen if tile.kind is None]
        names = " or ".join(dict.fromkeys(plain or [str(tile.kind) for tile in chosen]))
        amount = f"{goal.count:,}" if goal.count else "every"
        text = f"{'bring down' if kind == 'bring' else kind} {amount} {names}"
        return GoalProfile(kind, text, counter, goal.count, codes), f"{names} left"

    def _bind_goals(self) -> None:
        book, work, totals = self._book, [], []
        for _, goal, setup, _ in self._goals:
            slot = book.memory.slots[goal.counter]
            start, turn, effort = self._nodes(goal, Counter(slot), setup)
            total = book.memory.reserve(0)
            book.start_updates.extend([_update(slot, start), _update(total, effort)])
            book.turn_updates.append(_update(slot, turn))
            work.append(effort)
            totals.append(total)
        made = book.memory.reserve(0)
        book.turn_updates.append(_update(made, f.Add(Counter(made), Tallied([CREATED], True))))
        book.value = Formula("the level's progress", Progress(work, totals, Counter(made)), [])

    def _nodes(self, goal: GoalProfile, left: Node, setup: PartSetup) -> tuple[Node, Node, Node]:
        """What is left at the start, and after a turn; and a finer measure of it, for bots."""
        tiles, grid = self._book.tiles, self._book.grid
        if goal.kind == "score":
            needed = f.Greatest(_ZERO, f.Subtract(f.Constant(goal.count or 0), Score()))
            return needed, needed, left
        if goal.layer is not None:
            return (total := LayerTotal(tiles.layer(goal.layer))), total, left
        symbols = [tiles.symbols[code] for code in goal.codes]
        on_board = Count(setup.select(symbols), 0, grid.size)
        if goal.kind == "clear":
            hits = [self._hits_to_leave(code, goal.codes) for code in range(len(tiles.symbols))]
            return on_board, on_board, Weighed(hits, [])
        gone = [
            c for c in goal.codes if tiles.becomes[c] == c or tiles.becomes[c] not in goal.codes
        ]
        start = on_board if goal.count is None else f.Constant(goal.count)
        turn = f.Greatest(_ZERO, f.Subtract(left, Tallied([BY_TILE + c for c in gone], True)))
        if goal.kind == "collect":
            return start, turn, left
        for code in (code for code in goal.codes if tiles.becomes[code] != code):
            symbol = tiles.symbols[code]
            setup.refuse(f"a blast would destroy it: give the tile becomes = {symbol!r}", "bring")
        depths = self._depths()
        fallen = Weighed([int(code in goal.codes) for code in range(len(tiles.symbols))], depths)
        return start, turn, f.Subtract(f.Multiply(left, f.Constant(max(depths) + 1)), fallen)

    def _hits_to_leave(self, code: int, codes: list[int]) -> int:
        seen = []
        while code in codes and code not in seen:
            seen.append(code)
            code = self._book.tiles.becomes[code]
        return len(seen)

    def _depths(self) -> list[int]:
        """By cell, how far it lies along the way that tiles fall."""
        grid, way = self._book.grid, self._workshop.profile.gravity
        along = [grid.xy(cell)[way not in ("left", "right")] for cell in range(grid.size)]
        return [along[-1] - depth for depth in along] if way in ("up", "left") else along

    def _exits(self, goal: GoalSpec, setup: PartSetup) -> str | None:
        """A cell formula."""
        grid, layers = self._book.grid, self._book.tiles.layers
        if goal.to is not None:
            if goal.to not in layers:
                setup.refuse(unknown("layer", goal.to, layers), "to")
            return f"layer({goal.to!r})" if goal.to in layers else None
        way = self._workshop.profile.gravity
        if way not in ("down", "up", "right", "left"):
            setup.refuse("tiles fall to no edge, so mark the exits in a layer and name it in `to`")
            return None
        along, across = ("y", "x") if way in ("down", "up") else ("x", "y")
        feet: dict[int, int] = {}  # by lane, its last cell that is no hole
        for cell in range(grid.size)[:: 1 if way in ("down", "right") else -1]:
            x, y = grid.xy(cell)
            tile = self._book.layout.tile(x, y)
            if tile is None or not tile.hole:
                feet |= {x: y} if along == "y" else {y: x}
        if len(set(feet.values())) == 1:
            return f"{along} == {max(feet.values())}"
        lanes = (f"{across} == {lane} and {along} == {foot}" for lane, foot in feet.items())
        return f"({' or '.join(lanes) or 0})"

    def _is_worn(self, layer: str) -> bool:
        """Whether one of the ruleset's own effects sees to it."""
        return any(layer in table.values() for table in self._spec.effects)

    def _add(self, installer: Installer, section: str, table: dict[str, Any], key: Key) -> None:
        chosen = self._workshop.choose_built_in(table, SECTIONS[section], key)
        installer.install(section, [chosen] if chosen else [])


def _fault(goal: GoalSpec, kinds: list[str]) -> tuple[str, str] | None:
    if len(kinds) != 1:
        return 'a goal has one of collect, clear, bring and score, like { clear = "jelly" }', ""
    if kinds == ["collect"] and goal.count is None:
        return 'say how many, like { collect = "R", count = 20 }; or use clear for all of them', ""
    if goal.count is not None and kinds[0] not in ("collect", "bring"):
        return f"this goes with collect or bring, not with {kinds[0]}", "count"
    if goal.to is not None and kinds != ["bring"]:
        return "this goes with bring", "to"
    return None


def _update(slot: int, node: Node) -> Update:
    return Update(slot, Formula("a level's goal", node, []), SHARED, 1)
