"""The search for a board on which a part breaks its contract."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from rules_engine import Board, Part, PluginError, Ruleset
from rules_engine.testing import cases
from rules_engine.testing.arena import Arena, arenas_for
from rules_engine.testing.trial import Failure, attempt
from rules_engine.toolkit import printable

_NEVER = {
    "detector": "found a match", "move": "had a legal move", "bot": "had a move to choose",
    "board reader": "read a text",
}  # fmt: skip


class ContractError(PluginError, AssertionError):
    """A part broke its contract. `board` is a small board that shows it, if one can."""

    board: Board | None = None


def check_part(
    part: type[Part],
    ruleset: str | os.PathLike[str] | Mapping[str, Any] | Ruleset | None = None,
    options: Mapping[str, Any] | None = None,
    *,
    boards: int = 100,
    seed: int = 0,
    texts: Iterable[str] = (),
) -> None:
    """Try a part's class on seeded random boards. Raise `ContractError` if it misbehaves.

    Without `ruleset` it is tried in small games of several shapes. If `ruleset` uses the part,
    it is tried wherever it is used, with the options given there; otherwise it is put in.
    `options` are as in a ruleset. A board reader needs some `texts` in its notation.
    """
    __tracebackhide__ = True  # pytest shows the caller's line, and not ours
    arenas = arenas_for(part, ruleset, options or {})
    samples = [texts] if isinstance(texts, str) else list(texts)
    random = Random(seed)
    for number in range(boards):
        arena = arenas[number * len(arenas) // boards]  # the smallest boards come first
        case = cases.random_case(arena.veteran.rules, random, samples)
        failure = attempt(arena, case)
        if failure is not None:
            failure = _shrink(arena, failure)
            raise _report(part, arena, failure) from failure.cause
    if not arenas[0].subject.exercised:
        kind = arenas[0].subject.kind
        remedy = "texts in its notation" if kind == "board reader" else "a ruleset that suits it"
        raise ContractError(
            f"{part.__name__} never {_NEVER.get(kind, 'ran')} on {boards} boards, "
            f"so nothing was checked: give {remedy}"
        )


def _shrink(arena: Arena, failure: Failure) -> Failure:
    """Take every simplification that still breaks the same rule, until none is left."""
    shrinking = True
    while shrinking:
        shrinking = False
        for simplify in cases.simplifications(failure.case, arena.veteran.rules):
            simpler = simplify(failure.case)
            found = None if simpler == failure.case else attempt(arena, simpler)
            if found is not None and found.rule == failure.rule:
                failure, shrinking = found, True
    return failure


def _report(part: type[Part], arena: Arena, failure: Failure) -> ContractError:
    case, rules = failure.case, arena.veteran.rules
    board = case.board(rules)
    lines = [f"{part.__name__}: {failure.rule}", f"  {failure.detail}"]
    if arena.subject.kind == "board reader":
        lines.append(f"On the text {case.text_for(rules)!r}")
    else:
        lines.append(f"In {rules.name}, on this {rules.width}x{rules.height} board:")
        lines += [
            f"  {row}{'  (hidden)' if y < rules.hidden_rows else ''}"
            for y, row in enumerate(board.rows())
        ]
        lines.append(f"After: {'; '.join(failure.calls)}")
    error = ContractError("\n".join(map(printable, lines)))
    error.board = board
    return error
