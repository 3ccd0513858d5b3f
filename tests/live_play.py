"""Playing live games in tests."""

import random
from contextlib import suppress

from rules_engine import Button, IllegalMoveError

from support import EXAMPLES, PLAYABLE, rules

LIVE = [*(name for name in PLAYABLE if rules(name).live), str(EXAMPLES / "timed.toml")]


def run(live, frames, *buttons):
    return [live.tick(*buttons) for _ in range(frames)]


def frames_until(live, done, *buttons):
    for count in range(1, 20_000):
        live.tick(*buttons)
        if done():
            return count
    raise AssertionError("it never happened")


def mashing(seed, players):
    """Buttons for frame after frame, held for a few at a time."""
    rng, held = random.Random(seed), [0] * players
    likely = [*Button, Button.LEFT, Button.RIGHT, Button.DOWN, Button.ACT, Button(0), Button(0)]
    while True:
        for player in range(players):
            if rng.random() < 0.25:
                held[player] = rng.choice(likely) | rng.choice([0, 0, 0, rng.choice(likely)])
        yield tuple(held)


def let_bots_move(live, bot="greedy"):
    for player in range(live.rules.players):
        if live.ready(player) and not (game := live.game(player)).over:
            with suppress(IllegalMoveError):  # buttons may have taken the piece past the place
                live.play(game.suggest(bot), player)
