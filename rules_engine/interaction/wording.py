"""Moves, players and outcomes as text."""

from __future__ import annotations

import re
from collections.abc import Mapping

from rules_engine import Game, IllegalMoveError, Ruleset
from rules_engine.toolkit import printable, quote, source_of

Move = tuple[int, ...]


def split_moves(text: str) -> list[str]:
    """Cut "2,0 3,1" into its moves. Python's "(2, 0), (3, 1)" and JSON's form also do."""
    unbracketed = re.sub(r"[()\[\]]", " ; ", re.sub(r"(?<=[)\]]),|,(?=\))", "", text))
    joined = ",".join(part.strip(" \t") for part in unbracketed.split(","))
    return joined.replace(";", " ").split()


def read_move(text: str) -> Move:
    try:
        return tuple(int(number) for number in text.split(","))
    except ValueError:
        problem = f"a move is whole numbers joined by commas, like 2,0, not {quote(text)}"
        raise IllegalMoveError(problem) from None


def move_text(move: Move) -> str:
    return ",".join(map(str, move))


def player_name(rules: Ruleset, player: int) -> str:
    marks = [tile.symbol for tile in rules.tiles if tile.owner == player]
    return f"Player {player + 1}" + (f" ({printable(marks[0])})" if marks else "")


def counter_texts(rules: Ruleset, counters: Mapping[str, int]) -> list[tuple[str, str]]:
    """The label of each counter that is not hidden, with its value or with each player's."""
    texts, profile = [], source_of(rules).profile
    conditions = (
        [goal.counter for goal in profile.level.goals if goal.when] if profile.level else []
    )
    for name, label in profile.labels.items():
        keys = [name] if name in counters else [f"{name}.{i}" for i in range(rules.players)]
        if label is not None and keys[0] in counters:
            value = " : ".join(f"{counters[key]:,}" for key in keys)
            if name in conditions:
                value = "not met" if counters[name] > 0 else "met"
            texts.append((printable(label), value))
    return texts


def tip_of(rules: Ruleset) -> str:
    return printable(source_of(rules).data.get("level", {}).get("tip") or "")


def goal_texts(rules: Ruleset) -> list[str]:
    """What a lone player must do. A tip stands in for the formulas that have no label."""
    level, tip = source_of(rules).profile.level, tip_of(rules)
    formulas = [goal.when for goal in level.goals] if level and tip else []
    texts = [tip if text in formulas else printable(text) for text in rules.goals]
    return list(dict.fromkeys(texts)) if rules.players == 1 else []


def board_title(game: Game, player: int) -> str:
    """A player's name, with those of their own counters that are shown and are not 0."""
    labels, counters = source_of(game.rules).profile.labels, game.counters
    own = {label: counters.get(f"{name}.{player}") for name, label in labels.items() if label}
    facts = [printable(f"{label} {value:,}") for label, value in own.items() if value]
    return " · ".join([f"P{player + 1}", *facts[::-1]])


def portal_ends(rules: Ruleset) -> dict[tuple[int, int], int]:
    """Both ends of each portal, with its number."""
    portals = enumerate(source_of(rules).profile.portals)
    return {cell: index for index, (x, y, x2, y2) in portals for cell in ((x, y), (x2, y2))}


def state_text(game: Game) -> str:
    """Whose move it is, or how the game ended and why."""
    alone = game.rules.players == 1
    if game.outcome is None:
        return "In play" if alone else f"{player_name(game.rules, game.player)} to move"
    if game.winner is None:
        losers = [player_name(game.rules, player) for player in game.outcome.losers]
        verdict = f"{' and '.join(losers)} lost" if losers else "A draw"
        verdict = "Game over" if alone else verdict
    else:
        verdict = "You win" if alone else f"{player_name(game.rules, game.winner)} wins"
    return f"{verdict}: {printable(game.reason or '')}"
