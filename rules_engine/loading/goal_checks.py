"""Finding a level's goals that can never be met."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from rules_engine.core.grid.board import Board
from rules_engine.core.grid.events import Event
from rules_engine.core.play.ruleset import Ruleset
from rules_engine.core.play.source import GoalProfile
from rules_engine.core.resolution.result import Result
from rules_engine.loading.building.level import MOVES_LEFT
from rules_engine.loading.load import source_of
from rules_engine.support.errors import LimitError, Problem, RulesetError

_DEALS = 10
_MOVES = 50  # in each
_MOST_CELLS = 1024  # that are tried as exits
_MAKERS = ("refill", "move", "pieces", "effects", "after", "settle", "start")


def check_goals(rules: Ruleset) -> None:
    if problems := impossible_goals(rules):
        raise RulesetError(*problems)


def impossible_goals(rules: Ruleset) -> list[Problem]:
    """Plugins may deal and remove tiles too, so it tries the game as well as reading it."""
    source = source_of(rules)
    goals = source.profile.level.goals if source.profile.level else []
    faults = {index: _fault(rules, goal) for index, goal in enumerate(goals)}
    return [source.resolved.problem(("level", "goals", i), why) for i, why in faults.items() if why]


def _fault(rules: Ruleset, goal: GoalProfile) -> str | None:
    if goal.kind in ("score", "when"):
        return None
    starts = [rules.new_game(seed) for seed in range(_DEALS)]
    if not any(game.counters[goal.counter] for game in starts):
        return f"there is nothing to {goal.kind}: the board starts with none"
    if goal.layer is not None:
        return None
    tiles = [rules.tiles[code - 1] for code in goal.codes]
    symbols = {tile.symbol for tile in tiles}
    if goal.count and not _are_made(rules, symbols) and not _arrive(rules, symbols):
        amounts = {_potential(rules, game.board, symbols) for game in starts}
        if (most := max(amounts)) < goal.count and len(amounts) > 1:
            return f"none of {_DEALS} deals had enough: the most was {most}, and no more are dealt"
        if most < goal.count:
            amount = f"the board starts with {most}, and no more are" if most else "none is ever"
            return f"this can never be met: {amount} dealt"
    if all(tile.becomes in symbols or tile.hole for tile in tiles) and not any(
        _can_go(rules, starts[0].board, tile.symbol) for tile in tiles if not tile.hole
    ):
        return "this can never be met: no hit removes that tile, and it has no exit"
    if goal.kind == "collect" and not source_of(rules).profile.detectors:
        for game in starts:
            game.autoplay(max_moves=_MOVES)
        if all(game.counters[goal.counter] == goal.count for game in starts):
            return f"none was cleared in {_DEALS} games, and a tile that merges is not collected"
    return None


def _are_made(rules: Ruleset, symbols: set[str]) -> bool:
    """Whether a part names them, such as one that makes a special too rare to be seen."""
    tiles = [tile for tile in rules.tiles if tile.symbol in symbols]
    kinds = {tile.kind for tile in tiles if tile.base not in symbols}
    data = source_of(rules).data
    return any(_names(data.get(section), symbols | kinds) for section in _MAKERS)


def _names(value: Any, names: set[Any]) -> bool:
    if isinstance(value, dict):
        given = {key: each for key, each in value.items() if each != 0}
        # A formula may ask about a tile, but makes none.
        parts = [each for key, each in given.items() if key not in ("where", "when", "tiles")]
        return not names.isdisjoint(given) or _names(parts, names)
    if isinstance(value, list):
        return any(_names(each, names) for each in value)
    return isinstance(value, str) and not names.isdisjoint(re.split(r"\s+", value))


def _arrive(rules: Ruleset, symbols: set[str]) -> bool:
    # A special that is made of their own matches adds none.
    symbols = symbols - {tile.symbol for tile in rules.tiles if tile.kind and tile.base in symbols}
    for seed in range(_DEALS):
        game = rules.new_game(seed, counters={MOVES_LEFT: _MOVES})
        game.autoplay(max_moves=_MOVES)
        for _, _, result in game.replay():
            made = (e for e in _events(result) if e.type in ("spawn", "create") and not e.cause)
            if any(event.tile in symbols for event in made):
                return True
    return False


def _potential(rules: Ruleset, board: Board, symbols: set[str]) -> int:
    """The tiles that are one of these, or that hits will turn into one."""
    sources = set(symbols)
    for _ in rules.tiles:
        sources |= {tile.symbol for tile in rules.tiles if tile.becomes in sources}
    return sum(board[cell] in sources for cell in range(board.size))


def _can_go(rules: Ruleset, board: Board, symbol: str) -> bool:
    """Whether it is taken away, when it is put in some cell."""
    for cell in range(board.size - 1, max(-1, board.size - 1 - _MOST_CELLS), -1):
        tile = board.tile(*board.grid.xy(cell))
        if tile is None or not tile.hole:
            with suppress(LimitError):
                result = rules.resolve(board, 0, put={cell: symbol})
                if any(e.type == "clear" and e.tile == symbol for e in _events(result)):
                    return True
    return board.size > _MOST_CELLS


def _events(result: Result) -> Iterator[Event]:
    yield from result.opening
    for step in result.steps:
        yield from step.events
