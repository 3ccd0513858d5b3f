"""Traps that the defaults must not have."""

import json
import pickle
from dataclasses import dataclass

import pytest

import rules_engine
from rules_engine import BoardError, Effect, IllegalMoveError, RulesetError

from support import PLAYABLE, offering, rules, run, text, tiny

ACT, PAIRS = {"type": "act"}, {"type": "cluster", "min": 2}
NOTHING = {"type": "hit", "when": 0}


def played(ruleset, board, *moves, **given):
    game = ruleset.new_game(seed=1, board=board, **given)
    for move in moves:
        game.play(move)
    return game


@pytest.mark.parametrize("overrides", [{"effects": [NOTHING]}, {"effects.+": NOTHING}])
def test_matches_clear_beside_other_effects(overrides):
    ruleset = rules_engine.load("match3", overrides=overrides | {"refill.type": "none"})
    assert ruleset.resolve("RRRG....").board == ruleset.board("...G....")


@pytest.mark.parametrize(
    "more",
    [
        {"effects": []},
        {"loop": {"clear": False}, "effects": [NOTHING]},
        {"format": 1, "effects": [NOTHING]},
    ],
)
def test_a_ruleset_can_say_that_they_stay(more):
    ruleset, board = tiny("AAAB", **more)
    assert ruleset.resolve(board).board == board
    assert rules_engine.load(ruleset.as_dict()).resolve(board.rows()).board == board


def test_they_still_stay_where_an_heir_adds_an_effect():
    ruleset = rules_engine.load({"extends": "tictactoe", "effects": [NOTHING]})
    for each in (ruleset, pickle.loads(pickle.dumps(ruleset))):
        assert text(played(each, "XX./OO./...", (2, 0), player=0).board) == "XXX/OO./..."


def test_so_can_a_plugin():
    class Keep(Effect):
        handles_matches = True

    ruleset, board = tiny(
        "AAAB", plugins=[offering("effects", keep=Keep)], effects=[{"type": "keep"}]
    )
    assert ruleset.resolve(board).board == board


def test_a_merged_tile_stays_while_a_line_goes():
    shift = {"type": "shift", "unit": "board", "merges": {"A": "B"}}
    ruleset, board = tiny("AA../.CCC", move=shift)
    assert text(played(ruleset, board, (3,)).board) == "B.../...."
    assert text(played(ruleset, "A.../C.CC", (3,)).board) == "A.../...."


@pytest.mark.parametrize(
    "others", [[], [ACT | {"number": 1, "effects": [{"type": "hit", "where": "origin"}]}]]
)
def test_groups_wait_to_be_tapped(others):
    ruleset, board = tiny(
        "AABBAA",
        PAIRS,
        move=[{"type": "tap"}, *others],
        gravity={"type": "fall", "direction": "left"},
    )
    assert text(played(ruleset, board, (2, 0)).board) == "AAAA.."
    assert text(played(ruleset, board).apply(hit=[(0, 0)]).board) == "ABBAA."
    if others:
        assert text(played(ruleset, board, (0, 0, 1)).board) == "ABBAA."


def test_they_wait_beside_a_swap_too():
    ruleset, board = tiny("AABBAACBC", PAIRS, move=[{"type": "tap"}, {"type": "swap"}])
    assert text(played(ruleset, board, (0, 0)).board) == "..BBAACBC"
    assert text(played(ruleset, board, (6, 0, 7, 0)).board) == "AABBAAB.."


def test_a_swap_still_cascades_beside_a_tap():
    moves = [{"type": "swap"}, {"type": "tap", "specials": "D"}]
    ruleset, board = tiny("AABA/DCCB", move=moves)
    assert text(played(ruleset, board, (2, 0, 3, 0)).board) == "...B/DCCB"


@pytest.mark.parametrize(
    ("effect", "after"),
    [
        ({"type": "create", "at": "origin", "rules": [{"tile": "B"}]}, "...B"),
        (
            {"type": "create", "rules": [{"tile": "B", "when": "number(0) == 3"}], "at": "last"},
            "...B",
        ),
    ],
)
def test_a_tap_remembers_its_cell_where_the_rules_ask(effect, after):
    ruleset, board = tiny("AAAA", PAIRS, move={"type": "tap"}, effects=[effect])
    assert text(played(ruleset, board, (3, 0)).board) == after
    assert len(played(tiny("AAAA", PAIRS, move={"type": "tap"})[0], "AAAA").legal_moves()) == 1


def test_a_special_is_made_though_every_tile_outlives_its_hit():
    tiles = {"A": {"becomes": "B"}, "B": {"matches": False}, "C": {}}
    ruleset, board = tiny(
        "AAA", tiles=tiles, effects=[{"type": "create", "rules": [{"tile": "C"}]}]
    )
    assert text(ruleset.resolve(board).board) == "BCB"


