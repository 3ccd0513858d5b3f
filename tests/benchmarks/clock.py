"""A live game's tick and a rollback, against a move of OpenSpiel's Connect Four."""

import random
from itertools import islice

from games import open_spiel, time_a_move
from live_play import let_bots_move, mashing
from timing import report

from support import rules

ROLLBACK = 8


def ticking():
    """Whole games, with buttons that change every few frames."""
    puyo, script = rules("puyo"), [*islice(mashing(0, 1), 100_000)]

    def play():
        live = puyo.new_live_game(0, events=False)
        for (held,) in script:
            if live.over:
                live = puyo.new_live_game(live.frame, events=False)
            live.tick(held)
        return len(script)

    return play


def rolling_back():
    """From every frame of games between bots, so that chains and garbage have their share."""
    kept, seeds = [], random.Random(0)
    while len(kept) < 10_000:
        live = rules("puyo-versus").new_live_game(seeds.getrandbits(32), events=False)
        while not live.over and live.frame < 5000:  # two bots may last for ever
            let_bots_move(live)
            live.tick()
            kept.append(live.copy())

    def play():
        for earlier in kept:
            live = earlier.copy()
            for _ in range(ROLLBACK):
                live.tick(0, 0)
        return len(kept)

    return play


tick, rollback, spiel = time_a_move(ticking(), rolling_back(), open_spiel("connect_four", 3000))
for work, time, target in (("a tick of `puyo`", tick, 1.5), ("a rollback", rollback, 30)):
    figures = f"{time * 1e6:.2f} µs; OpenSpiel {spiel * 1e6:.2f} µs a move"
    report(work, figures, f"{time / spiel:.1f}× its time", f"≤ {target}×", time / spiel <= target)
