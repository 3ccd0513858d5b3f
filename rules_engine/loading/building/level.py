"""From `[level]` to the counters, effects and endings that a designer would otherwise write."""

from __future__ import annotations

from dataclasses import replace
from itertools import compress, pairwise
from typing import Any

from rules_engine.core.grid.board_text import read_piece
from rules_engine.core.grid.geometry import DIRECTIONS
from rules_engine.core.grid.selection import select
from rules_engine.core.play.source import GoalProfile, LevelProfile
from rules_engine.core.resolution.setup import Setup
from rules_engine.core.resolution.updates import Update
from rules_engine.loading.building.installer import Installer
from rules_engine.loading.building.level_counts import count_goals
from rules_engine.loading.building.part_setup import PartSetup
from rules_engine.loading.building.workshop import Workshop
from rules_engine.loading.formats.options import Key
from rules_engine.loading.formats.sections import SECTIONS
from rules_engine.loading.formats.spec import CounterSpec, GoalSpec, LevelSpec, RulesetSpec
from rules_engine.support.errors import BoardError
from rules_engine.support.wording import unknown

MOVES_LEFT = "moves_left"
SECONDS_LEFT = "seconds_left"
STARS = "stars"

_KINDS = ("collect", "clear", "bring", "score", "when")
_WINS = ("win", "highest", "owner")
_CONDITION = SECTIONS["endings"].default_type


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
        self._left = MOVES_LEFT if level.seconds is None else SECONDS_LEFT
        budget = level.moves or level.seconds or 1
        self._profile = LevelProfile(budget, level.stars, [], self._left, level.seed, level.pieces)
        workshop.profile.level = self._profile
        self._goals: list[tuple[GoalSpec, GoalProfile, PartSetup, Key]] = []
        self.last_updates: list[Update] = []  # a goal's formula may ask about any counter

    def declare(self) -> None:
        level, counters = self._level, self._spec.counters
        if self._book.players > 1 or self._spec.move is None:
            self._workshop.report(("level",), "a level is of a game with a move and one player")
        if any(a >= b for a, b in pairwise(level.stars)):
            self._workshop.report(("level", "stars"), "each star needs more points than the last")
        added = {self._left: self._budget()}
        for index, goal in enumerate(level.goals):
            key = ("level", "goals", index)
            setup = PartSetup(self._workshop, key, "level")
            if described := self._described(goal, f"goal_{index}", setup):
                profile, label = described
                profile.label = goal.label
                self._profile.goals.append(profile)
                if profile.kind in ("collect", "clear"):
                    self._workshop.vocabulary.goals[profile.counter] = (
                        profile.layer or profile.codes
                    )
                self._goals.append((goal, profile, setup, key))
                added[profile.counter] = CounterSpec(profile.count or 0, label=goal.label or label)
        if level.stars:
            reached = " + ".join(f"(score() >= {points})" for points in level.stars)
            added[STARS] = CounterSpec(start=reached, turn=reached)
        for name in sorted(added.keys() & counters.keys() - {MOVES_LEFT}):
            self._workshop.report(("counters", name), "[level] keeps a counter of this name")
        self._spec.counters = added | counters | added

    def _budget(self) -> CounterSpec:
        level, report = self._level, self._workshop.report
        if (level.moves is None) == (level.seconds is None):
            report(("level",), "give either `moves` or `seconds`")
        if level.seconds is not None:
            if self._spec.clock is None:
                report(("level", "seconds"), "time needs a [clock], which may be empty")
            turn = f"{SECONDS_LEFT} - (played() and not live())"
            return CounterSpec(level.seconds, turn=turn)
        own = self._spec.counters.get(MOVES_LEFT)
        own = own if isinstance(own, CounterSpec) else CounterSpec()
        counts_down = any(each is not None for each in (own.move, own.step, own.rest, own.turn))
        own = own if counts_down else replace(own, turn=f"{MOVES_LEFT} - played()")
        return replace(own, start=self._profile.moves)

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
            goals: list[tuple[GoalProfile, Setup]] = [(g, setup) for _, g, setup, _ in self._goals]
            self.last_updates = count_goals(goals, self._book, self._workshop.profile.gravity)
            left = " and ".join(f"{goal.counter} <= 0" for goal in self._profile.goals) or "0"
            won = {"name": "goals met", "when": left, "outcome": "win"}
            self._add(installer, "endings", won, ("level", "goals"))
            self._workshop.profile.goals = [goal.text for goal in self._profile.goals]
        if section == "endings":
            name = "out of moves" if self._level.seconds is None else "out of time"
            lost = {"name": name, "when": f"{self._left} <= 0", "outcome": "lose"}
            self._add(installer, section, lost, ("level", "moves"))
            self._check_pieces()

    def _check_pieces(self) -> None:
        dealer, shaped = self._book.dealer, self._workshop.profile.pieces
        for index, text in enumerate(self._level.pieces or []):
            try:
                if dealer is None:
                    raise BoardError("this game has no pieces")
                piece = read_piece(text, self._book.tiles, dealer.size)
                if shaped is not None and piece[0] not in shaped.shapes:
                    raise BoardError(f"piece {text!r} has no shape")
            except BoardError as error:
                self._workshop.report(("level", "pieces", index), error.message)

    def _described(
        self, goal: GoalSpec, counter: str, setup: PartSetup
    ) -> tuple[GoalProfile, str] | None:
        """With its counter's label."""
        kinds = [kind for kind in _KINDS if getattr(goal, kind) is not None]
        if fault := _fault(goal, kinds):
            setup.refuse(*fault)
            return None
        (kind,), layers = kinds, self._book.tiles.layers
        if goal.when is not None:
            return GoalProfile(kind, goal.label or goal.when, counter, 1, when=goal.when), "goal"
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

    def _exits(self, goal: GoalSpec, setup: PartSetup) -> str | None:
        """A cell formula."""
        grid, layers = self._book.grid, self._book.tiles.layers
        if goal.to is not None:
            if goal.to not in layers:
                setup.refuse(unknown("layer", goal.to, layers), "to")
            return f"layer({goal.to!r})" if goal.to in layers else None
        way = self._workshop.profile.gravity
        if way not in DIRECTIONS:
            setup.refuse("tiles fall to no edge, so mark the exits in a layer and name it in `to`")
            return None
        along, across = ("y()", "x()") if way in ("down", "up") else ("x()", "y()")
        feet: dict[int, int] = {}  # by lane, its last cell that is no hole
        for cell in range(grid.size)[:: 1 if way in ("down", "right") else -1]:
            x, y = grid.xy(cell)
            tile = self._book.layout.tile(x, y)
            if tile is None or not tile.hole:
                feet |= {x: y} if along == "y()" else {y: x}
        if len(set(feet.values())) == 1:
            return f"{along} == {max(feet.values())}"
        lanes = (f"{across} == {lane} and {along} == {foot}" for lane, foot in feet.items())
        return f"({' or '.join(lanes) or 0})"

    def _is_worn(self, layer: str) -> bool:
        """Whether one of the ruleset's own effects sees to it."""
        return any(table.get("layer") == layer for table in self._spec.effects)

    def _add(self, installer: Installer, section: str, table: dict[str, Any], key: Key) -> None:
        chosen = self._workshop.choose_built_in(table, SECTIONS[section], key)
        installer.install(section, [chosen] if chosen else [])


def _fault(goal: GoalSpec, kinds: list[str]) -> tuple[str, str] | None:
    if len(kinds) != 1:
        listed = "collect, clear, bring, score and when"
        return f'a goal has one of {listed}, like {{ clear = "jelly" }}', ""
    if kinds == ["collect"] and goal.count is None:
        return 'say how many, like { collect = "R", count = 20 }; or use clear for all of them', ""
    if goal.count is not None and kinds[0] not in ("collect", "bring"):
        return f"this goes with collect or bring, not with {kinds[0]}", "count"
    if goal.to is not None and kinds != ["bring"]:
        return "this goes with bring", "to"
    return None
