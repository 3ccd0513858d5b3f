"""A Puyo puzzle's goal, as the counters and the ending of a ruleset."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from rules_engine import BoardError, Puzzle

COLORS = "RGBYP"
GARBAGE = "#"

# By a goal's colour number: its symbols, of which none means all, and a word for them.
_SYMBOLS = ["", *COLORS, GARBAGE, COLORS]
_WORDS = ["", "red ", "green ", "blue ", "yellow ", "purple ", "garbage ", "coloured "]
_LONGEST_CHAIN = 99  # far more than a field has room for
_PON2_KINDS = [30, 40, 42, 44, 52, 10, 12]
_PON2_COLORS = [0, 6, 7, 1, 2, 3, 4, 5]


@dataclass(frozen=True)
class Goal:
    """`hopeless` holds where too few tiles are left for it, given that it takes four to pop."""

    name: str
    when: str
    hopeless: str
    step_formulas: dict[str, str] = field(default_factory=dict)  # by counter
    least_chain: int = 1


def puzzle(rows: list[str], pieces: list[str], goal: Goal | None) -> Puzzle:
    if goal is None:
        return Puzzle(rows, pieces or None)
    fragment = {
        "counters": {name: {"step": formula} for name, formula in goal.step_formulas.items()},
        "endings": [{"name": f"goal: {goal.name}", "when": goal.when, "outcome": "win"}],
        "search": {"least_chain": min(goal.least_chain, _LONGEST_CHAIN)},
    }
    return Puzzle(rows, pieces or None, fragment, hopeless={"puyo": goal.hopeless})


def translate(kind: int, color: int, n: int) -> Goal:
    """The goal of a link's three numbers. An odd kind asks for at least n."""
    if color >= len(_SYMBOLS):
        raise BoardError(f"the goal's colour is {color}, but colours run from 0 to 7")
    symbols, word = _SYMBOLS[color], _WORDS[color]
    tiles = f'"{symbols}"' if symbols else ""
    is_n, amount = (f">= {n}", f"at least {n}") if kind % 2 else (f"== {n}", f"exactly {n}")
    cleared = f"cleared({tiles})"
    of_color = f"tile({tiles})" if tiles else "1"
    garbage = f" + {_supply(GARBAGE)}" if symbols in ("", GARBAGE) else ""
    cells = _total(symbols, lambda c: f"({_supply(c)} if {_groups(c)} > 0 else 0)") + garbage
    steps = _total(COLORS, _groups)
    match kind:
        case 2:
            return Goal(f"clear all {word}cells", f"count({tiles}) == 0", _stranded(symbols))
        case 10 | 11:
            seen = {f"goal_{c}": f'goal_{c} or cleared("{c}") > 0' for c in COLORS}
            colours = _total(COLORS, lambda c: f"(goal_{c} or {_groups(c)} > 0)")
            name = f"clear {amount} colours in all"
            return Goal(name, f"{' + '.join(seen)} {is_n}", f"{colours} < {n}", seen)
        case 12 | 13:
            hopeless = f"goal_cells + {cells} < {n}" + ("" if kind % 2 else f" or goal_cells > {n}")
            name, counted = f"clear {amount} {word}cells in all", f"goal_cells + {cleared}"
            return Goal(name, f"goal_cells {is_n}", hopeless, {"goal_cells": counted})
        case 30 | 31:
            name = f"make a chain of {amount}"
            return Goal(name, f"chain() {is_n}", f"{steps} < {n}", least_chain=n)
        case 32 | 33:
            name = f"make a chain of {amount} and clear all {word}cells"
            when = f"chain() {is_n} and count({tiles}) == 0"
            return Goal(name, when, f"{steps} < {n} or {_stranded(symbols)}", least_chain=n)
        case 40 | 41:
            colours = _total(COLORS, lambda c: f"({_groups(c)} > 0)")
            return _at_once(
                f"clear {amount} colours at once", f"colors() {is_n}", f"{colours} < {n}"
            )
        case 42 | 43:
            name = f"clear {amount} {word}cells at once"
            return _at_once(name, f"{cleared} {is_n}", f"{cells} < {n}")
        case 44 | 45:
            name = f"clear {amount} {word}groups at once"
            groups = _total(symbols, _groups)
            return _at_once(name, f"sum({of_color}) {is_n}", f"{groups} < {n}")
        case 52 | 53:
            name = f"clear a {word}group of {amount}"
            large = _total(symbols, lambda c: f"({_supply(c)} >= {max(n, 4)})")
            return _at_once(name, f"sum(size() {is_n} and {of_color}) > 0", f"{large} == 0")
    raise BoardError(f"there is no goal of kind {kind}")


def pon2_goal(text: str) -> Goal | None:
    """The goal of KIND_COLOUR_N_OP_CLEAR, or of _CLEAR alone."""
    found = re.fullmatch(r"(?:([0-6])_([0-7])_([0-9]{1,9})_([01]))?_([0-7])?", text or "_")
    if found is None:
        raise BoardError(
            f"the goal {text[:20]!r} is not KIND_COLOUR_N_OP_CLEAR, or has an unknown kind"
        )
    kind, color, n, at_least, clear = (None if n is None else int(n) for n in found.groups())
    emptied = None if clear is None else _PON2_COLORS[clear]
    if kind is None or color is None or n is None or at_least is None:
        return None if emptied is None else translate(2, emptied, 0)
    if kind == 0 and emptied is not None:
        return translate(32 + at_least, emptied, n)
    goal = translate(_PON2_KINDS[kind] + at_least, _PON2_COLORS[color], n)
    return goal if emptied is None else _and_also(goal, translate(2, emptied, 0))


def _and_also(goal: Goal, other: Goal) -> Goal:
    if met := goal.step_formulas.get("goal_met"):  # a turn may now meet it and go on
        goal = replace(goal, step_formulas={"goal_met": f"chain() > 1 and {met}"})
    when = f"chain() and ({goal.when}) and {other.when}"
    hopeless = f"{goal.hopeless} or {other.hopeless}"
    return replace(goal, name=f"{goal.name} and {other.name}", when=when, hopeless=hopeless)


def _at_once(name: str, condition: str, hopeless: str) -> Goal:
    # The counter needs no reset: the turn that sets it ends the game.
    return Goal(name, "goal_met", hopeless, {"goal_met": f"goal_met or {condition}"})


def _supply(colour: str) -> str:
    return f'(count("{colour}") + coming("{colour}"))'


def _groups(colour: str) -> str:
    return f'most_groups("{colour}", 4)'


def _stranded(symbols: str) -> str:
    return " or ".join(f'stranded("{c}", 4)' for c in symbols or COLORS if c != GARBAGE) or "0"


def _total(symbols: str, term: Callable[[str], str]) -> str:
    """A sum over the colours among a goal's tiles."""
    return " + ".join(term(c) for c in symbols or COLORS if c != GARBAGE) or "0"
