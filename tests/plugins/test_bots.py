import pickle

import pytest

import rules_engine
from rules_engine import Bot, RulesetError
from rules_engine.interaction.advice import hinted_turn, sure_move

from support import COMPILED, PLAYABLE, offering, rules

QUICK = {
    "random": {},
    "greedy": {},
    "beam": {"width": 1, "depth": 2},
    "mcts": {"iterations": 8, "horizon": 3},
}
THINKERS = ["greedy", "beam", "mcts"]


def connect_four(columns):
    game = rules("connect-four").new_game(0)
    for column in columns:
        game.play((int(column),))
    return game


def total_score(name, bot, games, moves):
    total = 0
    for seed in range(games):
        game = rules(name).new_game(seed)
        game.autoplay([bot], moves)
        total += game.scores[0]
    return total


def test_random_is_the_base_bot_which_the_core_plays_fastest():
    assert type(rules("puyo").bot("random")) is Bot


@pytest.mark.parametrize("bot", QUICK)
@pytest.mark.parametrize("name", PLAYABLE if COMPILED else ["tictactoe", "pad", "puyo"])
def test_a_seed_fixes_every_move_in_any_game(name, bot):
    player = rules(name).bot(bot, **QUICK[bot])
    first, second = rules(name).new_game(3), rules(name).new_game(3)
    first.autoplay([player], 2)
    second.autoplay([pickle.loads(pickle.dumps(player))], 2)
    assert len(first.moves) == 2
    assert first.moves == second.moves


@pytest.mark.parametrize("bot", QUICK)
def test_ties_are_broken_at_random(bot):
    game = connect_four("")
    player = game.rules.bot(bot, **QUICK[bot])
    assert len({game.suggest(player, seed) for seed in range(12)}) > 3


@pytest.mark.parametrize("bot", THINKERS)
@pytest.mark.parametrize(("columns", "win"), [("050505", 0), ("1505056", 5)])
def test_either_player_takes_a_win(bot, columns, win):
    assert connect_four(columns).suggest(bot) == (win,)


@pytest.mark.parametrize("bot", ["beam", "mcts"])
@pytest.mark.parametrize(("columns", "block"), [("150565", 5), ("05060", 0)])
def test_either_player_blocks_a_threat(bot, columns, block):
    assert connect_four(columns).suggest(bot) == (block,)


@pytest.mark.parametrize("bot", THINKERS)
def test_points_are_not_worth_losing_for(bot):
    endings = [{"when": "points > 4 and count() > 0", "outcome": "lose"}]
    endings += [{"when": "count() == 0", "outcome": "win"}]
    risky = rules_engine.load({"extends": "samegame", "endings": endings})
    assert risky.new_game(0, "0000011........").suggest(bot) == (5, 14)


def test_greedy_takes_the_most_points_and_beam_waits_for_more():
    game = rules("samegame").new_game(0, "0001100002.....")
    assert game.suggest("greedy") == (5, 14)
    assert game.suggest("beam") == game.suggest("mcts") == (3, 14)


@pytest.mark.parametrize("bot", THINKERS)
def test_bots_finish_dragged_turns_and_outscore_random(bot):
    pad = rules("pad")
    options = {"iterations": 40, "horizon": 4} if bot == "mcts" else {}
    games = 8 if COMPILED else 2
    scored = total_score("pad", pad.bot(bot, **options), games, 40)
    assert scored > total_score("pad", Bot(), games, 40)


@pytest.mark.parametrize("bot", THINKERS)
def test_bots_cannot_see_the_refills(bot):
    match3 = rules("match3")
    board, player = match3.new_game(1).board, match3.bot(bot, **QUICK[bot])
    assert len({match3.new_game(seed, board).suggest(player, seed=0) for seed in range(5)}) == 1


@pytest.mark.skipif(not COMPILED, reason="too slow interpreted")
@pytest.mark.parametrize(("bot", "least"), [("mcts", 95), ("beam", 90)])
def test_searching_beats_random_at_connect_four(bot, least):
    four, wins = rules("connect-four"), 0
    for seed in range(100):
        game, seat = four.new_game(seed), seed % 2
        game.autoplay([Bot(), four.bot(bot)] if seat else [four.bot(bot), Bot()])
        wins += game.winner == seat
    assert wins >= least


@pytest.mark.parametrize(
    ("bot", "options", "cause"),
    [("mtcs", {}, "mcts"), ("beam", {"width": 0}, "width"), ("mcts", {"seconds": 1}, "seconds")],
)
def test_a_bad_bot_is_refused(bot, options, cause):
    with pytest.raises(RulesetError, match=cause):
        rules("puyo").bot(bot, **options)


