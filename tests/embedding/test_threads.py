"""One ruleset serves many threads, with the same results as one."""

import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import pytest

import rules_engine

from support import COMPILED, LEVELS, PLAYABLE

THREADS = 4
MOVES = 25 if COMPILED else 3


@dataclass
class Pause(rules_engine.Detector):
    grids = ("square", "hex")

    """Compiled code keeps the GIL, so this hands it over in the middle of every step."""

    def detect(self, board):
        time.sleep(0)
        return []

    def has_match_at(self, board, x, y):
        return False


@dataclass
class PauseOnHit(rules_engine.Effect):
    grids = ("square", "hex")

    def on_hit(self, turn, cell, cause):
        time.sleep(0)


class Pauses:
    @rules_engine.hookimpl
    def register_detectors(self):
        return {"pause": Pause}

    @rules_engine.hookimpl
    def register_effects(self):
        return {"pause": PauseOnHit}


@pytest.fixture(autouse=True)
def switch_often():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(interval)


def together(work):
    start = threading.Barrier(THREADS)

    def run(seed):
        start.wait()
        return work(seed)

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


def session(rules, seed):
    game, random, record = rules.new_game(seed), rules_engine.Random(seed), []
    while not game.over and len(game.moves) < MOVES:
        record.append(game.play(random.choice(game.legal_moves())).as_dict())
        record.append(rules.detect(game.board))
        record.append(rules.resolve(game.board, seed, hit=[(0, rules.height - 1)]).as_dict())
    return record, game.autoplay(max_moves=MOVES), game.key()


@pytest.mark.parametrize("pausing", [False, True], ids=["plain", "pausing"])
@pytest.mark.parametrize("name", PLAYABLE + LEVELS, ids=lambda name: Path(name).stem)
def test_threads_get_what_one_thread_gets(name, pausing):
    data = rules_engine.load(name).as_dict()
    if pausing:
        data.setdefault("detectors", []).append({"type": "pause"})
        data["effects"] = [*data.get("effects", [{"type": "clear"}]), {"type": "pause"}]
    # Both are fresh, so that the threads also race to fill any cache.
    shared, own = (rules_engine.load(data, plugins=[Pauses()]) for _ in range(2))
    alone = [session(own, seed) for seed in range(THREADS)]
    assert together(lambda seed: session(shared, seed)) == alone


def test_threads_can_share_a_board_that_none_of_them_edits():
    effects = [{"type": "pause"}, {"type": "clear"}]
    rules = rules_engine.load("match3", plugins=[Pauses()], overrides={"effects": effects})
    board = rules.board("RRRGGGBB/YYYOOOBB")
    alone = [rules.resolve(board, seed) for seed in range(THREADS)]
    assert together(lambda seed: rules.resolve(board, seed)) == alone
    assert board == rules.board("RRRGGGBB/YYYOOOBB")


def test_threads_can_load_at_once():
    loaded = together(lambda n: rules_engine.load(PLAYABLE[n]))
    assert loaded == [rules_engine.load(name) for name in PLAYABLE[:THREADS]]
