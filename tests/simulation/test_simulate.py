import multiprocessing
import re
import signal
import threading
import tracemalloc
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest

import rules_engine
from rules_engine import Bot, LimitError, PluginError, RulesEngineError, hookimpl
from rules_engine.simulation import play_game, run, simulate
from rules_engine.simulation.job import Job, play_parcel

import support

TICTACTOE = support.rules("tictactoe")


def findings(summary):
    return summary.as_dict() | {"seconds": 0}


@pytest.fixture
def eager_pool(monkeypatch):
    monkeypatch.setattr(run, "_WORTH_A_POOL", 0)
    monkeypatch.setattr(run, "_LONG_ENOUGH_TO_JUDGE", 0)


def test_random_tictactoe_has_its_known_odds():
    summary = simulate(TICTACTOE, 20_000 if support.COMPILED else 2000, seed=2, jobs=1)
    rates = [*summary.wins, summary.no_winner]
    for rate, exact in zip(rates, (737 / 1260, 363 / 1260, 160 / 1260), strict=True):
        low, high = rate.interval
        assert low < exact < high < low + 0.05
    assert summary.stuck == summary.no_winner == summary.endings["no legal move"]


@pytest.mark.parametrize("name", [*support.PLAYABLE, *support.LEVELS])
def test_the_summary_and_the_records_agree_with_the_games_played_again(name):
    rules, records = support.rules(name), []
    summary = simulate(rules, 6, seed=3, max_moves=20, jobs=1, on_game=records.append)
    games = [play_game(rules, record.seed, max_moves=20) for record in records]
    chains = [[result.chains for _, _, result in game.replay()] for game in games]

    for record, game, its_chains in zip(records, games, chains, strict=True):
        outcome = (tuple(game.scores), game.winner, game.reason, len(game.moves), max(its_chains))
        assert record == (game.seed, *outcome, game.counters.get("shuffles", 0))
    assert summary.games == len({game.seed for game in games}) == 6
    assert summary.moves == summary.chains.count == sum(len(game.moves) for game in games)
    assert summary.chains.total == sum(map(sum, chains))
    assert summary.longest_chain.total == sum(map(max, chains))
    for player in range(rules.players):
        assert summary.mean_score[player] == sum(game.scores[player] for game in games) / 6
        assert summary.wins[player].count == sum(game.winner == player for game in games)
    assert summary.scores[0].max_seed == max(games, key=lambda game: game.scores[0]).seed
    assert summary.scores[0].min_seed == min(games, key=lambda game: game.scores[0]).seed
    assert summary.cut_off.count == sum(not game.over for game in games)
    assert summary.no_winner.count == sum(game.over and game.winner is None for game in games)
    reasons = Counter(game.reason for game in games if game.over)
    assert {reason: rate.count for reason, rate in summary.endings.items()} == reasons
    for reason, seed in summary.ending_seeds.items():
        assert seed == next(game.seed for game in games if game.reason == reason)


def test_a_cramped_board_gets_stuck_unless_it_is_reshuffled():
    cramped = {"board.width": 4, "board.height": 4}
    plain = simulate(rules_engine.load("match3", overrides=cramped), 10, seed=1)
    assert (plain.stuck.count, plain.shuffles.count) == (10, 0)
    shuffled = simulate(rules_engine.load("candy", overrides=cramped), 10, seed=1, jobs=1)
    assert shuffled.shuffles.total > 10
    assert shuffled.stuck.count < 10


def test_a_game_that_ends_on_its_last_allowed_move_is_not_cut_off():
    assert simulate(TICTACTOE, 50, max_moves=9).cut_off.count == 0
    assert simulate(TICTACTOE, 50, max_moves=4).cut_off.count == 50


def test_each_player_has_its_own_bot():
    summary = simulate(TICTACTOE, 60, bots=["random", {"type": "beam", "width": 2}], seed=1, jobs=1)
    assert summary.bots == ["random", "beam:width=2"]
    assert summary.wins[1].count > summary.wins[0].count


def test_neighbouring_seeds_share_no_games_and_a_fresh_seed_is_reported():
    records = []
    for seed in (1, 2):
        simulate(TICTACTOE, 50, seed=seed, on_game=records.append)
    assert len({record.seed for record in records}) == 100
    fresh = simulate("tictactoe", 50)
    assert findings(simulate(TICTACTOE, 50, seed=fresh.seed)) == findings(fresh)


@pytest.mark.usefixtures("eager_pool")
def test_results_are_identical_whatever_the_workers():
    def play(**workers):
        records = []
        summary = simulate("puyo", 60, seed=5, max_moves=30, on_game=records.append, **workers)
        return findings(summary), records

    alone = play(jobs=1)
    assert play(jobs=3) == alone
    with ThreadPoolExecutor(2) as threads:
        assert play(executor=threads) == alone
        assert threads.submit(play, jobs=2).result() == alone  # from a thread, it must spawn
    assert not multiprocessing.active_children()


def test_a_small_run_starts_no_pool(monkeypatch):
    monkeypatch.setattr("rules_engine.pool.Pool", None)
    assert simulate(TICTACTOE, 3, jobs=8).games == 3


def test_slow_bots_go_to_the_pool_from_the_first_game(trouble, tmp_path):
    bot = {"type": "trouble", "pause": 0.15, "trail": str(tmp_path)}
    rules = rules_engine.load("tictactoe", plugins=[trouble])
    assert simulate(rules, 2, bots=bot, max_moves=1, jobs=2).games == 2
    assert len(list(tmp_path.iterdir())) > 1


