"""Time in phases."""

import pytest
from live_play import frames_until, let_bots_move, mashing, run

import rules_engine
from rules_engine import Button, IllegalMoveError

from support import COMPILED, EXAMPLES, outside_data, rules, text

TINY = {
    "tiles": "RGBY", "board": {"width": 6, "height": 12}, "move": {"type": "pair"},
    "detectors": [{"type": "cluster", "min": 4}], "gravity": {"type": "fall"}, "clock": {},
}  # fmt: skip


def place(live):
    return live.piece()[0][:2]


def frames_a_row(live, *buttons):
    def to_the_next():
        y = place(live)[1]
        return frames_until(live, lambda: place(live)[1] > y, *buttons)

    to_the_next()
    return to_the_next()


def landed(live):
    while live.view(0)["ghost"] != live.view(0)["piece"]:
        live.tick(Button.DOWN)
    return live


def frames_to_lock(live):
    moves = len(live.moves)
    return frames_until(live, lambda: len(live.moves) > moves)


def press(live, *buttons):
    for button in buttons:
        live.tick(button)
        live.tick()


@pytest.mark.parametrize(
    ("name", "fall", "soft", "delay", "repeat"),
    [("puyo", 16, 2, 8, 2), ("pills", 40, 2, 16, 6), ("tetrominoes", 60, 3, 9, 2)],
)
def test_the_timings_of_a_piece(name, fall, soft, delay, repeat):
    live = rules_engine.load(name, overrides={"start": []}).new_live_game(1)
    assert (frames_a_row(live.copy()), frames_a_row(live.copy(), Button.DOWN)) == (fall, soft)
    waits = []
    for _ in range(3):
        x = place(live)[0]
        waits.append(frames_until(live, lambda x=x: place(live)[0] > x, Button.RIGHT))
    assert waits == [1, delay, repeat]


