"""Time in flow."""

from random import Random

import pytest
from live_play import frames_until, run

import rules_engine
from rules_engine import Button, IllegalMoveError

from support import COMPILED, EXAMPLES, outside_data, rules, text


def played_out(loaded, case, frames):
    live, found = loaded.new_live_game(0, case["board"], events=False), []
    swaps = {frame: (x - 1, 12 - y, x, 12 - y) for frame, x, y in case["swaps"]}
    for frame in range(frames):
        if frame in swaps:
            live.play(swaps[frame])
        steps = live.tick().steps
        found += [[frame, len({c for m in s.matches for c in m.cells}), s.chain] for s in steps]
    assert len(live.moves) == len(swaps)
    return found, text(live.boards[0])


def test_panel_attack_frame_for_frame():
    for case in outside_data("panel_frames.json")["cases"][:: 1 if COMPILED else 4]:
        found, board = played_out(rules("panels"), case, case["swaps"][-1][0] + 900)
        assert (found, board) == (case["matches"], text(rules("panels").board(case["final"])))


@pytest.mark.skipif(not COMPILED, reason="too slow interpreted")
@pytest.mark.parametrize("index", [0, 1])
def test_its_players_games_frame_for_frame(index):
    case = outside_data("panel_frames.json")["games"][index]
    rows, timing = dict(case["rows"]), case["timing"]
    waits = [
        later + 1 - earlier
        for earlier, later in zip([0, *(f + 1 for f in rows)], rows, strict=False)
    ]
    colours = {
        f"after.0.weights.{colour}": f"entering[6 * rows + x] == {colour}" for colour in "123456"
    }
    overrides = colours | {
        "tables": {"waits": [*waits, 10**6], "entering": [*map(int, "".join(rows.values()))]},
        "counters.rows.turn": "rows + beat",
        "clock.beat": "waits[rows]",
        "clock.hover": timing["hover"],
        "clock.clear": f"{timing['flash'] + timing['face'] + 1} + {timing['pop']} * matched",
        "endings": [],
    }
    loaded = rules_engine.load(
        {"extends": "panels", "after": [{"type": "push", "when": "beat"}]}, overrides=overrides
    )
    found, board = played_out(loaded, case, case["frames"])
    assert (found, board) == (case["matches"], text(loaded.board(case["final"])))


def test_a_clearing_tile_cannot_be_swapped_but_two_alike_can():
    live = rules("panels").new_live_game(0, "11.122")
    live.play((2, 11, 3, 11))
    (step,) = [step for frame in run(live, 5) for step in frame.steps]
    assert (step.chain, step.points, live.scores) == (1, 30, [30])
    assert [tile for *_, tile in live.view(0)["clearing"]] == ["1"] * 3
    key = live.key()
    with pytest.raises(IllegalMoveError, match="clearing"):
        live.play((2, 11, 3, 11))
    assert live.key() == key
    live.play((4, 11, 5, 11))
    assert frames_until(live, lambda: text(live.boards[0]).endswith("....22")) == 73
    assert len(live.moves) == 2


def test_the_cursor_swaps_and_repeats():
    live = rules("panels").new_live_game(0, "1.....")
    run(live, 30, Button.DOWN)
    run(live, 30, Button.LEFT)
    assert live.view(0)["cursor"] == [[0, 11], [1, 11]]
    run(live, 10, Button.ACT)
    assert (live.moves, live.boards[0].rows()[-1]) == ([(0, 11, 1, 11)], ".1....")


def test_where_tiles_go_any_way_act_picks_one_for_a_direction():
    live = rules_engine.load("match3", overrides={"clock": {}, "move.free": True}).new_live_game(0)
    for button in (Button.ACT, 0, Button.UP):
        live.tick(button)
    assert live.moves == [(3, 4, 3, 5)]


def rows_of(live):
    return sum(row != "......" for row in live.boards[0].rows())


def test_the_stack_rises_waits_and_hurries():
    live = rules("panels-endless").new_live_game(0, "12.112")
    hurried = live.copy()
    assert frames_until(hurried, lambda: rows_of(hurried) == 2, Button.RAISE) == 16
    idle = live.copy()
    assert frames_until(idle, lambda: rows_of(idle) == 2) == 942
    four = rules("panels-endless").new_live_game(0, "1111.2")
    assert frames_until(four, lambda: rows_of(four) == 2) == 942 + 82 + 120 - 1


def test_a_group_goes_when_tapped_and_columns_close():
    live = rules("rising").new_live_game(0, "GB.RRR.G..BG")
    live.play((4, 14))
    assert [step.points for step in live.tick().steps] == [6]
    run(live, 20)
    assert live.boards[0].rows()[-1] == "....GBGBG..."


