"""Printing a resolved turn, step by step."""

from __future__ import annotations

from rules_engine import Board, Result, Ruleset
from rules_engine.cli.common import plural
from rules_engine.cli.paint import Painter, Panel
from rules_engine.toolkit import printable


def print_chain(rules: Ruleset, before: Board, result: Result) -> None:
    painter, board, panels = Painter(rules), before.copy(), []
    for event in result.opening:
        board.apply(event)
    for number, step in enumerate(result.steps, 1):
        marked = {cell for match in step.matches for cell in match.cells}
        marked |= {event.cell for event in step.events if event.cause}
        panels.append(Panel(f"Step {number}  {step.points:+,}", board.copy(), marked))
        for event in step.events:
            board.apply(event)
    panels.append(Panel("Result", result.board))
    for indices, lines in painter.bands(panels):
        print(*lines, sep="\n")
        for index in indices:
            for sum_ in result.steps[index].explanation if index < len(result.steps) else []:
                print(painter.faint(f" {index + 1:>2}. {printable(sum_)}"))
        print()
    print(painter.bold(f"{plural(result.chains, 'step')}, {plural(result.score, 'point')}"))
    if result.counters:
        print(printable(", ".join(f"{name} {value:,}" for name, value in result.counters.items())))
