import itertools

import pytest

import rules_engine
from rules_engine import RulesEngineError
from rules_engine.solver import exhaustive, solve

from support import COMPILED, LEVELS, outside_data, rules, tiny

PUZZLE = "https://ips.karou.jp/simu/pn.html?2p3j9_g1c1__200"
HOPELESS = "https://ips.karou.jp/simu/pn.html?2p3j9_g1c1__u09"
ENDLESS = "https://ips.karou.jp/simu/pn.html?2p3j9___u0j"


@pytest.fixture
def counted_time(monkeypatch):
    """A second is 2,000 pieces of work, so that no outcome depends on the machine's speed."""
    ticks = itertools.count()
    monkeypatch.setattr("rules_engine.solver.record.monotonic", lambda: next(ticks) / 2000)
    monkeypatch.setattr("rules_engine.solver.crew.cores", lambda: 1)


def played(game, moves):
    game = game.copy()
    for move in moves:
        game.play(move)
    return game


def ends(game, max_moves=99, earlier=()):
    """Every line that repeats no position, played with no table and no cleverness."""
    if game.over or len(earlier) == max_moves:
        yield game
        return
    earlier = (*earlier, game.key())
    for move in game.legal_moves():
        after = played(game, [move])
        if after.key() not in earlier:
            yield from ends(after, max_moves, earlier)


def small_samegame(seed):
    shape = {"board.width": 4, "board.height": 3, "tiles": "012"}
    return rules_engine.load("samegame", overrides=shape).new_game(seed)


def sliding(rows, goal="chain > 0"):
    """Free swaps, so that play can go round in circles."""
    endings = [{"when": goal, "outcome": "win"}] if goal else []
    loaded, board = tiny(rows, move={"type": "swap", "free": True}, endings=endings)
    return loaded.new_game(0, board)


def test_published_puzzles_of_up_to_four_pairs():
    puzzles = [case for case in outside_data("puyo_puzzles.json") if len(case["pieces"]) <= 4]
    if not COMPILED:
        puzzles = [case for case in puzzles if len(case["pieces"]) <= 3][::12]
    assert puzzles
    for case in puzzles:
        game = rules("puyo").new_game(0, case["link"])
        (solution,) = solve(game).solutions
        assert played(game, solution).winner == 0, case["link"]


def test_all_solutions_include_the_published_one():
    puzzles = [case for case in outside_data("puyo_puzzles.json") if len(case["pieces"]) == 2]
    for case in puzzles if COMPILED else puzzles[::6]:
        game = rules("puyo").new_game(0, case["link"])
        solutions = solve(game, all=True).solutions
        assert list(map(tuple, case["solution"])) in solutions
        assert sorted(solutions) == sorted(end.moves for end in ends(game) if end.winner == 0)


@pytest.mark.parametrize("max_moves", [3, 99])
def test_it_agrees_with_brute_force(max_moves):
    statuses = set()
    for seed in range(25):
        game = small_samegame(seed)
        finished = list(ends(game, max_moves))
        wins = sorted((len(end.moves), end.moves) for end in finished if end.winner == 0)
        every = solve(game, all=True, max_moves=max_moves)
        assert (every.solutions, every.complete) == ([moves for _, moves in wins], True)
        first = solve(game, max_moves=max_moves)
        assert [len(moves) for moves in first.solutions] == [length for length, _ in wins[:1]]
        statuses.add(first.status)
        best = solve(game, best=True, max_moves=max_moves)
        assert (best.status, best.complete) == ("best score", True)
        assert best.score == max(end.scores[0] for end in finished)
        assert played(game, best.solutions[0]).scores == [best.score]
    assert statuses == {"solved", "no solution"}


@pytest.mark.parametrize("max_moves", [3, 5, 99])
def test_all_solutions_where_play_can_go_round(max_moves):
    game = sliding("ABABA")
    wins = sorted(end.moves for end in ends(game, max_moves) if end.winner == 0)
    answer = solve(game, all=True, max_moves=max_moves)
    assert wins
    assert (sorted(answer.solutions), answer.complete) == (wins, True)