def test_a_lone_player_who_is_stuck_has_lost():
    game = rules("2048").new_game(board="2 4 2 4/4 2 4 2/2 4 2 4/4 2 4 2")
    assert (game.outcome.kind, game.outcome.losers) == ("loss", (0,))


@pytest.mark.parametrize(
    ("outcome", "kind", "losers", "said"),
    [("lose", "loss", (0,), "Player 1 (A) lost"), ("highest", "draw", (0,), "Player 1 (A) lost")],
)
def test_the_loser_among_three_has_no_share_in_a_draw(outcome, kind, losers, said, tmp_path):
    ruleset, board = tiny(
        "AA./BB./CC.", players="ABC", move={"type": "place"}, effects=[], scoring={"match": -1},
        endings=[{"when": "matches", "outcome": outcome}],
    )  # fmt: skip
    game = played(ruleset, board, (2, 0))
    assert (game.outcome.kind, game.winner, game.outcome.losers) == (kind, None, losers)
    assert ruleset.resume(game.snapshot()).outcome == game.outcome
    game.save(tmp_path / "game.json")
    assert said in run("replay", tmp_path / "game.json").stdout


@pytest.mark.parametrize(
    "when", ['cleared("A")', "played and count() < 4", 'cleared("A") and coins < 5']
)
def test_counters_do_not_undo_an_ending_that_they_had_no_part_in(when):
    endings = [{"when": when, "outcome": "lose"}, {"when": "left == 0", "outcome": "lose"}]
    counters = {"coins": 0, "left": {"start": 1, "turn": "left - played"}}
    ruleset, board = tiny("AAAB", move=ACT, counters=counters, endings=endings)
    game = played(ruleset, board, (0, 0))
    lost = game.outcome
    game.apply(counters={"coins": 5, "left": 5})
    assert (game.outcome, game.counters) == (lost, {"coins": 5, "left": 5})
    assert rules_engine.load_game(game.as_dict()).outcome == lost
    if "cleared" in when:
        with pytest.raises(IllegalMoveError, match="over"):
            game.apply(hit=[(3, 0)], counters={"coins": 6})


def test_the_marks_say_who_moves():
    assert rules("tictactoe").new_game(board="X../.../...").player == 1
    answer = json.loads(run("solve", "tictactoe", "X../.../...", "--forced", "--json").stdout)
    assert answer["status"] == "draw"


def test_where_they_cannot_the_engine_asks():
    board = rules("pente").board()
    assert rules("pente").new_game(board=board).player == 0
    board[9, 9] = rules("pente").tiles[0].symbol
    for name, given in (("pente", board), ("tictactoe", "XX./.../...")):
        with pytest.raises(BoardError, match="player="):
            rules(name).new_game(board=given)
        assert rules(name).new_game(board=given, player=1).player == 1
    assert rules("tictactoe").new_game(board="XXX/.../...").winner == 0
    assert rules("puyo-versus").new_game(board=["R.....", "G....."]).player == 0


def test_a_counter_that_a_plugin_sets_at_the_start_lasts():
    @dataclass
    class Roll(Effect):
        def bind(self, setup):
            self.slot = setup.counter("rolled")
            return self

        def apply(self, turn):
            turn.position.memory[self.slot] = 1 + turn.random.below(1000)

    plugins, twice = [offering("effects", roll=Roll)], {"twice": {"start": "2 * rolled"}}
    ruleset, _ = tiny("..", plugins=plugins, move=ACT, start=[{"type": "roll"}], counters=twice)
    game = ruleset.new_game(seed=1)
    assert game.counters["twice"] == 2 * game.counters["rolled"] > 0
    assert ruleset.new_game(seed=1, scores=[5]).counters == game.counters
    game.play((0, 0))
    opened = rules_engine.load_game(game.as_dict(), plugins)
    assert (opened.key(), opened.given) == (game.key(), [])


def test_a_move_is_not_tried_without_a_piece():
    overrides = {"move.requires": "changed", "after": [{"type": "shuffle", "when": "stuck"}]}
    ruleset = rules_engine.load("puyo", overrides=overrides)
    assert ruleset.resolve("RRRR..").score == 40
    game = ruleset.new_game(pieces=["RG"])
    game.play((0, 0))
    assert game.reason == "out of pieces"


@pytest.mark.parametrize("how", ["place", "steer"])
def test_a_piece_may_be_played_another_way(how):
    game = rules_engine.load("tetrominoes", overrides={"move.how": how}).new_game(seed=1)
    assert len(game.autoplay(max_moves=3)) == 3


@pytest.mark.parametrize("name", PLAYABLE)
def test_no_bundled_formula_needs_a_counter_of_its_move(name):
    try:
        assert rules_engine.load({"extends": name, "move": ACT}).playable
    except RulesetError as error:
        assert "unknown name" not in str(error)
