"""The seed and the inputs decide a live game, in any frame and through anything that stores it."""

import json
import pickle
import random
import tracemalloc

import pytest
from live_play import LIVE, let_bots_move, mashing, run

import rules_engine
from rules_engine import (
    Button,
    IllegalMoveError,
    LimitError,
    RulesEngineError,
    RulesetError,
    SaveError,
)

from random_rules import random_ruleset
from support import COMPILED, PLAYABLE, ROOT, rules

FRAMES = 1200 if COMPILED else 120
RECORDED = ROOT / "tests" / "fixtures" / "live"


def inputs_for(loaded, seed, frames):
    """Buttons, with a bot's move now and then, so that something clears."""
    live, buttons = loaded.new_live_game(seed), mashing(seed, loaded.players)
    while not live.over and live.frame < frames:
        before, held = live.copy(), next(buttons)
        if live.frame % 400 < 300:
            let_bots_move(live, "greedy" if COMPILED else "random")
        ready = live.copy()
        yield before, ready, held, live.tick(*held), live


@pytest.mark.parametrize("name", LIVE)
def test_a_rollback_on_every_tick_and_events_that_rebuild_the_boards(name):
    recent, boards = [], rules(name).new_live_game(1).boards
    for _, ready, held, frame, live in inputs_for(rules(name), 1, FRAMES):
        recent = [*recent[-1:], (ready, held, frame)]
        for kept, buttons, happened in recent:
            again = kept.copy()
            assert again.tick(*buttons) == happened
        assert again.key() == live.key()
        for event in frame.events:
            boards[event.player or 0].apply(event)
        assert boards == live.boards
    assert live.moves


@pytest.mark.parametrize("name", LIVE)
def test_a_snapshot_of_any_frame_plays_on_alike(name):
    for _, ready, held, frame, live in inputs_for(rules(name), 2, FRAMES):
        if live.frame % 3 == 0:
            resumed = live.rules.resume(json.loads(json.dumps(ready.snapshot())))
            assert resumed.key() == ready.key()
            assert (resumed.tick(*held), resumed.key()) == (frame, live.key())
            assert json.dumps(resumed.view(0)) == json.dumps(live.view(0))
    run(resumed, 50, Button.DOWN)
    assert rules_engine.load_game(resumed.as_dict()).key() == resumed.key()
    assert "position" in resumed.given


@pytest.mark.parametrize("name", LIVE)
def test_a_save_a_pickle_and_a_replay_give_the_same_game(name, tmp_path):
    *_, (*_, live) = inputs_for(rules(name), 3, FRAMES)
    live.save(tmp_path / "live.json")
    *_, (replayed, _) = live.replay()
    for again in (rules_engine.load_game(tmp_path / "live.json"), pickle.loads(pickle.dumps(live))):
        assert (again.key(), again.moves, again.given) == (live.key(), live.moves, [])
    assert (replayed.boards, replayed.frame) == (live.boards, live.frame)


@pytest.mark.parametrize("path", sorted(RECORDED.glob("*.json")), ids=lambda path: path.stem)
def test_a_recorded_game_replays_compiled_or_not(path):
    live = rules_engine.load_game(path)  # which verifies its outcome
    assert live.frame == json.loads(path.read_text("utf-8"))["live"]["frames"]


@pytest.mark.skipif(not COMPILED, reason="too slow interpreted")
def test_ten_minutes_of_two_players_save_in_50_kb():
    endless = rules_engine.load(
        "panels", overrides={"players": 2, "board.each": True, "endings": []}
    )
    live, rng, held = endless.new_live_game(1, ["123456"] * 2), random.Random(0), [0, 0]
    for _ in range(36_000):  # each changes their buttons ten times a second
        held = [rng.choice([0, 0, *Button]) if rng.random() < 1 / 6 else each for each in held]
        live.tick(*held)
    assert (live.frame, len(json.dumps(live.as_dict())) < 50_000) == (36_000, True)


def test_memory_grows_only_with_changes_of_input():
    live = rules("panels").new_live_game(1)
    run(live, 100, Button.LEFT)
    tracemalloc.start()
    for _ in range(3000):
        live.tick(Button.LEFT)
    grown = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert grown < 10_000


@pytest.mark.parametrize("wrong", [(1024,), (-1,), ("left",), (1.0,), (True,), (None,), (1, 1)])
def test_wrong_buttons_change_nothing(wrong):
    live = rules("puyo").new_live_game(1)
    with pytest.raises(RulesEngineError, match="buttons"):
        live.tick(*wrong)
    assert live.key() == rules("puyo").new_live_game(1).key()


def test_nothing_happens_after_the_end():
    live = rules("tetrominoes").new_live_game(1)
    while not live.over:
        live.tick(Button.DROP * (live.frame % 2))
    key, frame = live.key(), live.tick(Button.LEFT)
    assert (live.key(), frame.events, live.piece(), live.outcome.kind) == (key, [], [], "loss")
    with pytest.raises(IllegalMoveError, match="over"):
        live.play((0,))


