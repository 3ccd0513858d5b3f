"""A Puyo puzzle's goal, as the counters and the ending of a ruleset."""

from __future__ import annotations

import re
from typing import Any

from rules_engine import BoardError

COLORS = "RGBYP"
GARBAGE = "#"

# By a goal's colour number: the formula argument that selects those tiles, and a word for them.
_TILES = ["", *(f'"{symbols}"' for symbols in (*COLORS, GARBAGE, COLORS))]
_WORDS = ["", "red ", "green ", "blue ", "yellow ", "purple ", "garbage ", "coloured "]
_PON2_KINDS = [30, 40, 42, 44, 52, 10, 12]
_PON2_COLORS = [0, 6, 7, 1, 2, 3, 4, 5]


def translate(kind: int, color: int, n: int) -> dict[str, Any]:
    """The fragment for a link's three goal numbers. An odd kind asks for at least n."""
    if color >= len(_TILES):
        raise BoardError(f"the goal's colour is {color}, but colours run from 0 to 7")
    tiles, word = _TILES[color], _WORDS[color]
    is_n, amount = (f">= {n}", f"at least {n}") if kind % 2 else (f"== {n}", f"exactly {n}")
    none_left = f"count({tiles}) == 0"
    cleared = f"cleared({tiles})" if tiles else "cleared"
    of_color = f"tile({tiles})" if tiles else "1"
    match kind:
        case 2:
            return _goal(f"clear all {word}cells", none_left)
        case 10 | 11:
            seen = {f"goal_{c}": f'goal_{c} or cleared("{c}") > 0' for c in COLORS}
            return _goal(f"clear {amount} colours in all", f"{' + '.join(seen)} {is_n}", **seen)
        case 12 | 13:
            name = f"clear {amount} {word}cells in all"
            return _goal(name, f"goal_cells {is_n}", goal_cells=f"goal_cells + {cleared}")
        case 30 | 31:
            return _goal(f"make a chain of {amount}", f"chain {is_n}")
        case 32 | 33:
            name = f"make a chain of {amount} and clear all {word}cells"
            return _goal(name, f"chain {is_n} and {none_left}")
        case 40 | 41:
            return _in_one_step(f"clear {amount} colours at once", f"colors {is_n}")
        case 42 | 43:
            return _in_one_step(f"clear {amount} {word}cells at once", f"{cleared} {is_n}")
        case 44 | 45:
            return _in_one_step(f"clear {amount} {word}groups at once", f"sum({of_color}) {is_n}")
        case 52 | 53:
            name = f"clear a {word}group of {amount}"
            return _in_one_step(name, f"sum(size {is_n} and {of_color}) > 0")
    raise BoardError(f"there is no goal of kind {kind}")


def pon2_goal(text: str) -> dict[str, Any] | None:
    """The fragment for KIND_COLOUR_N_OP_CLEAR, or for _CLEAR alone."""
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
    return goal if emptied is None else _and_clear(goal, emptied)


def _and_clear(goal: dict[str, Any], color: int) -> dict[str, Any]:
    (ending,), counters = goal["endings"], goal["counters"]
    ending["name"] += f" and clear all {_WORDS[color]}cells"
    ending["when"] = f"chain and ({ending['when']}) and count({_TILES[color]}) == 0"
    if "goal_met" in counters:  # a turn may now meet it and go on, so each turn starts afresh
        met = counters["goal_met"]["step"]
        counters["goal_met"]["step"] = f"chain > 1 and {met}"
    return goal


def _in_one_step(name: str, condition: str) -> dict[str, Any]:
    # The counter needs no reset: the turn that sets it ends the game.
    return _goal(name, "goal_met", goal_met=f"goal_met or {condition}")


def _goal(name: str, when: str, **step_formulas: str) -> dict[str, Any]:
    return {
        "counters": {counter: {"step": formula} for counter, formula in step_formulas.items()},
        "endings": [{"name": f"goal: {name}", "when": when, "outcome": "win"}],
    }
