"""`resolve(steps=..., resume=...)`."""

import pickle
import random

import pytest

from rules_engine import RulesEngineError

from support import BUNDLED, COMPILED, LEVELS, events_of, rules, text, tiny

TWO_CHAIN = "G...../RGGG../RRR..."


def in_steps(ruleset, board, steps, **given):
    results = [ruleset.resolve(board, steps=steps, **given)]
    while not results[-1].finished:
        assert results[-1].chains == steps
        last = pickle.loads(pickle.dumps(results[-1])) if len(results) == 2 else results[-1]
        results.append(ruleset.resolve(last.board, steps=steps, resume=last))
        assert results[-1].chains > 0
    return results


def assert_steps_equal_the_whole(ruleset, board, **given):
    whole = ruleset.resolve(board, **given)
    for steps in (1, 2):
        parts = in_steps(ruleset, board, steps, **given)
        assert (parts[-1].board, parts[-1].counters) == (whole.board, whole.counters)
        assert sum(part.score for part in parts) == whole.score
        assert [step for part in parts for step in part.steps] == whole.steps
        assert [event for part in parts for event in events_of(part)] == events_of(whole)
    return whole.chains


@pytest.mark.parametrize("name", BUNDLED + LEVELS)
def test_a_chain_taken_step_by_step_equals_the_whole(name):
    ruleset, rng = rules(name), random.Random(name)
    loose = [tile.symbol for tile in ruleset.tiles if not (tile.links or tile.hole)]
    for seed in range(25 if COMPILED else 2):
        board, symbols = ruleset.board(), loose[:3] * 9 + loose + ["."] * 4
        for cell in range(board.size):
            if board[cell] == ".":
                board[cell] = rng.choice(symbols)
        hit = [(rng.randrange(board.width), rng.randrange(board.height))] * (seed % 2)
        assert_steps_equal_the_whole(ruleset, board, seed=seed, hit=hit)


def test_hits_that_wait_after_the_cascade_are_carried_over():
    ruleset, board = tiny(
        "AAAB/CDCD", after=[{"type": "hit", "where": 'tile("B")'}, {"type": "hit", "count": 2}],
        counters={"rests": {"rest": "rests + 1"}}, scoring={"turn": "sum(size) * cleared"},
    )  # fmt: skip
    assert assert_steps_equal_the_whole(ruleset, board, seed=1) == 3


def test_a_chain_keeps_its_power():
    assert [part.score for part in in_steps(rules("puyo"), TWO_CHAIN, 1)] == [40, 320]


def test_the_host_changes_the_board_between_steps():
    puyo = rules("puyo")
    first = puyo.resolve(TWO_CHAIN, steps=1)
    board = first.board.copy()
    board[4, 3] = "G"
    assert len(puyo.resolve(board, steps=1, resume=first).steps[0].matches[0]) == 5
    assert puyo.resolve(first.board, resume=first, put={(4, 3): "G"}).score == 10 * 5 * (8 + 2)
    broken = puyo.resolve(first.board, resume=first, hit=[(1, 12)], put={(0, 12): "B"})
    assert (broken.finished, broken.score) == (True, 0)
    assert puyo.resolve(first.board, resume=first).score == 320


def test_edited_cells_count_as_touched():
    ruleset, board = tiny("B..../AAABB/CDCDC", loop={"scan": "touched"}, gravity={"type": "fall"})
    board[0, 0], board[2, 0] = ".", "B"
    first = ruleset.resolve(board, steps=1)
    board = first.board.copy()
    board[1, 2] = board[3, 2] = "C"
    assert text(ruleset.resolve(board, resume=first).board) == "...../...../....."


def test_resuming_a_finished_result_starts_another_turn():
    first = rules("candy").resolve("RRR.....", seed=1, steps=99, counters={"moves_left": 7})
    twice = [rules("candy").resolve(first.board, resume=first, hit=[(0, 7)]) for _ in range(2)]
    assert first.finished
    assert twice[0] == twice[1]
    assert twice[0].counters["moves_left"] == 7


def test_bad_steps_and_results_are_refused():
    puyo = rules("puyo")
    for given, why in [
        ({"steps": 0}, "1 or more"),
        ({"steps": 1.5}, "whole number"),
        ({"resume": {}}, "takes a result"),
        ({"resume": puyo.resolve(TWO_CHAIN)}, "steps="),
        ({"resume": rules("puyo-diagonal").resolve(TWO_CHAIN, steps=1)}, "other rules"),
    ]:
        with pytest.raises(RulesEngineError, match=why):
            puyo.resolve(TWO_CHAIN, **given)
