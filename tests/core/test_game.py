import copy
import pickle
from dataclasses import dataclass

import pytest

import rules_engine
from rules_engine import (
    BoardError,
    Bot,
    Effect,
    IllegalMoveError,
    PluginError,
    Random,
    RulesetError,
    hookimpl,
)

from support import rules, text, tiny


def test_the_generator_is_splitmix64():
    # The top halves of the reference implementation's first outputs for seed 1234567.
    reference = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    random = Random(1234567)
    assert [random.below(2**32) for _ in range(3)] == [number >> 32 for number in reference]


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ((0, 0, 0, 0), "no such move"),
        ((0,), "no such move"),
        ((), "no such move"),
        ((10**30, 0, 1, 0), "no such move"),
        ((0.0, 0, 1, 0), "whole numbers"),
        ((True, 0, 0, 0), "whole numbers"),
        ("0,0,1,0", "whole numbers"),
        (None, "whole numbers"),
        (3, "whole numbers"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(move, why):
    game, twin = rules("match3").new_game(seed=1), rules("match3").new_game(seed=1)
    with pytest.raises(IllegalMoveError, match=why):
        game.play(move)
    first = game.legal_moves()[0]
    assert game.play(first) == twin.play(list(first))


def test_a_plugin_that_raises_in_mid_move_changes_nothing():
    armed = [True]

    @dataclass
    class Faulty(Effect):
        def apply(self, turn):
            turn.hit(0, rules_engine.Cause.BLAST)
            if turn.random.below(2) >= 0 and armed:
                raise KeyError("boom")

    class Plugin:
        @hookimpl
        def register_effects(self):
            return {"faulty": Faulty}

    loaded = rules_engine.load(
        "match3", plugins=[Plugin()], overrides={"effects": [{"type": "clear"}, {"type": "faulty"}]}
    )
    game, twin = loaded.new_game(seed=1), loaded.new_game(seed=1)
    move = game.legal_moves()[0]
    with pytest.raises(
        PluginError, match="effect 'faulty' of plugin 'Plugin' failed: KeyError: 'boom'"
    ):
        game.play(move)
    armed.clear()
    assert game.key() == twin.key()
    assert game.play(move) == twin.play(move)


def test_snapshots_do_not_reach_the_game():
    game = rules("tictactoe").new_game()
    game.play((0, 0)).board[1, 1] = "O"
    game.board[2, 2] = "O"
    game.legal_moves().clear()
    assert (text(game.board), len(game.legal_moves())) == ("X../.../...", 8)


def test_a_fixed_queue_previews_and_runs_out():
    game = rules("puyo").new_game(pieces=["RG", "pp"])
    assert game.preview == ["RG", "PP"]
    game.play((0, 0))
    game.play((0, 0))
    assert (game.over, game.winner, game.reason, game.preview) == (True, None, "out of pieces", [])
    with pytest.raises(IllegalMoveError, match="over"):
        game.play((0, 0))


@pytest.mark.parametrize("pieces", [["R"], ["RZ"], ["R."], "RG", [3]])
def test_bad_pieces(pieces):
    with pytest.raises(BoardError):
        rules("puyo").new_game(pieces=pieces)


def test_two_boards_share_a_piece_sequence():
    one, other = rules("puyo").new_game(seed=4), rules("puyo").new_game(seed=4, board="RRR...")
    for x in range(6):
        assert one.preview == other.preview
        one.play((x, 0))
        other.apply(put={(5 - x, 0): "#"})
        other.play((5 - x, 2))


def test_a_seeded_copy_keeps_what_is_visible_and_redraws_the_rest():
    game = rules("puyo").new_game(seed=4)
    copies = [game.copy(seed) for seed in range(8)]
    assert {(each.key(), tuple(each.preview)) for each in copies} == {
        (game.key(), tuple(game.preview))
    }
    for each in copies:
        each.play((0, 0))
    assert len({each.preview[-1] for each in copies}) > 1
    assert {tuple(each.preview[:2]) for each in copies} == {tuple(game.preview[1:])}


def test_the_host_s_changes_are_logged_and_undone():
    game = rules("candy").new_game(seed=2)
    before = game.key()
    assert game.apply(hit=[(2, 7)]).chains >= 1
    assert game.counters["moves_left"] == 30
    game = game.copy()
    game.play(game.legal_moves()[0])
    for twin in [
        pickle.loads(pickle.dumps(game)),
        copy.deepcopy(game),
        rules_engine.load_game(game.as_dict()),
    ]:
        assert twin.key() == game.key()
        twin.undo()
        twin.undo()
        assert twin.key() == before
        with pytest.raises(IllegalMoveError, match="nothing to undo"):
            twin.undo()


def test_autoplay_is_the_same_as_playing_its_moves():
    game, twin = rules("candy").new_game(seed=5), rules("candy").new_game(seed=5)
    chains = game.autoplay(max_moves=6)
    assert [twin.play(move).chains for move in game.moves] == chains
    assert [move for _, move, _ in game.replay()] == twin.moves
    game.undo()
    twin.undo()
    assert (game.key(), len(game.moves)) == (twin.key(), 5)


def test_a_bot_cannot_reach_the_real_future():
    seen = []

    class Peeker(Bot):
        def choose(self, game, random):
            with pytest.raises(IllegalMoveError):
                game.undo()
            seen.append(game.seed)
            return game.legal_moves()[0]

    game = rules("puyo").new_game(seed=77)
    game.autoplay([Peeker()], max_moves=3)
    assert len(seen) == 3 and 77 not in seen


def test_a_bot_s_illegal_move_is_its_fault():
    class Cheat(Bot):
        def choose(self, game, random):
            return (9, 9)

    with pytest.raises(PluginError, match="bot 'Cheat' failed: cannot play"):
        rules("tictactoe").new_game().suggest(Cheat())


def test_a_long_history_is_freed_without_recursion():
    loaded, board = tiny("AB", move={"type": "swap", "free": True})
    game = loaded.new_game(board=board, events=False)
    for _ in range(30_000):
        game.play((0, 0, 1, 0))
    assert len(game.moves) == 30_000
    del game, loaded


@pytest.mark.parametrize(
    ("outcome", "winner"), [("win", 0), ("lose", 1), ("draw", None), ("highest", 0)]
)
def test_outcomes(outcome, winner):
    endings = [{"when": "matches", "outcome": outcome}]
    loaded, board = tiny("AA..", players="AB", move={"type": "place"}, endings=endings)
    game = loaded.new_game(board=board, player=0)
    game.play((2, 0))
    assert (game.over, game.winner, game.reason) == (True, winner, "matches")


def test_dealt_boards_have_no_match_and_a_move():
    few = rules_engine.load(
        "match3", overrides={"tiles": "ROY", "board.width": 4, "board.height": 4}
    )
    for loaded in (few, rules("match3"), rules("pad")):
        for seed in range(20):
            game = loaded.new_game(seed=seed)
            assert "." not in text(game.board)
            assert loaded.detect(game.board) == [] and game.legal_moves()


@pytest.mark.parametrize(
    ("overrides", "why"),
    [
        ({"tiles": "R"}, "too few colours"),
        ({"board.width": 3, "board.height": 1}, "no room"),
        ({"board.height": 1, "board.layout": "RRR....."}, "already has one"),
    ],
)
def test_a_board_that_cannot_be_dealt(overrides, why):
    with pytest.raises(RulesetError, match=why):
        rules_engine.load("match3", overrides=overrides).new_game(seed=0)


def test_two_colours_deal_or_fail_but_never_hang():
    loaded = rules_engine.load("match3", overrides={"tiles": "RG"})
    try:
        assert loaded.detect(loaded.new_game(seed=0).board) == []
    except RulesetError as error:
        assert "too few colours" in str(error)


def test_a_ruleset_without_a_move_has_no_game():
    with pytest.raises(RulesetError, match=r"no \[move\]"):
        rules("match-n").new_game()


def test_a_line_that_the_host_completes_wins_for_its_owner():
    game = rules("tictactoe").new_game(board="XX./OO./...")
    game.apply(put={(2, 1): "O"})
    assert (game.winner, game.scores) == (1, [0, 3])


def test_an_empty_apply_touches_nothing():
    assert rules("samegame").new_game(seed=1).apply(hit=[]).chains == 0


def test_the_host_can_rescue_a_board_that_was_stuck_from_the_start():
    game = rules("candy").new_game(seed=1, board="RGB.....")
    assert game.over
    game.apply()
    assert not game.over and "." not in text(game.board)


def test_autoplay_takes_bots_by_name():
    game = rules("tictactoe").new_game(seed=1)
    game.autoplay("greedy", max_moves=10**30)
    assert game.over
