"""`[level]`: goals, budgets and stars, and the bots that play for them."""

from pathlib import Path

import pytest

import rules_engine
from rules_engine import RulesEngineError, RulesetError
from rules_engine.loading.goal_checks import impossible_goals
from rules_engine.simulation import play_game, simulate
from rules_engine.solver import solve

from support import COMPILED, EXAMPLES, LEVELS, PLAYABLE, ROOT, rules, run

STILL = {"refill": {"type": "none"}, "after": []}
CORNERS = EXAMPLES / "pack" / "12-far-corners.toml"


def level(*goals, base="candy", moves=5, stars=(), **more):
    table = {"moves": moves, "goals": goals, "stars": stars}
    return rules_engine.load({"extends": base, "level": table, **more})


@pytest.mark.parametrize("path", LEVELS, ids=lambda path: Path(path).stem)
def test_it_plays_as_the_level_written_by_hand(path):
    old = rules(ROOT / "tests" / "fixtures" / "rulesets" / Path(path).name)
    for seed in range(20 if COMPILED else 1):
        games = [each.new_game(seed) for each in (rules(path), old)]
        for game in games:
            game.autoplay()
        ours, theirs = ((g.moves, g.board, g.scores, g.winner) for g in games)
        assert ours == theirs


@pytest.mark.parametrize("name", [name for name in PLAYABLE if rules(name).players == 1])
def test_any_game_of_one_takes_a_budget(name):
    game = level({"score": 10**9}, base=name, moves=2).new_game(1)
    turns = 0
    while not game.over:
        game.autoplay(max_moves=1)
        turns += not game.mid_turn
    assert (turns, game.reason, game.outcome.kind) == (2, "out of moves", "loss")


def test_goals_are_judged_before_the_budget_and_all_must_be_met():
    goals = {"collect": "R", "count": 3}, {"score": 60}
    game = level(*goals, moves=1, stars=[60, 61], **STILL).new_game(0, "RRGRBBYB")
    assert game.rules.goals == ("collect 3 red", "score 60")
    assert game.counters == {"moves_left": 1, "goal_0": 3, "goal_1": 60, "stars": 0}
    blue = game.copy()
    blue.play((6, 7, 7, 7))
    assert (blue.winner, blue.counters["goal_0"], blue.counters["goal_1"]) == (None, 3, 0)
    game.play((2, 7, 3, 7))
    assert (game.winner, game.reason, game.counters["stars"]) == (0, "goals met", 1)


def test_freeing_a_lock_collects_nothing_but_a_special_counts():
    kinds = {"locked": {"suffix": "#", "fixed": True, "becomes": "plain"}}
    loaded = level({"collect": "R", "count": 9}, kinds=kinds, **STILL)
    assert loaded.resolve("R R# R G . . . .").counters["goal_0"] == 7
    assert loaded.resolve("R R+ R G . . . .").counters["goal_0"] == 6


def test_totals_come_from_the_board_and_a_layer_wears_once():
    layers = {"jelly": ["........"] * 7 + ["22.....1"]}
    for effects in ({}, {"effects": [{"type": "clear"}, {"type": "wear", "layer": "jelly"}]}):
        loaded = level({"clear": "jelly"}, {"clear": "G"}, layers=layers, **STILL, **effects)
        game = loaded.new_game(0, "RRGRGGBG")
        assert (game.counters["goal_0"], game.counters["goal_1"]) == (5, 4)
        assert loaded.resolve("RRR.....").counters["goal_0"] == 3


def test_ingredients_leave_at_the_edge_that_tiles_fall_to():
    tiles = {"c": {"matches": False, "becomes": "c"}}
    loaded = level({"bring": "c"}, tiles=tiles, **STILL)
    result = loaded.resolve("c..c..../RRRG....")
    assert (result.counters["goal_0"], result.chains, result.board[3, 6]) == (1, 1, "c")


def test_it_survives_a_save_a_snapshot_and_five_more_moves():
    game = level({"score": 10**6}, moves=2).new_game(3)
    game.autoplay()
    game.apply(counters={"moves_left": 5})
    for twin in (rules_engine.load_game(game.as_dict()), game.rules.resume(game.snapshot())):
        assert (twin.counters, twin.over, twin.value(0)) == (game.counters, False, game.value(0))


