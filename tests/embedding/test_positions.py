"""Starting from a position, and changing counters and pieces as the host."""

import itertools
import json
import pickle

import pytest

import rules_engine
from rules_engine import BoardError, IllegalMoveError, RulesEngineError
from rules_engine.core.play.ruleset import plain_game
from rules_engine.toolkit import run_examples, vary

from support import outside_data, rules, run, tiny

pytestmark = pytest.mark.filterwarnings("error")


def reopened(game):
    return rules_engine.load_game(json.loads(json.dumps(game.as_dict())))


def test_a_start_has_its_player_scores_and_counters_through_undo_saves_and_pickles():
    game = rules("duel").new_game(1, player=1, scores=[0, 40], counters={"life.0": 5})
    start = game.key()
    assert (game.player, game.scores, game.counters["life.0"]) == (1, [0, 40], 5)
    game.play(game.legal_moves()[0])
    for other in (reopened(game), pickle.loads(pickle.dumps(game)), game):
        assert other.key() == game.key()
        assert reopened(next(other.replay())[0]).key() == start
        other.undo()
        assert other.key() == start
        with pytest.raises(IllegalMoveError, match="nothing to undo"):
            other.undo()


def test_a_start_that_changes_nothing_needs_no_snapshot():
    game = rules("tictactoe").new_game(board="XO./.../...", player=0, scores=[0, 0])
    assert "snapshot" not in game.as_dict()["start"]


def test_the_given_player_has_their_own_board():
    game = rules("puyo-versus").new_game(board=["R.....", "G....."], player=1)
    assert [board.rows()[-1] for board in (game.board, *game.boards)] == [
        "G.....",
        "R.....",
        "G.....",
    ]


def test_the_marks_give_the_move_unless_the_host_does():
    assert rules("tictactoe").new_game(board="X../.../...").player == 1
    assert rules("tictactoe").new_game(board="X../.../...", player=0).player == 0
    assert rules("tictactoe").new_game(board="XO./.../...").player == 0


def test_auto_accepts_exactly_the_boards_that_arise_in_tictactoe():
    ruleset, reached = rules("tictactoe"), {}
    waiting = [ruleset.new_game(events=False)]
    while waiting:
        game = waiting.pop()
        if reached.setdefault("".join(game.board.rows()), game) is game:
            for move in game.legal_moves():
                waiting.append(game.copy())
                waiting[-1].play(move)
    assert len(reached) == 5478
    for cells in itertools.islice(map("".join, itertools.product(".XO", repeat=9)), 0, None, 5):
        board = ruleset.board([cells[:3], cells[3:6], cells[6:]])
        if cells in reached:
            game, played = ruleset.new_game(board=board, player="auto"), reached[cells]
            assert (game.player, game.outcome) == (played.player, played.outcome)
        else:
            with pytest.raises(BoardError, match="cannot arise"):
                ruleset.new_game(board=board, player="auto")


@pytest.mark.parametrize(
    ("name", "board", "why"),
    [
        ("tictactoe", "XXX/OOO/...", "play went on after X"),
        ("tictactoe", "XX./.../...", "2 and 0 marks"),
        ("connect-four", "X....../.......", "nothing under it"),
        ("connect-four", "X....../O......", "cannot stack"),
        ("connect-four", "O....../OO.O.../XXXXX../XOXOO..", "cannot|went on"),
        ("ox-evolution", None, "cannot say whose turn"),
        ("pente", None, "cannot say whose turn"),
    ],
)
def test_auto_refuses(name, board, why):
    with pytest.raises(BoardError, match=why):
        rules(name).new_game(board=board, player="auto")


def test_published_connect_four_positions_reload_with_their_mover():
    for case in outside_data("connect_four_values.json"):
        played = rules("connect-four").new_game(0, events=False)
        for column in case["columns"]:
            played.play((int(column) - 1,))
        game = rules("connect-four").new_game(0, played.board.rows(), player="auto")
        assert (game.player, game.key()) == (len(case["columns"]) % 2, played.key())


@pytest.mark.parametrize(
    ("board", "winner"),
    [("XXX/OO./...", 0), ("XXX/OOX/OOX", 0), ("OOO/XX./X..", 1), ("XOX/XOO/OXX", None)],
)
def test_a_won_board_is_over_with_its_winner(board, winner):
    game = rules("tictactoe").new_game(board=board)
    for each in (game, reopened(game), game.rules.resume(game.snapshot())):
        assert (each.over, each.winner, each.legal_moves()) == (True, winner, [])


def test_other_endings_are_judged_at_the_start_too():
    assert rules("2048").new_game(board=[["2048", ".", ".", "."]] * 4).winner == 0
    assert rules("duel").new_game(counters={"life.0": 0}).winner == 1
    assert rules("duel").new_game(counters={"life.1": 0}).winner == 0
    assert rules("candy").new_game(counters={"moves_left": 0}).outcome.kind == "loss"


@pytest.mark.parametrize("when", ["count('A') == 0", "10 // turns < 20", "matches"])
def test_an_ending_that_needs_a_turn_waits_for_one(when):
    ruleset, board = tiny(
        "BBB.", move={"type": "place"}, counters={"turns": {"turn": "turns + 1"}},
        endings=[{"when": when, "outcome": "win"}],
    )  # fmt: skip
    game = ruleset.new_game(board=board, pieces=["B"])
    assert not game.over
    game.play((3, 0))
    assert game.winner == 0