@pytest.mark.usefixtures("eager_pool")
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_cancelled_run_is_the_start_of_the_whole_run(jobs):
    cancel, seen = threading.Event(), []

    def watch(summary):
        seen.append(summary)
        if summary.games:
            cancel.set()

    stopped = simulate(TICTACTOE, 10**12, seed=1, jobs=jobs, progress=watch, cancel=cancel)
    assert stopped.partial
    assert seen[-1] is stopped
    shorter = findings(simulate(TICTACTOE, stopped.games, seed=1, jobs=1))
    assert findings(stopped) == shorter | {"partial": True, "requested": 10**12}
    assert not multiprocessing.active_children()


def test_progress_gets_summaries_that_no_longer_change(monkeypatch):
    monkeypatch.setattr(run, "_TICK", 0)
    seen = []
    simulate(TICTACTOE, 100, jobs=1, progress=lambda s: seen.append((s, s.as_dict())))
    assert len({summary.games for summary, _ in seen}) > 2
    assert all(summary.as_dict() == then for summary, then in seen)


def test_ctrl_c_never_splits_a_batch():
    records = []

    def interrupt(record):
        records.append(record)
        if len(records) == 3:
            signal.raise_signal(signal.SIGINT)

    reports = []
    with pytest.raises(KeyboardInterrupt):
        simulate(TICTACTOE, 1000, jobs=1, on_game=interrupt, progress=reports.append)
    summary = reports[-1]
    assert summary.partial
    assert summary.games == len(records) >= 3
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_memory_does_not_grow_with_the_games(monkeypatch):
    monkeypatch.setattr(run, "_LARGEST_RECORDED_BATCH", 20)

    def peak(games):
        tracemalloc.start()
        try:
            simulate(TICTACTOE, games, max_moves=1, jobs=1, on_game=lambda record: None)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(5000) < peak(100) + 4 * 5000


@pytest.mark.usefixtures("eager_pool")
@pytest.mark.parametrize(
    ("how", "cause"), [("raise", "ZeroDivisionError: cornered"), ("exit", "SystemExit")]
)
def test_a_raising_plugin_is_reported_with_the_seed_of_its_first_failing_game(trouble, how, cause):
    rules = rules_engine.load("tictactoe", plugins=[trouble])
    bot, messages = {"type": "trouble", "how": how}, set()
    for jobs in (1, 2):
        with pytest.raises(PluginError, match=cause) as caught:
            simulate(rules, 200, bots=bot, seed=1, jobs=jobs)
        messages.add(str(caught.value))
    (message,) = messages
    seed = int(re.search(r"seed (\d+)", message)[1])
    assert play_game(rules, seed, bots="trouble").moves[0] == (0, 0)
    with pytest.raises(PluginError, match=cause):
        play_game(rules, seed, bots=bot)


def test_an_endless_chain_stays_a_limit_error():
    rules = rules_engine.load("match3", overrides={"loop.max_steps": 1})
    with pytest.raises(LimitError, match=r"in the game with seed \d+"):
        simulate(rules, 20, seed=1, jobs=1)


@pytest.mark.usefixtures("eager_pool")
def test_a_worker_that_dies_is_an_error(trouble):
    rules = rules_engine.load("tictactoe", plugins=[trouble])
    with pytest.raises(RulesEngineError, match=r"a worker failed, at or after the game with seed"):
        simulate(rules, 200, bots={"type": "trouble", "how": "die"}, seed=1, jobs=2)


@pytest.mark.usefixtures("eager_pool")
def test_a_plugin_that_cannot_travel_plays_on_one_core():
    @dataclass
    class First(Bot):
        def choose(self, game, random):
            return game.legal_moves()[0]

    class Local:
        @hookimpl
        def register_bots(self):
            return {"first": First}

    rules = rules_engine.load("tictactoe", plugins=[Local()])
    with pytest.warns(UserWarning, match="on one core"):
        assert simulate(rules, 5, bots="first", jobs=2).wins[0].count == 5
    with ThreadPoolExecutor(1) as threads, pytest.raises(PluginError, match="cannot be sent"):
        simulate(rules, 5, bots="first", executor=threads)


def test_a_worker_with_another_version_refuses():
    with pytest.raises(RulesEngineError, match=r"of the engine, not 0\.1"):
        play_parcel("0.1", Job(TICTACTOE, (), 9).parcel(), range(1))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": 0}, "games is a whole number"),
        ({"games": 1.5}, "games is a whole number"),
        ({"games": 10**30}, "games is a whole number"),
        ({"jobs": 0}, "jobs is a whole number"),
        ({"max_moves": -1}, "max_moves is a whole number"),
        ({"seed": "x"}, "a seed is a whole number"),
        ({"bots": "gredy"}, "did you mean 'greedy'"),
        ({"bots": {"type": "beam", "widht": 1}}, "width"),
        ({"bots": Bot()}, "a bot is a name"),
        ({"bots": ["random"] * 3}, "3 bots for a game of 2"),
        ({"rules": "match-n"}, r"has no \[move\]"),
    ],
)
def test_bad_input_is_refused_before_any_game(arguments, message):
    with pytest.raises(RulesEngineError, match=message):
        simulate(**{"rules": TICTACTOE, "games": 5, **arguments}, on_game=pytest.fail)