def test_a_fault_in_a_tick_leaves_the_game_as_it_was():
    live = rules_engine.load("columns", overrides={"scoring.turn": "1 // score"}).new_live_game(1)
    with pytest.raises(RulesetError, match="divided by zero"):
        live.tick(Button.DROP | Button.LEFT)
    assert (live.frame, live.piece()[0][0], live.as_dict()["live"]["frames"]) == (0, 2, 0)


def test_a_view_foretells_nothing():
    live = rules("puyo-versus").new_live_game(123456789)
    for _ in range(4):
        live.play(live.game(1).suggest("random"), 1)
        while live.tick() and not live.ready(1):
            pass
    mine = live.view(0)
    assert "123456789" not in json.dumps(mine)
    assert (mine["boards"][1]["next"], len(mine["next"])) == ([], 2)


@pytest.mark.parametrize("change", [{"frames": 10}, {"inputs": "AAAA"}, {"frames": 10**12}])
def test_a_forged_save_is_refused(change):
    from rules_engine.core.play.saves import checksum

    *_, (*_, live) = inputs_for(rules("tetrominoes"), 3, 200)
    save = live.as_dict()
    save["live"] |= change
    with pytest.raises(SaveError):
        rules_engine.load_game(save | {"checksum": checksum(save)})


@pytest.mark.parametrize("name", PLAYABLE)
def test_any_bundled_game_can_be_given_a_clock(name):
    loaded = rules(name) if rules(name).live else rules_engine.load(name, overrides={"clock": {}})
    *_, (*_, live) = inputs_for(loaded, 1, FRAMES // 4 + 60)
    assert live.moves and rules_engine.load_game(live.as_dict()).key() == live.key()


@pytest.mark.parametrize("name", ["puyo", "tetrominoes", "panels-endless", "puyo-versus"])
@pytest.mark.parametrize("move", ["act", "drop"])
def test_a_ruleset_that_changes_its_games_move_still_loads(name, move):
    if name != "tetrominoes" or move == "drop":
        table = {"type": move} if name != "tetrominoes" else {"how": move}
        live = rules_engine.load({"extends": name, "move": table}).new_live_game(1)
        run(live, 20, Button.DROP | Button.ACT)
        assert rules_engine.load_game(live.as_dict()).key() == live.key()


def test_random_rulesets_play_live():
    played = 0
    for seed in range(150 if COMPILED else 12):
        try:
            data = random_ruleset(seed) | {
                "clock": {"clear": 2, **({"beat": 40} if seed % 3 else {})}
            }
            loaded = rules_engine.load(data)
            boards = loaded.new_live_game(seed).boards
            for _, ready, held, frame, live in inputs_for(loaded, seed, 150):
                if live.frame % 10 == 0:
                    assert loaded.resume(ready.snapshot()).tick(*held) == frame, seed
                for event in frame.events:
                    boards[event.player or 0].apply(event)
                assert boards == live.boards, seed
                played += live.frame == 1
        except (RulesetError, LimitError):
            continue
    assert played > (100 if COMPILED else 6)


@pytest.mark.parametrize(
    ("name", "clock", "message"),
    [
        ("puyo", {"fall": 0}, "at least 1"),
        ("puyo", {"hover": 3}, "does nothing"),
        ("match3", {"lock": 3}, "does nothing"),
        ("match3", {"hurry": 3}, "there is none"),
        ("puyo", {"fall": "chain"}, "between turns"),
        ("puyo", {"clear": "fell"}, "only in clock.settle"),
    ],
)
def test_a_misuse_is_refused(name, clock, message):
    with pytest.raises(RulesetError, match=message):
        rules_engine.load({"extends": name, "clock": clock})


def test_time_needs_a_clock():
    with pytest.raises(RulesetError, match=r"no \[clock\]"):
        rules("candy").new_live_game()
    with pytest.raises(RulesetError, match=r"needs a \[clock\]"):
        rules_engine.load({"extends": "match3", "level": {"seconds": 9, "goals": [{"score": 9}]}})


if __name__ == "__main__":  # with PYTHONPATH=.:tests, it records any game that is not yet
    for name in LIVE[:-1]:
        if not (RECORDED / f"{name}.json").exists():
            *_, (*_, live) = inputs_for(rules(name), 2026, 600)
            live.save(RECORDED / f"{name}.json")


@pytest.mark.parametrize("name", ["puyo", "panels", "rising"])
def test_a_snapshot_holds_nothing_of_another_game(name):
    def snapshots(others):
        loaded, taken = rules_engine.load(name), []
        live, buttons = loaded.new_live_game(1), mashing(1, 1)
        for frame in range(400):
            if others and frame % 10 == 0:
                loaded.new_game(frame).autoplay("greedy", 3)
            live.tick(*next(buttons))
            taken.append(live.snapshot())
        return taken

    assert snapshots(others=True) == snapshots(others=False)