def test_rising_is_lost_by_doing_nothing():
    live = rules("rising").new_live_game(1)
    frames = frames_until(live, lambda: live.over)
    assert (live.outcome.reason, live.counters["rows_left"]) == ("pushed off the top", 28)
    assert "rise_in" in live.counters.keys() - live.view(0)["counters"].keys()
    assert frames == sum(120 + 3 * left for left in range(40, 28, -1)) + 1


def test_a_timed_level_takes_swaps_while_tiles_clear_and_ends_on_time():
    timed = rules_engine.load(EXAMPLES / "timed.toml", overrides={"level.seconds": 3})
    live, overlaps = timed.new_live_game(2), 0
    while not live.over:
        clearing = live.view(0)["clearing"]
        for move in timed.moves if live.frame % 9 == 0 and live.frame < 180 else []:
            try:
                live.play(move)
            except IllegalMoveError:
                continue
            overlaps += bool(clearing)
            break
        live.tick()
    assert overlaps and live.frame >= 180
    assert (live.outcome.reason, live.counters["seconds_left"]) == ("out of time", 0)
    assert "." not in text(live.boards[0]) and not timed.detect(live.boards[0])
    game = timed.new_game(2)
    assert (len(game.autoplay()), game.reason) == (3, "out of time")


def test_a_budget_of_moves_cannot_be_outrun():
    loaded = rules_engine.load("candy", overrides={"clock": {}, "counters.moves_left.start": 1})
    live = loaded.new_live_game(2)
    first, *others = live.game().legal_moves()
    live.play(first)
    live.tick()
    with pytest.raises(IllegalMoveError, match="has yet to end"):
        live.play(others[-1])
    frames_until(live, lambda: live.over)
    assert (live.outcome.reason, live.scores[0] > 0) == ("out of moves", True)


PUSHES_RED = {"after": [{"type": "push", "weights": {"R": 1}}], "counters.turns.turn": "turns + 1"}
NO_CASCADE = {"after": [{"type": "push", "weights": {"R": 1}, "cascade": False}]}
WRAPPED = (
    "P O G B Y R G G/P P R Y B B Y B/Y G Y O R G R O/B B P Y P B Y B/G B O R R O G Y/"
    "Y G P B R+ P B G/B R G O G P O O/G Y P B R B O R"
)


def play_to_rest(live, move):
    live.play(move)
    steps = [*live.tick().steps]
    while not live.over and not live.ready():
        steps += live.tick().steps
        assert live.frame < 10**5
    return steps


@pytest.mark.parametrize(
    ("name", "overrides"),
    [("match3", PUSHES_RED), ("match3", NO_CASCADE), ("bubbles", {}), ("color-lines", {})],
)
def test_after_runs_once_and_is_resolved_before_the_endings(name, overrides):
    loaded = rules_engine.load(name, overrides=overrides | {"clock": {}, "refill.type": "none"})
    board = rules(name).new_game(2).board
    live, game, chance = loaded.new_live_game(2, board), loaded.new_game(2, board), Random(0)
    while not game.over and len(game.moves) < (3 if overrides else 40):
        move = chance.choice(game.legal_moves())
        game.play(move)
        play_to_rest(live, move)
        assert (live.boards, live.counters, live.outcome) == (
            game.boards, game.counters, game.outcome,
        )  # fmt: skip
    assert game.moves


def test_a_drag_matches_when_it_is_let_go():
    loaded = rules_engine.load("pad", overrides={"clock": {}})
    live = loaded.new_live_game(1, "GBLDHG/BLDHGB/LDHGBL/DHGBLD/RRBRHG")
    assert [len(play_to_rest(live, move)) for move in [(3, 4), (2, 4), (2, 4)]] == [0, 0, 1]


def test_a_fuse_waits_for_the_tiles_round_it():
    loaded = rules_engine.load("candy", overrides={"clock": {}})
    steps = play_to_rest(loaded.new_live_game(1, WRAPPED), (4, 2, 4, 3))
    assert [(step.chain, step.points) for step in steps[:2]] == [(1, 480), (2, 960)]


@pytest.mark.parametrize("seed", [12, 13, 14])
def test_game_is_how_the_board_comes_to_rest(seed):
    live = rules_engine.load("match3", overrides={"clock": {}}).new_live_game(seed)
    live.play(live.game().suggest("greedy"))
    live.tick()
    foreseen = live.game()
    frames_until(live, live.ready)
    assert (foreseen.boards, foreseen.scores) == (live.boards, live.scores)


def test_a_move_never_takes_the_place_of_one_that_waits():
    live = rules("panels").new_live_game(0, "12.345")
    live.play((0, 11, 1, 11))
    with pytest.raises(IllegalMoveError, match="is to begin"):
        live.play((3, 11, 4, 11))
