"""How a level counts what is left of each goal: for its counters, and more finely for bots."""

from __future__ import annotations

from rules_engine.core.formulas import arithmetic as f
from rules_engine.core.formulas.facts import Count, Counter, LayerTotal, Tallied
from rules_engine.core.formulas.progress import Progress, Weighed
from rules_engine.core.grid.geometry import Grid
from rules_engine.core.grid.tileset import TileSet
from rules_engine.core.play.source import GoalProfile
from rules_engine.core.resolution.formula import Formula, Node, root_of
from rules_engine.core.resolution.rulebook import Rulebook
from rules_engine.core.resolution.setup import Setup
from rules_engine.core.resolution.tally import BY_TILE, CREATED
from rules_engine.core.resolution.updates import SHARED, Update

_ZERO = f.Constant(0)


def count_goals(
    goals: list[tuple[GoalProfile, Setup]], book: Rulebook, way: str | None
) -> list[Update]:
    """`way` is that of the gravity. Returns the updates that must follow the game's own."""
    work, totals, last = [], [], list[Update]()
    for goal, setup in goals:
        slot = book.memory.slots[goal.counter]
        start, turn, effort = _nodes(goal, Counter(slot), setup, book.tiles, way)
        total = book.memory.reserve(f"#{goal.counter}", 0)
        book.start_updates.extend([_update(slot, start), _update(total, effort)])
        (book.turn_updates if goal.when is None else last).append(_update(slot, turn))
        work.append(effort)
        totals.append(total)
    made = book.memory.reserve("#made", 0)
    book.turn_updates.append(_update(made, f.Add(Counter(made), Tallied([CREATED], True))))
    book.value = Formula("the level's progress", Progress(work, totals, Counter(made)), [])
    return last


def _nodes(
    goal: GoalProfile, left: Node, setup: Setup, tiles: TileSet, way: str | None
) -> tuple[Node, Node, Node]:
    """What is left at the start, and after a turn; and a finer measure of it, for bots."""
    if goal.when is not None:
        holds = root_of(setup.formula(goal.when, "turn", "when"))
        return f.Constant(1), f.Choice(holds, _ZERO, left), left
    if goal.kind == "score":
        needed = f.Greatest(_ZERO, f.Subtract(f.Constant(goal.count or 0), Counter(0)))
        return needed, needed, left
    if goal.layer is not None:
        return (total := LayerTotal(tiles.layer(goal.layer))), total, left
    every_code = range(len(tiles.symbols))
    on_board = Count(setup.select([tiles.symbols[c] for c in goal.codes]), 0, setup.grid.size)
    if goal.kind == "clear":
        hits = [_hits_to_leave(code, goal.codes, tiles) for code in every_code]
        return on_board, on_board, Weighed(hits, [])
    gone = [c for c in goal.codes if tiles.becomes[c] == c or tiles.becomes[c] not in goal.codes]
    start = on_board if goal.count is None else f.Constant(goal.count)
    turn = f.Greatest(_ZERO, f.Subtract(left, Tallied([BY_TILE + c for c in gone], True)))
    if goal.kind == "collect":
        return start, turn, left
    for code in (code for code in goal.codes if tiles.becomes[code] != code):
        symbol = tiles.symbols[code]
        setup.refuse(f"a blast would destroy it: give the tile becomes = {symbol!r}", "bring")
    depths = _depths(setup.grid, way)
    fallen = Weighed([int(code in goal.codes) for code in every_code], depths)
    return start, turn, f.Subtract(f.Multiply(left, f.Constant(max(depths) + 1)), fallen)


def _hits_to_leave(code: int, codes: list[int], tiles: TileSet) -> int:
    seen = []
    while code in codes and code not in seen:
        seen.append(code)
        code = tiles.becomes[code]
    return len(seen)


def _depths(grid: Grid, way: str | None) -> list[int]:
    """By cell, how far it lies along the way that tiles fall."""
    along = [grid.xy(cell)[way not in ("left", "right")] for cell in range(grid.size)]
    return [along[-1] - depth for depth in along] if way in ("up", "left") else along


def _update(slot: int, node: Node) -> Update:
    return Update(slot, Formula("a level's goal", node, []), SHARED, 1)
