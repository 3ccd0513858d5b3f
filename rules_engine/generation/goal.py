"""What a puzzle asks for, and how far a turn fell short of it."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass
from typing import Any

from rules_engine import RulesEngineError, Ruleset
from rules_engine.toolkit import book_of, quote, source_of

_EMPTY_BOARD = "count(matchable) == 0"
_WORDING = {
    r"count\((matchable)?\)==0": "Clear the board",
    r"count\(\)==count\(.*\)": "Clear the board",
    r"(\w+s)==0": "Leave no {}",
    r"chain>=(\d+)": "Make a chain of {}",
    r"chain==(\d+)": "Make a chain of exactly {}",
    r"cleared>=(\d+)": "Clear {} at once",
    r"score>=(\d+)": "Score {} points",
}


@dataclass(frozen=True)
class Goal:
    """With no `when`, it is that of a level's own goals. `gap` is a formula, 0 once it is met."""

    when: str | None
    label: str
    gap: str


def goal_of(rules: Ruleset, formula: str | None) -> Goal:
    """By default the game's own; and if it has none, an empty board."""
    source = source_of(rules)
    if formula is None and (level := source.profile.level):
        return Goal(
            None, "", " + ".join(_gap_of(g.when) if g.when else g.counter for g in level.goals)
        )
    own = [end for end in source.data.get("endings", []) if end.get("outcome") == "win"]
    own = [end for end in own if formula is None and "when" in end]
    if formula is None and rules.winnable and not own:
        raise RulesEngineError(f"no formula says how {quote(rules.name)} is won, so give a goal")
    whens = [
        " ".join(str(when).split())
        for when in [end["when"] for end in own] or [formula or _EMPTY_BOARD]
    ]
    when = whens[0] if len(whens) == 1 else " or ".join(f"({each})" for each in whens)
    label = _in_words(when) or (own and own[0].get("name")) or when
    return Goal(when, label, _gap_of(when))


def advice_for(goal: Goal, rules: Ruleset, usual_group: int) -> dict[str, Any]:
    """For a chain: a position is hopeless once too few groups can still be made.

    That is certain only if the parts just stack tiles, and the chain is the one way to win. Then,
    and only then, the advice has a `least_chain` too.
    """
    chain = re.fullmatch(r"chain[>=]=([1-9]\d{0,8})", (goal.when or "").replace(" ", ""))
    colours = [tile.symbol for tile in rules.tiles if tile.matches == tile.symbol]
    book, data = book_of(rules), source_of(rules).data
    size = book.smallest_group or usual_group
    if not (chain and size and rules.piece_size and 0 < len(colours) <= 16):
        return {}
    groups = " + ".join(f"most_groups({colour!r}, {size})" for colour in colours)
    own_names = {*book.memory.named, *data.get("counters", ()), *data.get("formulas", ())}
    is_certain = book.smallest_group > 0 and not rules.winnable and "chain" not in own_names
    least = int(chain[1]) if is_certain else 0
    return {"search.hopeless": f"{groups} < {chain[1]}", "search.least_chain": least}


def _in_words(when: str) -> str | None:
    for pattern, words in _WORDING.items():
        if found := re.fullmatch(pattern, when.replace(" ", "")):
            return words.format(*found.groups())
    return None


def _gap_of(when: str) -> str:
    try:
        return _gap(ast.parse(" ".join(when.split()), mode="eval").body)
    except (SyntaxError, ValueError, RecursionError):  # loading it says what is wrong
        return when


def _gap(tree: ast.expr) -> str:
    """A comparison says by how much it fails, which gives a search a slope to climb."""
    match tree:
        case ast.BoolOp(op=ast.And(), values=terms):
            return " + ".join(map(_gap, terms))
        case ast.BoolOp(values=terms):
            return f"min({', '.join(map(_gap, terms))})"
        case ast.Compare(left=left, ops=[_], comparators=[right]):
            apart = f"abs(({ast.unparse(left)}) - ({ast.unparse(right)}))"
            return f"(0 if {ast.unparse(tree)} else 1 + {apart})"
    return f"(not ({ast.unparse(tree)}))"