@pytest.mark.parametrize(
    ("goal", "more", "cause"),
    [
        ({}, {}, "goals.0: a goal has one of"),
        ({"collect": "R", "score": 5}, {}, "a goal has one of"),
        ({"collect": "R"}, {}, "say how many"),
        ({"collect": "R", "count": 0}, {}, "goals.0.count"),
        ({"collect": "Q", "count": 1}, {}, "goals.0.collect: unknown tile 'Q'"),
        ({"clear": "jely"}, {"layers": {"jelly": ""}}, "unknown tile 'jely'.*or a layer: jelly"),
        ({"score": 5, "count": 2}, {}, "goes with collect or bring"),
        ({"bring": "R"}, {}, "a blast would destroy it"),
        ({"bring": "R", "to": "exit"}, {}, "unknown layer 'exit'"),
        ({"score": 5}, {"stars": [2, 2]}, "more points than the last"),
        ({"score": 5}, {"moves": 0}, "level.moves"),
        ({"score": 5}, {"base": "duel"}, "one player"),
        ({"score": 5}, {"counters": {"goal_0": 1}}, "keeps a counter of this name"),
    ],
)
def test_a_bad_level_is_refused(goal, more, cause):
    with pytest.raises(RulesetError, match=cause):
        level(goal, **more)


CHERRY = '[tiles]\nc = { matches = false, becomes = "c" }\n'
BOARD = '[board]\nwidth = 5\nheight = 3\nlayout = "%s"\n'


@pytest.mark.parametrize(
    ("goal", "rest", "line", "cause"),
    [
        ('collect = "P", count = 1', "[tiles]\nP = { weight = 0 }", 5, "none is ever dealt"),
        (
            'collect = "P", count = 60',
            "[refill.weights]\nR=1\nG=1\nB=1\nY=1\nP=0",
            5,
            "no more are",
        ),
        ('clear = "ice"', '[layers]\nice = ""', 5, "nothing to clear"),
        ('collect = "c", count = 1', CHERRY + BOARD % "c..../...../.....", 5, "no exit"),
        (
            'bring = "c", to = "x"',
            CHERRY + BOARD % "c..../...../....." + '[layers]\nx=""',
            5,
            "no exit",
        ),
        (
            'clear = "ice"',
            "[tiles]\n_ = { hole = true }\n"
            + BOARD % "...../...../.._.."
            + '[layers]\nice = """\n.....\n.....\n..1..\n"""',
            17,
            "(2, 2) lies under a hole",
        ),
    ],
)
def test_check_reports_a_goal_that_can_never_be_met(tmp_path, goal, rest, line, cause):
    text = (
        f'extends = "candy"\n[level]\nmoves = 9\ngoals = [{{ score = 1 }},\n{{ {goal} }}\n]\n{rest}'
    )
    (tmp_path / "a.toml").write_text(text)
    done = run("check", "a.toml", cwd=tmp_path)
    assert (
        done.returncode == 2 and done.stderr.startswith(f"a.toml:{line}: ") and cause in done.stderr
    )


def test_check_passes_the_pack_and_rare_specials(tmp_path):
    (tmp_path / "a.toml").write_text(
        'extends = "candy"\nlevel = { moves = 9, goals = [{ collect = "@", count = 5 }] }'
    )
    done = run("check", tmp_path, EXAMPLES / "pack")
    assert (done.returncode, done.stdout.count(": ok")) == (0, 13)


@pytest.mark.parametrize("bot", ["greedy", "beam", "mcts"])
def test_bots_prefer_the_goal_to_points(bot):
    goal, board = {"collect": "R", "count": 6}, "......G./RRYRGGBG"
    game = level(goal, moves=1, **STILL).new_game(0, board)
    after = game.copy()
    after.play(game.suggest(bot))
    assert after.counters["goal_0"] == 3
    points = level(goal, moves=1, search={"value": "score"}, **STILL).new_game(0, board)
    assert points.play(points.suggest(bot)).score > after.scores[0]


def test_a_special_is_worth_more_than_points_and_less_than_the_goal():
    def value(board):
        game = level({"collect": "B", "count": 40}, **STILL).new_game(0, board)
        game.apply()
        return game.value(0), game.scores[0]

    special, points, goal = map(value, ["RRRR....", "RRR.GGG./YYY.OOO.", "BBB....."])
    assert goal[0] > special[0] > points[0] and points[1] > special[1] > goal[1]


def test_a_stuck_board_of_paths_is_shuffled():
    game = rules("dots").new_game(0, "RRGBYP/GBYPRG/YPRGBY/RGBYPR/BYPRGB/PRGBYP")
    ends = [game.copy(seed) for seed in range(12)]
    for end in ends:
        for move in [(0, 0), (1, 0), (1, 0)]:
            end.play(move)
    assert not any(end.over for end in ends) and any(end.counters["shuffles"] for end in ends)


def test_value_is_the_lead_or_the_rulesets_own_formula():
    game = rules("ox-evolution").new_game(0, scores=[10, 4])
    assert (game.value(0), game.value(1)) == (6, -6)
    assert rules("duel").new_game(0, scores=[10, 4]).value(1) == 5 * -6
    own = rules_engine.load("duel", overrides={"search.value": "2 * score + player"})
    assert [own.new_game(0, scores=[10, 4]).value(player) for player in (0, 1)] == [20, 9]
    with pytest.raises(RulesEngineError, match="no player 2"):
        game.value(2)