def test_a_capsule_speeds_up_as_on_the_nes_and_locks_when_it_fails_to_fall():
    nes = outside_data("dr_mario_speed.json")
    first = nes["start_index"]["low"]
    for capsules in (0, 9, 10, 130, 490, 900):
        loaded = rules_engine.load(
            "pills", overrides={"clock.fall": f"frames_a_row[{capsules} // 10]"}
        )
        live = loaded.new_live_game(1, "B* . . . . . . .")
        frames = nes["frames_per_row"][first + min(capsules // 10, nes["most_steps"])]
        assert frames_a_row(live) == frames == frames_to_lock(landed(live))


def test_speed_follows_the_pieces_and_the_level():
    live = rules_engine.load(TINY, overrides={"clock.fall": "30 - 9 * dealt"}).new_live_game(1)
    press(live, Button.DROP)
    frames_until(live, live.piece)
    assert frames_a_row(live) == 21
    fastest = rules("tetrominoes").new_live_game(1, counters={"level": 20})
    fastest.tick()
    assert fastest.view(0)["ghost"] == fastest.view(0)["piece"]


def test_a_pair_locks_after_32_frames_whatever_it_does_and_the_next_takes_12():
    live = landed(rules("puyo").new_live_game(1))
    press(live, Button.DROP, Button.LEFT, Button.RIGHT)
    assert frames_to_lock(live) == 32 - 6
    assert frames_until(live, live.piece) == 12


def test_a_pair_locks_on_its_eighth_grounding():
    live = landed(rules_engine.load("puyo", overrides={"clock.lock": 999}).new_live_game(1))
    groundings = 1
    while not live.moves:
        press(live, Button.CW, Button.CW, Button.CW, Button.CW)  # the floor kicks it up
        while live.piece() and live.view(0)["ghost"] != live.view(0)["piece"]:
            live.tick()
        groundings += 1
    assert groundings == 8


@pytest.mark.parametrize(("wait", "flips"), [(19, True), (20, False)])
def test_between_two_walls_a_second_press_flips_a_pair(wait, flips):
    live = rules("puyo").new_live_game(1, [".#.#.."] * 12, ["RG"])
    live.tick(Button.CW)
    run(live, wait)
    live.tick(Button.CW)
    (_, pivot, _), (_, partner, _) = live.piece()
    assert (pivot < partner) == flips


def test_a_chain_takes_its_frames():
    for case in outside_data("puyo_realtime.json")["chain_frames"]:
        live = rules("puyo").new_live_game(1, case["board"], ["PP", "PP"])
        live.play((5, 0))
        frames_to_lock(live)
        assert frames_until(live, live.piece) == 12 + case["frames"]


def test_a_move_restarts_a_tetrominos_lock_15_times():
    live = landed(rules("tetrominoes").new_live_game(1, pieces=["O", "O"]))
    assert frames_to_lock(live.copy()) == 30
    for count in range(16):
        run(live, 10)
        assert not live.moves
        live.tick(Button.LEFT if count % 2 else Button.RIGHT)
    assert frames_to_lock(live) == 30 - 12


def test_hold_and_a_hard_drop():
    live = rules("tetrominoes").new_live_game(1, pieces=list("IOT"))
    press(live, Button.HOLD, Button.HOLD)
    assert (live.view(0)["held"], live.piece()[0][2], live.view(0)["next"]) == (["I"], "O", [["T"]])
    live.tick(Button.DROP)
    assert (live.moves, frames_until(live, live.piece)) == ([(0,), (4, 18, 0)], 7)


@pytest.mark.parametrize(("last", "spins"), [([Button.CW], 1), ([], 0)])
def test_a_spin_is_what_was_really_done(last, spins):
    board = "J........./...JJJJJJJ/J.JJJJJJJJ"
    live = rules("tetrominoes").new_live_game(1, board, ["T", "O"])
    press(live, Button.CW, Button.LEFT, Button.LEFT, Button.LEFT)
    press(landed(live), *last, Button.DROP)
    assert live.counters["t_spins"] == spins


def test_the_line_takes_a_group_once_it_has_passed_it():
    live = rules("sweep").new_live_game(1, pieces=["OOOO", "OWOW"])
    live.tick(Button.DROP)
    assert frames_until(live, lambda: live.scores[0]) == 9 * 15 - 1
    assert (live.scores, text(live.boards[0]).strip("./")) == ([40], "")
    assert live.view(0)["marked"] == [[9, y] for y in range(10)]


GAMES = ["puyo", "columns", "pills", "tetrominoes", "tiny", "square"]


def loaded_as(name):
    if name == "square":
        plugin = EXAMPLES / "square.py"
        return rules_engine.load(TINY | {"detectors": [{"type": "square"}]}, plugins=[plugin])
    return rules_engine.load(TINY) if name == "tiny" else rules(name)


@pytest.mark.parametrize("seed", range(8 if COMPILED else 1))
@pytest.mark.parametrize("name", GAMES)
def test_its_moves_played_by_turns_give_the_same_board(name, seed):
    loaded, buttons = loaded_as(name), mashing(seed, 1)
    live, game = loaded.new_live_game(seed), loaded.new_game(seed)
    while not live.over and live.frame < (20_000 if COMPILED else 1500):
        live.tick(*next(buttons))
    for move in live.moves:
        game.play(move)
    assert len(live.moves) >= 2
    assert (game.board, game.scores) == (live.game().board, live.game().scores)


@pytest.mark.parametrize("name", [*GAMES, "sweep", "puyo-versus", "tetrominoes-versus"])
def test_whatever_a_bot_chooses_is_played(name):
    live, chosen = loaded_as(name).new_live_game(3), 0
    while not live.over and chosen < (60 if COMPILED else 5):
        if live.ready(0):
            move, made = live.game().suggest("random"), len(live.moves)
            live.play(move)
            while len(live.moves) == made and not live.over:
                assert not live.tick().refused
            chosen += 1
            assert live.rules.players > 1 or live.moves[made] == move
        live.tick()
    assert chosen >= 5


def test_a_move_is_refused_at_once_or_else_when_its_piece_comes():
    live = rules("puyo").new_live_game(1, ["#....."] * 12 + ["#.RRR."], ["RG", "RG"])
    with pytest.raises(IllegalMoveError, match="tall column"):
        live.play((0, 0))
    live.play((5, 0))
    frames_to_lock(live)
    with pytest.raises(IllegalMoveError, match="no such move"):
        live.play((9, 0))
    live.play((0, 0))
    ((player, why),) = [each for frame in run(live, 200) for each in frame.refused]
    assert (player, "tall column" in why, len(live.moves)) == (0, True, 1)


def test_a_piece_cannot_go_back_up():
    live = landed(rules("puyo").new_live_game(1, [".#...."] * 3))
    with pytest.raises(IllegalMoveError, match="cannot get there"):
        live.play((0, 0))


CHAIN = "G...../RRR.../GGGB.."


def test_garbage_waits_for_the_end_of_its_chain_and_for_a_pair():
    live = rules("puyo-versus").new_live_game(1, [CHAIN, "......"], ["RB", "YY", "YY"])
    live.play((3, 0))
    frames_to_lock(live)
    live.play((0, 0), 1)
    frames_to_lock(live)
    assert (live.counters["owed.1"], "#" in text(live.boards[1])) == (0, False)
    frames_until(live, lambda: live.counters["owed.1"] == 5)
    assert "#" not in text(live.boards[1])
    live.play((5, 0), 1)
    frames_until(live, lambda: "#" in text(live.boards[1]))
    assert (text(live.boards[1]).count("#"), live.counters["owed.1"]) == (5, 0)


def test_two_chains_at_once_cancel():
    live = rules("puyo-versus").new_live_game(1, [CHAIN, CHAIN], ["RB", "YY", "YY"])
    live.play((3, 0), 0)
    live.play((3, 0), 1)
    steps = [(step.player, step.chain) for frame in run(live, 300) for step in frame.steps]
    assert steps == [(0, 1), (1, 1), (0, 2), (1, 2)]
    assert (live.counters["owed.0"], live.counters["owed.1"]) == (0, 0)


@pytest.mark.parametrize(("seconds", "sent"), [(90, 360 // 70), (96, 360 // 52), (112, 360 // 35)])
def test_garbage_gets_cheaper(seconds, sent):
    slow = rules_engine.load("puyo-versus", overrides={"clock.fall": 99_999})
    live = slow.new_live_game(1, [CHAIN, "......"], ["RB", "YY"], events=False)
    run(live, 60 * seconds)
    live.play((3, 0))
    run(live, 300)
    assert live.counters["owed.1"] == sent


@pytest.mark.skipif(not COMPILED, reason="too slow interpreted")
@pytest.mark.parametrize("name", ["puyo-versus", "tetrominoes-versus"])
def test_two_bots_play_to_a_win(name):
    live = rules(name).new_live_game(2)
    live.play(live.game().legal_moves()[0])  # or the two might play alike, and draw
    while not live.over:
        let_bots_move(live)
        live.tick()
    assert (live.outcome.kind, live.outcome.reason) == ("win", "topped out")


def test_players_who_share_a_board_take_turns():
    live = rules_engine.load("connect-four", overrides={"clock": {}}).new_live_game()
    assert (live.piece(0), live.piece(1)) == ([(3, -1, "X")], [])
    with pytest.raises(IllegalMoveError, match="another player's turn"):
        live.play((0,), 1)
    live.tick(0, Button.DROP)
    assert not live.moves
    frames_until(live, lambda: live.over)
    assert live.moves[:7] == [(3,)] * 6 + [(2,)]


def test_two_who_lose_in_one_frame_draw():
    live = rules("puyo-versus").new_live_game(1)
    frames_until(live, lambda: live.over, Button.DOWN, Button.DOWN)
    assert live.outcome.kind == "draw"


def test_a_move_that_waits_in_the_first_frame_is_saved():
    live = rules("puyo").new_live_game(1)
    live.play((0, 0))
    again = rules("puyo").resume(live.snapshot())
    run(again, 100)
    assert rules_engine.load_game(again.as_dict()).key() == again.key()
