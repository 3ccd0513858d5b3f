"""`[[deal]]`: pieces, spawns and refills by rule."""

from collections import Counter

import pytest
from naive import cells_of, turns

import rules_engine
from rules_engine import RulesetError

from support import COMPILED, rules, text, tiny

SEEDS = range(200 if COMPILED else 30)


def test_the_first_three_pairs_hold_three_colours_at_most_and_any_may_be_left_out():
    missing, later = set(), set()
    for seed in SEEDS:
        game = rules("puyo").new_game(seed)
        colours = set("".join(game.preview))
        assert len(colours) <= 3
        assert rules("puyo-versus").new_game(seed).preview == game.preview
        missing |= set("RGBY") - colours if len(colours) == 3 else set()
        game.autoplay(max_moves=1)
        later.add(len(colours | set(game.preview[-1])))
    assert (missing, max(later)) == (set("RGBY"), 4)


def test_a_ruleset_that_extends_puyo_deals_its_own_colours():
    five = rules_engine.load("puyo", overrides={"tiles.P.weight": 1})
    assert {tile for seed in SEEDS for tile in five.new_game(seed).preview[0]} == set("RGBYP")


def test_a_new_shot_is_of_a_colour_on_the_board_and_one_that_is_shown_stays():
    board = ["RRWWCC..", *["........"] * 11]
    for seed in SEEDS[:20]:
        game = rules("bubbles").new_game(seed, board)
        assert set(game.preview) <= set("RWC")
        while not game.over and len(game.moves) < 12:
            shown = game.preview[1]
            game.play(game.suggest("greedy"))
            assert game.preview[0] == shown
            assert game.over or game.preview[1] in str(game.board)
    assert {*cells_of(rules("bubbles").new_game(0).board).values()} == set("RGBY._")


@pytest.mark.parametrize("name", ["bubbles", "one-two-three", "puyo", "puyo-versus"])
def test_ruled_pieces_survive_snapshots_saves_and_redrawing(name):
    for before, move, _, game in turns(name, 5, 16):
        resumed = game.rules.resume(before.snapshot())
        resumed.play(move)
        assert resumed.key() == game.key() == rules_engine.load_game(game.as_dict()).key()
        assert game.copy(seed=9).preview == game.preview
        assert game.given == rules_engine.load_game(game.as_dict()).given == []


def test_a_fixed_queue_is_all_that_such_a_game_was_given():
    assert rules("puyo").new_game(1, pieces=["RG", "BY"]).given == ["pieces"]


def test_a_bot_cannot_see_into_the_bag():
    game = rules("one-two-three").new_game(3)
    following = set()
    for seed in range(20):
        blind = game.copy(seed=seed)
        blind.play(game.legal_moves()[0])
        following.add(blind.preview[0])
    dealt = Counter([*cells_of(game.board).values(), *game.preview])
    assert following == {tile for tile in "123" if dealt[tile] < 4}


def test_one_bag_serves_a_refill_and_a_push():
    deal = [{"weights": {"A": 1, "B": 3}, "bag": True}]
    more = {"refill": {"type": "random"}, "after": [{"type": "push"}], "detectors": []}
    loaded, board = tiny("..../CCCC", deal=deal, **more)
    for seed in range(10):
        result = loaded.resolve(board, seed)
        assert (
            sorted(result.board.rows()[1])
            == sorted(e.tile for e in result.opening[:4])
            == [*"ABBB"]
        )


def test_a_rule_with_no_tile_is_passed_over():
    deal = [{"weights": "on_board"}, {"when": "count() == 0", "weights": {"D": 1}}]
    loaded, board = tiny("...", deal=deal, refill={"type": "random"}, detectors=[])
    assert text(loaded.resolve(board).board) == "DDD"
    assert text(loaded.resolve(".B.").board) == "BBB"


def test_a_rule_deals_shapes():
    deal = [{"first": 1, "weights": {"T": 1}}, {"bag": True}]
    loaded = rules_engine.load(
        "tetrominoes", overrides={"pieces.bag": False, "pieces.preview": 7, "deal": deal}
    )
    preview = loaded.new_game(4).preview
    assert (preview[0], sorted(preview[1:])) == ("T", sorted("IOTSZJL"))


def test_the_magic_jewel_and_a_queue_with_weights_of_its_own_still_come():
    deal = [{"weights": {"G": 1}}]
    magic = rules_engine.load("columns", overrides={"deal": deal, "move.magic_every": 2})
    assert magic.new_game(0).preview == ["GGG", "***"]
    after = [{"type": "spawn", "count": 3, "preview": 3, "weights": {"R": 1}}]
    queued = rules_engine.load("color-lines", overrides={"deal": deal, "after": after})
    assert queued.new_game(0).preview == ["R"] * 3


def test_the_first_pieces_follow_what_the_game_is_given():
    deal = [{"when": "level > 3 and score", "weights": {"R": 1}}]
    loaded = rules_engine.load("columns", overrides={"deal": deal})
    game = loaded.new_game(1, scores=[9], counters={"level": 9})
    assert game.preview == rules_engine.load_game(game.as_dict()).preview == ["RRR"] * 2


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"extends": "match3", "deal": [{"first": 9}]}, "no piece follows"),
        ({"extends": "connect-four", "deal": [{"bag": True}]}, "deal nothing"),
        ({"extends": "tetrominoes", "deal": [{"weights": {"I": 1}}]}, "pieces.bag deals"),
        ({"extends": "sweep", "move": {"hold": True}}, 'needs how = "steer"'),
        (
            {"tiles": {"X": {"weight": 0, "becomes": "?"}}, "board": {"width": 3, "height": 1}},
            "no tile",
        ),
    ],
)
def test_what_would_do_nothing_is_refused(data, message):
    with pytest.raises(RulesetError, match=message):
        rules_engine.load(data)


def test_an_inherited_rule_gives_way_to_a_bag_of_shapes():
    pieces = {"shapes": {"R": "##", "G": "#"}, "bag": True}
    heir = rules_engine.load({"extends": "puyo", "pieces": pieces, "move": {"type": "piece"}})
    game = heir.new_game(0)
    assert sorted(game.preview) == ["G", "R"]
    assert rules_engine.load_game(game.as_dict()).key() == game.key()


@pytest.mark.parametrize(
    ("name", "overrides", "message"),
    [
        ("tetrominoes", {"deal": [{"first": 2}]}, "pieces.bag deals the pieces"),
        ("blocks", {"tiles.z": {}, "deal": [{"weights": {"z": 1}}]}, "no shape"),
        ("puyo", {"deal.0.weights": {"Q": 1}}, "unknown tile 'Q'"),
        ("puyo", {"deal.0.weights": "x"}, "about one cell"),
        ("puyo", {"deal.0.when": "chain"}, "between turns"),
        ("puyo", {"deal": [{}, {"first": 1}]}, "always serves"),
        ("puyo", {"scoring.turn": "on_board"}, "about one tile"),
        ("one-two-three", {"start.0.avoid": True}, "would be lost"),
    ],
)
def test_a_misuse_is_refused(name, overrides, message):
    with pytest.raises(RulesetError, match=message):
        rules_engine.load(name, overrides=overrides)