@pytest.mark.parametrize("bot", ["greedy", "beam"])
def test_a_last_turn_of_many_moves_is_finished_though_it_ends_the_game(bot):
    game = rules_engine.load("dots", overrides={"counters.moves_left.start": 1}).new_game(1)
    game.autoplay(bot, 60)
    assert game.over


@pytest.mark.parametrize("seed", range(20 if COMPILED else 1))
def test_mcts_blocks_a_loss_and_takes_a_win_on_a_large_board(seed):
    game = rules("gomoku").new_game(0)
    for move in [(5, 7), (4, 7), (6, 7), (0, 0), (7, 7), (14, 0), (8, 7)]:
        game.play(move)
    bot = game.rules.bot("mcts", iterations=400 if COMPILED else 5)
    assert game.suggest(bot, seed) == (9, 7)
    game.play((0, 14))
    assert game.suggest(bot, seed) == (9, 7)


def test_making_a_bot_cannot_change_its_ruleset():
    class Counting(Bot):
        def bind(self, setup):
            setup.counter("seen")
            return self

    loaded = rules_engine.load("candy", plugins=[offering("bots", counting=Counting)])
    game = loaded.new_game(0)
    with pytest.raises(RulesetError, match="cannot add the counter 'seen'"):
        loaded.bot("counting")
    assert "seen" not in game.counters | loaded.new_game(0).counters


@pytest.mark.skipif(not COMPILED, reason="too slow interpreted")
@pytest.mark.parametrize("bot", ["greedy", "beam"])
@pytest.mark.parametrize("shortest", [2, 4, 5])
def test_a_bot_finishes_long_paths(bot, shortest):
    overrides = {"move.min": shortest, "counters.moves_left.start": 4}
    game = rules_engine.load("dots", overrides=overrides).new_game(0)
    game.autoplay(bot, max_moves=80)
    assert game.over


@pytest.mark.skipif(not COMPILED, reason="too slow interpreted")
def test_the_bundled_values_play_their_games():
    stacking, curing = rules("tetrominoes").new_game(0), rules("pills").new_game(0)
    stacking.autoplay("greedy", 400)
    curing.autoplay("greedy")
    assert not stacking.over and stacking.scores[0] > 80 and curing.winner == 0
    game = rules("gomoku").new_game(0)
    for move in [(6, 7), (1, 1), (7, 7), (13, 1), (8, 7)]:
        game.play(move)
    assert {game.suggest("mcts", seed) for seed in range(4)} <= {(5, 7), (9, 7)}


def test_of_equal_moves_it_takes_one_that_brings_tiles_together():
    game = rules("puyo").new_game(0, "R....G", ["RR"])
    assert {game.suggest("greedy", seed)[0] for seed in range(8)} <= {0, 1, 2}


@pytest.mark.parametrize(
    "changes",
    [
        {"counters.empty": 0},
        {"counters.progress": 3},
        {"level": {"moves": 9, "goals": [{"score": 1}]}},
    ],
)
def test_a_bundled_value_never_stands_in_an_heirs_way(changes):
    heir = rules_engine.load({"extends": "blocks"}, overrides=changes)
    assert rules_engine.load(heir.as_dict()).new_game(0).suggest("greedy")
    if "level" in changes:
        game = heir.new_game(0)
        game.autoplay("greedy", 1)
        assert game.value(0) > 10**8


def test_a_hint_solves_a_small_puzzle_and_foretells_no_chance():
    game = rules("push-match").new_game(0, "..AB.B.A..")
    for _ in range(6):
        game.play(sure_move(game))
        if game.over:
            break
    assert game.winner == 0
    level = {"level": {"moves": 9, "goals": [{"score": 1}]}}
    assert sure_move(rules_engine.load("match3", overrides=level).new_game(0)) is None
    game = rules("match3").new_game(0)
    level["examples"] = [{"moves": [list(game.legal_moves()[0])], "winner": 0}]
    exemplary = rules_engine.load("match3", overrides=level)
    assert {sure_move(exemplary.new_game(seed)) for seed in range(5)} == {None}


def test_a_hint_draws_the_longest_path():
    small = {"board.width": 4, "board.height": 2}
    game = rules_engine.load("dots", overrides=small).new_game(0, "RRGB/YGGG")
    assert sum(game.play(move).score for move in hinted_turn(game)) == 3
