import pickle

import pytest

from rules_engine import BoardError, LimitError, RulesetError

from support import COMPILED, events_of, outside_data, rules, text, tiny

FALL = {"type": "fall"}
RANDOM = {"type": "random"}


@pytest.mark.parametrize(
    ("rows", "more", "chains", "score"),
    [
        ("AAA/A../A..", {}, 1, 5),
        (".../.../AAA", {}, 1, 3),
        (".AA/A..", {}, 0, 0),
        ("AAA/.BC", {"gravity": FALL}, 0, 0),
        ("A../.AA", {"gravity": FALL}, 1, 3),
        ("B../AAA/.BB", {"gravity": FALL}, 0, 0),
        ("B../AAA/CBB", {"gravity": FALL, "effects": []}, 1, 3),
        ("B../A../A../ABB", {"gravity": FALL}, 2, 6),
        ("B../A../A../ABB", {"gravity": FALL, "loop": {"cascade": False}}, 1, 3),
    ],
)
def test_small_boards(rows, more, chains, score):
    loaded, board = tiny(rows, **more)
    result = loaded.resolve(board)
    assert (result.chains, result.score) == (chains, score)
    assert text(board) == rows


def test_puyo_chains():
    puyo = rules("puyo")
    for case in outside_data("puyo_chains.json"):
        board = puyo.board(case["rows"])
        result, quiet = puyo.resolve(board), puyo.resolve(board, events=False)
        assert case["chains"] in (None, result.chains)
        assert case["score"] in (None, result.score)
        assert case["after"] is None or puyo.board(case["after"]) == result.board
        assert (quiet.chains, quiet.score, quiet.board) == (
            result.chains,
            result.score,
            result.board,
        )
        assert quiet.steps == quiet.opening == []
        assert sum(step.points for step in result.steps) == result.score
        for event in events_of(result):
            board.apply(event)
        assert board == result.board


def test_a_step_reports_everything():
    loaded, board = tiny("B../AAA", gravity=FALL)
    (step,) = loaded.resolve(board).steps
    assert [event.as_dict() for event in step.events] == [
        *({"type": "clear", "cell": [x, 1], "tile": "A", "cause": "match"} for x in range(3)),
        {"type": "move", "cell": [0, 0], "tile": "B", "to": [0, 1]},
    ]
    assert pickle.loads(pickle.dumps(step)) == step


def test_refill_draws_in_reading_order_and_follows_the_seed():
    loaded, board = tiny("../..", gravity=FALL, refill=RANDOM)
    assert [event.cell for event in loaded.resolve(board).opening] == [
        (0, 0),
        (1, 0),
        (0, 1),
        (1, 1),
    ]
    assert loaded.resolve(board, seed=5) == loaded.resolve(board, seed=5)
    assert len({text(loaded.resolve(board).board) for _ in range(20)}) > 1


def test_the_host_puts_and_hits():
    loaded, board = tiny("A../BAA", gravity=FALL)
    result = loaded.resolve(board, hit=[(0, 1)])
    assert (result.chains, result.score, text(result.board)) == (2, 4, ".../...")
    assert loaded.resolve(board, put={(0, 1): "A", (0, 0): "."}).chains == 1


def test_a_hit_follows_its_tile_as_the_board_settles():
    loaded, board = tiny("A/B/./.", gravity=FALL)
    assert text(loaded.resolve(board, hit=[(0, 1)]).board) == "./././A"


def test_a_hit_that_changes_nothing_is_still_one_step():
    loaded, board = tiny("A..", scoring={"step": 7})
    result = loaded.resolve(board, hit=[(2, 0)])
    assert (result.chains, result.score) == (1, 7)


@pytest.mark.parametrize(
    "change", [{"hit": [(9, 9)]}, {"hit": (0, 0)}, {"put": {(0, 0): "Z"}}, {"put": [1]}, {"hit": 3}]
)
def test_bad_host_changes(change):
    loaded, board = tiny("A..")
    with pytest.raises(BoardError):
        loaded.resolve(board, **change)


def test_a_touched_scan_ignores_old_matches_unless_there_is_no_move():
    loaded, board = tiny("AAA/BB.", effects=[], loop={"scan": "touched"})
    assert [m.tile for m in loaded.resolve(board, put={(2, 1): "B"}).steps[0].matches] == ["B"]
    assert [m.tile for m in loaded.resolve(board).steps[0].matches] == ["A"]


def test_counters_carry_over_between_calls():
    puyo = rules("puyo")
    first = puyo.resolve(puyo.board("RRRR.."))
    second = puyo.resolve(puyo.board("RRRR.B"), counters=first.counters)
    assert second.counters == {"nuisance": 31, "leftover": 10, "all_clear": 0}
    with pytest.raises(RulesetError, match="did you mean 'leftover'"):
        puyo.resolve(puyo.board(), counters={"leftovr": 1})


def test_an_endless_cascade_stops_at_max_steps():
    loaded, board = tiny("AAA", tiles="A", refill=RANDOM)
    with pytest.raises(LimitError, match="max_steps = 1000"):
        loaded.resolve(board)
    exact, board = tiny("B../A../A../ABB", gravity=FALL, loop={"max_steps": 2})
    assert exact.resolve(board).chains == 2


@pytest.mark.skipif(not COMPILED, reason="two million events are slow when interpreted")
def test_recorded_events_are_capped():
    loaded, board = tiny("/".join(["A" * 100] * 100), tiles="A", refill=RANDOM)
    with pytest.raises(LimitError, match="events"):
        loaded.resolve(board)
