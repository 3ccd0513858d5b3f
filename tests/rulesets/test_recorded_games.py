"""Games recorded by earlier releases. Never rewrite these files: they are the promise.

To record a newly bundled ruleset, run this file with PYTHONPATH=.:tests.
"""

import json
from pathlib import Path

import pytest

import rules_engine

from support import EXAMPLES, PLAYABLE, ROOT, rules

FIXTURES = ROOT / "tests" / "fixtures"
SAVES = sorted(FIXTURES.glob("saves/*.json"))
RESUMED = sorted(FIXTURES.glob("resumed/*.json"))  # each holds a snapshot
PACK = sorted(map(str, EXAMPLES.glob("pack/[0-9]*.toml")))
SEED = 2026
CHANGED = ["bubbles", "dots", "panels", "puyo", "puyo-versus", "tetrominoes"]
OLD_LEVELS = sorted(map(str, FIXTURES.glob("rulesets/level-*.toml")))  # with no [level]


def playthrough(ruleset):
    """A seeded game, told so that a person can check it."""
    game = ruleset.new_game(seed=SEED)
    lines = [f"seed {SEED}", *game.board.rows(), ""]
    game.autoplay(max_moves=60)
    for before, move, result in game.replay():
        piece = "".join(f" with {piece}" for piece in before.preview[:1])
        choice = f"player {before.player} plays {move} of {len(before.legal_moves())}{piece}"
        lines.append(choice + "".join(f", {step.points:+}" for step in result.steps))
    lines += ["", *game.board.rows(), f"scores {game.scores}, counters {game.counters}"]
    return game, "\n".join([*lines, f"ended: {game.reason}, winner: {game.winner}", ""])


def stem_of(name):
    """A game whose rules have changed has a second recording."""
    return Path(name).stem + "-2" * (name in CHANGED)


@pytest.mark.parametrize("name", PLAYABLE + OLD_LEVELS)
def test_a_seed_still_gives_the_same_game(name):
    recorded = FIXTURES / "playthroughs" / f"{stem_of(name)}.txt"
    assert playthrough(rules(name))[1] == recorded.read_text("utf-8")
    assert FIXTURES / "saves" / f"{stem_of(name)}.json" in SAVES


@pytest.mark.parametrize("name", CHANGED)
def test_a_changed_game_still_plays_as_it_did_in_format_1(name):
    story = playthrough(rules_engine.load({"extends": name, "format": 1}))[1]
    assert story == (FIXTURES / "playthroughs" / f"{name}.txt").read_text("utf-8")


def test_tetrominoes_that_drop_play_as_they_did():
    old = rules_engine.load_game(FIXTURES / "saves" / "tetrominoes.json")
    game = rules_engine.load("tetrominoes", overrides={"move.how": "drop"}).new_game(old.seed)
    for before, move, result in old.replay():
        assert game.legal_moves() == before.legal_moves()
        assert game.play(move).steps == result.steps
    assert (game.board, game.scores, game.reason) == (old.board, old.scores, old.reason)


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_an_old_save_still_opens(path):
    game = rules_engine.load_game(path)  # it replays the moves and verifies the outcome
    start = next(game.replay())[0].board
    assert game.rules.new_game(seed=game.seed).board == start


@pytest.mark.parametrize("name", PLAYABLE + PACK, ids=lambda name: Path(name).stem)
def test_a_resumed_game_of_each_is_recorded(name):
    assert FIXTURES / "resumed" / f"{Path(name).stem}.json" in RESUMED


@pytest.mark.parametrize("path", RESUMED, ids=lambda path: path.stem)
def test_an_old_snapshot_still_plays_on(path):
    save, game = json.loads(path.read_text("utf-8")), rules_engine.load_game(path)
    assert game.scores == save["outcome"]["scores"]
    assert game.rules.resume(save["start"]["snapshot"]).key() == next(game.replay())[0].key()


def resumed_game(name):
    """It uses all that format 2 added to the list of moves."""
    first = rules(name).new_game(seed=SEED)
    first.autoplay(max_moves=3)
    game = rules(name).resume(first.snapshot())
    while game.mid_turn:
        game.autoplay(max_moves=1)
    if not game.over:
        game.apply(counters=game.counters, advance=int(bool(game.preview)))
    game.autoplay(max_moves=20)
    return game


def record_missing():
    for name in PLAYABLE + PACK:
        save = FIXTURES / "resumed" / f"{Path(name).stem}.json"
        if not save.exists():
            resumed_game(name).save(save)
    for name in PLAYABLE:
        save = FIXTURES / "saves" / f"{stem_of(name)}.json"
        if not save.exists():
            game, story = playthrough(rules(name))
            game.save(save)
            (FIXTURES / "playthroughs" / f"{save.stem}.txt").write_text(story, "utf-8")


if __name__ == "__main__":
    record_missing()
