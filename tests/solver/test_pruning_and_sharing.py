"""Neither cutting hopeless lines nor using more cores changes what is found."""

import random
from concurrent.futures import Future

import pytest

import rules_engine
from rules_engine import RulesEngineError, RulesetError
from rules_engine.solver import crew, exhaustive, forced, solve, solving
from rules_engine.toolkit import Explorer, vary

from support import COMPILED, offering, outside_data, rules, tiny

PON2 = "https://24ik.github.io/pon2/?field=0_{}&steps={}&goal={}"
LINK = "https://ips.karou.jp/simu/pn.html?2p3j9_g1c1__200"


def unpruned(game):
    loaded = vary(game.rules, {"search.hopeless": 0, "search.least_chain": 0})
    return loaded.new_game(0, game.board, game.as_dict()["pieces"])


def compare(link):
    """The solutions, and whether some first move was cut."""
    game = rules("puyo").new_game(0, link)
    solutions = solve(game, all=True).solutions
    assert solutions == solve(unpruned(game), all=True).solutions, link
    explorer = Explorer(game)
    if not game.over:
        explorer.play(game.legal_moves()[0])
    return solutions, explorer.is_hopeless()


def test_pruning_loses_no_solution_of_a_published_puzzle():
    most = 3 if COMPILED else 2
    cases = [case for case in outside_data("puyo_puzzles.json") if len(case["pieces"]) <= most]
    assert all(compare(case["link"])[0] for case in cases[:: 1 if COMPILED else 8])


@pytest.mark.parametrize("kind", [*range(7), None])
def test_pruning_loses_no_solution_of_any_kind_of_goal(kind):
    rng, solved, cut = random.Random(kind or 9), 0, 0
    for _ in range(40 if COMPILED else 4):
        n = rng.randint(3, 9) if kind in (2, 4, 6) else rng.randint(0, 3)
        goal = "" if kind is None else f"{kind}_{rng.choice('0001234')}_{n}_{rng.choice('01')}"
        goal += "_" + rng.choice(["", "", *"034"] if goal else "01234")
        field = "".join(rng.choices("rrggbo", k=rng.choice([6, 6, 12])))
        steps = "".join(rng.choices("rrggb", k=rng.choice([4, 4, 4, 6]) if COMPILED else 4))
        solutions, was_cut = compare(PON2.format(field, steps, goal))
        solved, cut = solved + bool(solutions), cut + was_cut
    assert not COMPILED or min(solved, cut) >= 2


def test_a_links_advice_holds_only_for_the_rules_that_it_was_made_for():
    assert "stranded" in rules("puyo").new_game(0, LINK).rules.as_dict()["search"]["hopeless"]
    threes = rules_engine.load("puyo", overrides={"detectors.0.min": 3, "search.hopeless": 1})
    game = threes.new_game(0, PON2.format("rr....", "rg", "_3"))
    assert "search" not in game.rules.as_dict()
    assert solve(game).status == "solved"


def test_a_rulesets_own_formula_cuts_lines_to_a_win_but_not_to_points():
    def game(hopeless):
        more = {"move": {"type": "swap", "free": True}, "search": {"hopeless": hopeless}}
        loaded, board = tiny("ABBAA", endings=[{"when": "chain", "outcome": "win"}], **more)
        return loaded.new_game(0, board)

    assert solve(game(0)).status == "solved"
    assert solve(game('count("A") == 3')).status == "no solution"
    assert solve(game(1), best=True).score == 3
    with pytest.raises(RulesetError, match="search.hopeless"):
        game("nonsense")


def test_coming_counts_the_pieces_left():
    def status(reds, pieces):
        win = {"endings.+": {"when": "matches", "outcome": "win"}}
        hopeless = {"search.hopeless": f'count("R") + coming("R") != {reds}'}
        game = rules_engine.load("puyo", overrides=win | hopeless).new_game(0, pieces=pieces)
        return solve(game, max_moves=3).status

    assert [status(reds, ["RG", "RR", "BR"]) == "solved" for reds in (3, 4, 5)] == [0, 1, 0]


@pytest.fixture
def helped(monkeypatch):
    """Every search counts as long. It lists the tasks that helpers were given."""
    for module in (exhaustive, forced, solving):
        monkeypatch.setattr(module, "WORTH_SHARING", -1)
    tasks, start = [], crew.Crew.start
    monkeypatch.setattr(crew.Crew, "start", lambda *args: tasks.append(start(*args)) or tasks[-1])
    return tasks


def test_three_processes_find_what_one_does(helped):
    game = rules("puyo").new_game(0, PON2.format("rrg...", "rgrg" + "rg" * COMPILED, "6_3_4_1_"))
    alone = solve(game, all=True, jobs=1)
    assert alone.solutions and not helped
    shared = solve(game, all=True, jobs=3)
    assert (shared.solutions, shared.complete) == (alone.solutions, True)
    assert any(task.result().finished for task in helped)
    assert solve(game, best=True, jobs=3).score == solve(game, best=True, jobs=1).score > 0


def test_helpers_alone_can_prove_a_result(helped, monkeypatch):
    """The main process only waits."""
    prove = forced._prove

    def start(self, task, *args):
        helped.append(Future())
        with monkeypatch.context() as patch:
            patch.setattr(forced, "_prove", prove)
            helped[-1].set_result(task(self._game.copy(), *args))
        return helped[-1]

    monkeypatch.setattr(crew.Crew, "start", start)
    monkeypatch.setattr(forced, "_prove", lambda game, most, clock: clock.tick() and None)
    for rows, status in (("XO./.../...", "win"), ("XO./.X./...", "loss"), ("X../.O./..X", "draw")):
        game = rules("tictactoe").new_game(0, rows, player="auto")
        assert solve(game, forced=True, jobs=2).status == status


def test_a_forced_search_and_a_beam_search_start_helpers(helped):
    game = rules("tictactoe").new_game(0, "XO./.X./...", player=1)
    assert solve(game, forced=True, jobs=2).status == "loss"
    assert len(helped) == 6
    answer = solve(rules("match3").new_game(0), seconds=1, max_moves=9, jobs=2)
    assert len(helped) > 6 and answer.status in ("best score", "gave up")


def test_a_plugin_that_cannot_be_sent_is_searched_here(helped):
    class Local(rules_engine.Ending):
        def judge(self, turn):
            if turn.chain:
                turn.end(0, "cleared")

    plugins, overrides = [offering("endings", local=Local)], {"endings": [{"type": "local"}]}
    game = rules_engine.load("puyo", plugins, overrides).new_game(0, None, ["RR", "RR"])
    assert solve(game, jobs=2).status == "solved" and not helped
    with pytest.raises(RulesEngineError, match="jobs"):
        solve(game, jobs=0)
