import pytest
from tens_and_shifts import Sum

import rules_engine
from rules_engine.testing import check_part


def runs(rows, **overrides):
    rules = rules_engine.load("tens", overrides=overrides)
    board = rules.board(rows)
    return ["".join(board[cell] for cell in match.cells) for match in rules.detect(board)]


@pytest.mark.parametrize("total", [3, 10])
def test_it_keeps_its_contract(total):
    rules = rules_engine.load("tens", overrides={"board": {"width": 5, "hidden_rows": 1}})
    check_part(Sum, rules, {"total": total}, boards=20)


def test_runs_go_across_and_down_and_may_overlap():
    assert runs("3....../7123.../9991...") == ["37", "712", "19", "91"]


def test_a_gap_or_a_tile_with_no_number_ends_a_run():
    assert runs("5.5X5..", tiles={"X": {"name": "blank"}}) == []


def test_one_tile_is_no_run():
    assert runs("9.45...", **{"detectors.0.total": 9}) == ["45"]


def test_tiles_without_numbers_are_refused():
    with pytest.raises(rules_engine.RulesetError, match=r"detectors\.0\.number: no tile has"):
        runs("", **{"detectors.0.number": "pips"})


def test_a_game_runs_until_no_run_is_left():
    game = rules_engine.load("tens").new_game(seed=1)
    game.autoplay()
    assert game.over
    assert game.scores[0] > 0
    assert game.rules.detect(game.board) == []