def test_going_round_does_not_stop_a_proof():
    assert solve(sliding("AABBC")).status == "no solution"
    answer = solve(sliding("ABABAC", goal=None))
    assert (answer.status, answer.score, answer.complete) == ("best score", 3, True)


def test_a_full_table_loses_no_solution(monkeypatch):
    monkeypatch.setattr(exhaustive, "TABLE_BYTES", 0)
    game = rules("puyo").new_game(0, PUZZLE)
    assert solve(game).status == "solved"
    assert solve(rules("puyo").new_game(0, HOPELESS)).status == "no solution"
    wide = sliding("ABCABCAB/CABCABCA", goal="points > 5")  # more positions than the least table
    assert len(solve(wide, max_moves=4).solutions[0]) == 3
    assert not solve(wide, all=True, max_moves=4).complete


def test_too_many_solutions_are_not_called_all(monkeypatch):
    monkeypatch.setattr(exhaustive, "MAX_SOLUTIONS", 3)
    answer = solve(sliding("ABABA"), all=True)
    assert (answer.status, len(answer.solutions), answer.complete) == ("solved", 3, False)


@pytest.mark.parametrize("every", [False, True])
@pytest.mark.parametrize("seconds", [1e-9, 0.1])
def test_giving_up_is_not_called_no_solution(every, seconds):
    answer = solve(rules("puyo").new_game(0, ENDLESS), all=every, seconds=seconds)
    assert (answer.status, answer.solutions, answer.complete) == ("gave up", [], False)


def test_it_starts_from_the_game_as_it_stands_and_leaves_it_alone():
    game = rules("puyo").new_game(0, PUZZLE)
    (solution,) = solve(game).solutions
    game.play(solution[0])
    before = game.as_dict()
    assert solve(game).solutions == [solution[1:]]
    assert (game.as_dict(), game.events) == (before, True)
    game.play(solution[1])
    assert solve(game).solutions == [[]]


def test_a_lost_game_has_no_solution():
    assert solve(rules("samegame").new_game(0, "01.............")).status == "no solution"


def test_with_no_goal_it_proves_the_best_score():
    game = rules("puyo").new_game(0, "RRGG..", ["RG", "RG"])
    answer = solve(game)
    assert (answer.status, answer.complete) == ("best score", True)
    assert answer.score == max(end.scores[0] for end in ends(game))


def test_with_two_players_it_finds_the_first_players_quickest_win():
    assert solve(rules("tictactoe").new_game(0, "XX./OO./...")).solutions == [[(2, 0)]]


@pytest.mark.parametrize("name", ["samegame", "pad", "puyo", "match3"])
def test_a_big_game_gets_a_line_that_scores_what_it_says(name, counted_time):
    game = rules(name).new_game(1)
    max_moves = 200 if name == "samegame" else 12
    answer = solve(game, seconds=1, max_moves=max_moves)
    end, idle = played(game, answer.solutions[0]), game.copy()
    idle.autoplay((), max_moves)
    assert not answer.complete
    assert end.over or len(end.moves) == max_moves
    assert answer.score == end.scores[0] > idle.scores[0]


@pytest.mark.skipif(not COMPILED, reason="too slow interpreted")
def test_a_level_too_big_to_search_is_still_won(counted_time):
    game = rules_engine.load(LEVELS[0]).new_game(1)
    assert played(game, solve(game, seconds=5).solutions[0]).winner == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seconds": 0}, "time limit"),
        ({"seconds": float("nan")}, "time limit"),
        ({"seconds": "5"}, "time limit"),
        ({"max_moves": 0}, "move limit"),
        ({"all": True}, "no goal"),
        ({"all": True, "best": True}, "best score"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(RulesEngineError, match=cause):
        solve(rules("puyo").new_game(0), **options)


def test_a_ruleset_is_not_a_game():
    with pytest.raises(RulesEngineError, match="new_game"):
        solve(rules("puyo"))
