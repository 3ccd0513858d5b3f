"""How well the bots play, and whether a site's harder bot beats its easy one."""

import random
import sys

from timing import report

from rules_engine.interaction.advice import best_bot, easy_bot

from support import PLAYABLE, rules

GAMES = 20
SITE_SECONDS = 1.5 / 150  # a browser's Python is about so much slower than the compiled build


def lasts(seed):
    game = rules("tetrominoes").new_game(seed, events=False)
    while not game.over and sum(len(move) > 1 for move in game.moves) < 300:
        game.autoplay("greedy", 10)
    return not game.over


def cures(seed):
    game = rules("pills").new_game(seed, events=False)
    game.autoplay("greedy")
    return game.winner == 0


def blocks(seed):
    """Three in a row anywhere, against two stones that are far from each other."""
    rng, game = random.Random(seed), rules("gomoku").new_game(seed, events=False)
    (dx, dy), x, y = rng.choice([(1, 0), (0, 1), (1, 1), (1, -1)]), *rng.choices(range(4, 11), k=2)
    others = rng.sample([(1, 1), (13, 1), (1, 13), (13, 13)], 2)
    for move in [(x - dx, y - dy), others[0], (x, y), others[1], (x + dx, y + dy)]:
        game.play(move)
    return game.suggest("mcts") in [(x - 2 * dx, y - 2 * dy), (x + 2 * dx, y + 2 * dy)]


def harder_wins(name, seed):
    game, harder = rules(name).new_game(seed, events=False), seed % 2
    while not game.over and len(game.moves) < 2000:
        bot = best_bot(game, SITE_SECONDS) if game.player == harder else easy_bot(game)
        game.play(game.suggest(bot))
    return None if game.winner is None else game.winner == harder


for work, trial, least in [
    ("`greedy` lasts 300 pieces of `tetrominoes`", lasts, 0.8),
    ("`greedy` wins `pills`", cures, 0.5),
    ("`mcts` blocks an open three", blocks, 0.9),
]:
    count = sum(map(trial, range(50)))
    report(work, f"{count} of 50", f"{count / 50:.0%}", f"≥ {least:.0%}", count >= 50 * least)
for name in sys.argv[1:] or [name for name in PLAYABLE if rules(name).players == 2]:
    results = [harder_wins(name, seed) for seed in range(GAMES)]
    figures = f"won {results.count(True)}, lost {results.count(False)}"
    share = results.count(True) / GAMES
    report(f"harder against easy, `{name}`", figures, f"{share:.0%}", "> 50%", share > 0.5)