@pytest.mark.skipif(not COMPILED, reason="too slow interpreted")
def test_skill_lies_between_random_and_the_bot():
    loaded = rules_engine.load(CORNERS, overrides={"level.moves": 25})
    bots = [{"type": "greedy", "skill": skill} for skill in (0, 0.6, 1)]
    rates = [simulate(loaded, 200, bots=bot, seed=1).wins[0] for bot in bots]
    assert rates[0].interval[1] < rates[1].rate < rates[2].interval[0]
    assert rates[2] == simulate(loaded, 200, bots="greedy", seed=1).wins[0]
    with pytest.raises(RulesetError, match="skill"):
        loaded.bot("mcts", skill=60)


def test_the_solver_wins_a_level():
    game = level({"collect": "R", "count": 6}, moves=3).new_game(1)
    for move in solve(game).solutions[0]:
        game.play(move)
    assert game.reason == "goals met"


def test_only_the_goals_win():
    board = {"width": 3, "height": 1, "layout": "000"}
    game = level({"score": 10**6}, base="samegame", board=board).new_game(0)
    game.play((0, 0))
    assert (game.reason, game.winner) == ("cleared", None)


def test_an_ingredient_leaves_by_the_foot_of_a_short_column():
    tiles = {"c": {"matches": False, "becomes": "c"}, "_": {"hole": True}}
    board = {"width": 3, "height": 3, "layout": "c../R../_.."}
    game = level({"bring": "c"}, base="puyo-simple", tiles=tiles, board=board).new_game(0)
    game.apply(hit=[(0, 1)])
    assert game.winner == 0


def test_merged_tiles_cannot_be_collected():
    (problem,) = impossible_goals(level({"collect": "8", "count": 2}, base="2048", moves=100))
    assert "merges is not collected" in problem.message


def test_a_layer_wears_though_a_kind_has_its_name():
    more = {"kinds": {"ice": {"suffix": "*"}}, "layers": {"ice": "......../" * 7 + "111....."}}
    more["overrides"] = {"effects.+": {"type": "blast", "tiles": "ice", "area": "row"}}
    game = level({"clear": "ice"}, **more, **STILL).new_game(0, "RRR.....")
    game.apply()
    assert game.counters["goal_0"] == 0


def test_a_stuck_level_is_lost():
    game = level({"score": 10**6}, **STILL).new_game(0, "RRGR....")
    game.play((2, 7, 3, 7))
    assert (game.reason, game.outcome.kind) == ("no legal move", "loss")


def test_given_points_count_towards_goals_and_stars():
    loaded = level({"score": 5000}, stars=[1000, 5500, 9000])
    begun, won = (loaded.new_game(0, scores=[points]) for points in (2000, 6000))
    assert (begun.counters["goal_0"], begun.counters["stars"], begun.over) == (3000, 1, False)
    assert (won.counters["stars"], won.winner) == (2, 0)


def puzzle(**level):
    given = {"moves": 2, "pieces": ["RR", "RR"], "goals": [{"when": "chain >= 1"}]} | level
    return rules_engine.load({"extends": "puyo", "level": given})


def test_a_level_has_its_own_queue_and_a_goal_that_is_a_formula():
    game = puzzle().new_game(1)
    game.play((0, 0))
    assert (game.counters["goal_0"], game.over) == (1, False)
    game.play((1, 0))
    assert (game.winner, game.reason, game.given) == (0, "goals met", [])
    assert rules_engine.load_game(game.as_dict()).winner == 0
    assert puzzle().new_game(1, pieces=["GG"]).given == ["pieces"]
    with pytest.raises(RulesetError, match=r"level\.pieces\.1"):
        puzzle(pieces=["RR", "RZ"])
    with pytest.raises(RulesetError, match=r"level\.goals\.0\.when.*'chain'"):
        puzzle(goals=[{"when": "chian > 1"}])


def test_a_fixed_seed_gives_every_try_and_every_simulated_game_one_deal():
    level = {"moves": 1, "seed": 7, "goals": [{"score": 10**6}]}
    fixed = rules_engine.load({"extends": "match3", "level": level})
    assert fixed.new_game().key() == fixed.new_game(7).key()
    assert fixed.new_game(8).given == ["seed"]
    games = [play_game(fixed, seed) for seed in range(8)]
    assert {game.seed for game in games} == {7} and len({game.moves[0] for game in games}) > 1
    summary = simulate(fixed, 20, seed=1, jobs=1)
    best = summary.scores[0]
    assert play_game(fixed, best.max_seed).scores == [best.max]
