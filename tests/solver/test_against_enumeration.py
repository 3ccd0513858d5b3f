"""The solver finds just what trying every line finds."""

import pytest

import rules_engine
from rules_engine import LimitError, RulesetError
from rules_engine.solver import solve

from random_rules import random_ruleset
from support import COMPILED, tiny


def winning_lines(game, depth, seen=()):
    """Every line that wins and repeats no position. It asks `key` only about a line's own past."""
    for move in game.legal_moves() if depth else []:
        after = game.copy()
        after.play(move)
        if after.winner == 0:
            yield [move]
        elif after.key() not in (*seen, game.key()):
            yield from (
                [move, *rest] for rest in winning_lines(after, depth - 1, (*seen, game.key()))
            )


def test_cells_that_a_drag_has_touched_are_part_of_the_position():
    ending = {"when": "points > 0", "outcome": "win"}
    rules, board = tiny(
        "AAA/BAC/CDB", move={"type": "drag"}, loop={"scan": "touched"}, endings=[ending]
    )
    game = rules.new_game(0, board)
    solutions = solve(game, all=True, max_moves=4).solutions
    assert len(solutions) == 27
    assert sorted(solutions) == sorted(winning_lines(game, 4))


@pytest.mark.parametrize("share", range(2))
def test_random_rulesets(share):
    compared = 0
    for seed in range(share, 110 if COMPILED else 16, 2):
        data = random_ruleset(seed, small=True) | {
            "endings": [{"when": "score > 2", "outcome": "win"}]
        }
        try:
            game = rules_engine.load(data).new_game(seed, events=False)
            narrow = len(game.legal_moves()) < 5 or "'drag'" in str(data["move"])
            depth = 4 if narrow else 3 if COMPILED and len(game.legal_moves()) < 30 else 2
            expected = sorted(winning_lines(game, depth))
        except (RulesetError, LimitError):
            continue
        if not game.over:
            answer = solve(game, all=True, max_moves=depth)
            assert answer.complete and sorted(answer.solutions) == expected, data
            assert [*map(len, solve(game, max_moves=depth).solutions)] == sorted(
                map(len, expected)
            )[:1]
            compared += bool(expected)
    assert compared >= (10 if COMPILED else 2)