def test_examples_and_old_saves_play_on_from_a_won_board():
    example = {"board": "XXX/OO./...", "moves": [[2, 2]], "over": False}
    (verdict,) = run_examples(vary(rules("tictactoe"), {"examples": [example]}))
    assert verdict.failures == []
    old = plain_game(rules("tictactoe"), 0, "XXX/OO./...", None)
    old.play((2, 2))
    assert "snapshot" not in old.as_dict()["start"]
    assert reopened(old).moves == [(2, 2)]


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ({"player": 2}, "from 0 to 1"),
        ({"player": -1}, "from 0 to 1"),
        ({"player": True}, "from 0 to 1"),
        ({"player": "X"}, '"auto"'),
        ({"scores": [1]}, "for each player"),
        ({"scores": 5}, "for each player"),
        ({"scores": [2**63, 0]}, "64-bit"),
        ({"counters": {"lfe.0": 1}}, "life.0"),
        ({"counters": {"life.0": 1.5}}, "whole number"),
        ({"counters": ["life.0"]}, "maps names"),
    ],
)
def test_a_bad_start_is_refused(given, why):
    with pytest.raises(RulesEngineError, match=why):
        rules("duel").new_game(**given)


def test_five_more_moves_reopen_a_lost_game():
    game = rules("candy").new_game(3, counters={"moves_left": 2})
    game.autoplay()
    lost, board = game.key(), game.board
    with pytest.raises(IllegalMoveError, match="over"):
        game.apply(hit=[(0, 0)])
    result = game.apply(counters={"moves_left": 5})
    assert (result.chains, result.score, result.counters["moves_left"]) == (0, 0, 5)
    assert (game.over, game.board) == (False, board)
    assert reopened(game).key() == game.key()
    assert len(game.copy().autoplay()) == 5
    game.undo()
    assert game.key() == lost


def test_counters_alone_run_no_effects_but_are_judged():
    game = rules("candy").new_game(1, board="RRR.....")
    game.apply(counters={"moves_left": 0})
    assert (game.board.rows()[-1], game.outcome.kind) == ("RRR.....", "loss")
    assert game.apply(hit=[(0, 7)], counters={"moves_left": 3}).chains > 0


def test_a_won_game_stays_won():
    game = rules("duel").new_game(counters={"life.0": 0})
    with pytest.raises(IllegalMoveError, match="over"):
        game.apply(counters={"life.0": 9})


@pytest.mark.parametrize("name", ["puyo", "tetrominoes", "puyo-versus", "color-lines"])
def test_a_host_advances_the_preview(name):
    game = rules(name).new_game(1)
    before, board = game.preview, game.board
    game.apply(advance=1)
    assert (game.preview[:-1], game.board, game.player) == (before[1:], board, 0)
    assert reopened(game).preview == game.preview


def test_advancing_empties_a_hand_and_a_queue():
    game = rules("blocks").new_game(1)
    hand = game.preview
    game.apply(advance=2)
    assert game.preview == [".", ".", hand[2]]
    game = rules("puyo").new_game(pieces=["RG"])
    game.apply(put={(0, 1): "R", (1, 1): "G"}, advance=1)
    assert (game.reason, game.board.rows()[-1]) == ("out of pieces", "RG....")


@pytest.mark.parametrize(
    ("name", "given", "why"),
    [
        ("candy", {"counters": {"moves_left": 9, "lives": 1}, "hit": [(0, 0)]}, "unknown counter"),
        ("candy", {"advance": 1}, "no pieces"),
        ("puyo", {"advance": -1}, "from 0"),
        ("puyo", {"advance": "1"}, "whole number"),
    ],
)
def test_a_bad_apply_changes_nothing(name, given, why):
    game = rules(name).new_game(1)
    before = game.as_dict()
    with pytest.raises(RulesEngineError, match=why):
        game.apply(**given)
    assert game.as_dict() == before


def test_the_command_line_starts_from_a_position(tmp_path):
    play = ["play", "tictactoe", "--board", "X../.../...", "--moves", "1,1", "--json"]
    first, told = run(*play, "--player", "0"), run(*play, "--scores", "0,40")
    assert json.loads(first.stdout)["board"][1] == ".X."
    assert (json.loads(told.stdout)["board"][1], told.stderr) == (".O.", "")
    assert json.loads(told.stdout)["scores"] == [0, 40]
    save = tmp_path / "game.json"
    run("play", "candy", "--counters", "moves_left=3", "--moves", "", "--save", save)
    assert (
        json.loads(run("play", save, "--moves", "", "--json").stdout)["counters"]["moves_left"] == 3
    )
    assert "cannot change a saved game" in run("play", save, "--player", "0").stderr
    solved = run("solve", "tictactoe", "XX./OO./X..", "--player", "0", "--max-moves", "1", "--json")
    assert json.loads(solved.stdout)["solutions"] == [[[2, 0]]]
    assert run("solve", "tictactoe", "--player", "2").returncode == 2
