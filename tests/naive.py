"""Boards as plain dicts, on which tests state a rule in the simplest way."""

import random

from support import COMPILED, rules

GAMES = range(6 if COMPILED else 1)
SIDES = [(1, 0), (-1, 0), (0, 1), (0, -1)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
TILES = {
    **{symbol: {} for symbol in "ABCD"},
    "X": {"fixed": True, "matches": False}, "#": {"matches": False}, "_": {"hole": True},
}  # fmt: skip


def random_rows(mix, count=80, sides=(2, 6)):
    """Seeded boards as "AB/CD", each with a generator for whatever else is to be chosen."""
    for seed in range(count if COMPILED else count // 3):
        rng = random.Random(seed)
        width, height = rng.randint(*sides), rng.randint(*sides)
        yield "/".join("".join(rng.choices(mix, k=width)) for _ in range(height)), rng


def turns(ruleset, seed, most=60, bot=None):
    """The game before each move, the move, and its result. A `bot` makes more happen."""
    game = (rules(ruleset) if isinstance(ruleset, str) else ruleset).new_game(seed)
    rng = random.Random(seed)
    for _ in range(most if COMPILED else most // 4):
        if game.over:
            return
        before = game.copy()
        move = game.suggest(bot) if bot and COMPILED else rng.choice(game.legal_moves())
        yield before, move, game.play(move), game


def fallen(cells):
    """With every column closed downwards."""
    height, settled = 1 + max(y for _, y in cells), {}
    for x in {x for x, _ in cells}:
        tiles = [cells[x, y] for y in range(height) if cells[x, y] != "."]
        settled |= {(x, y): tile for y, tile in enumerate(["."] * (height - len(tiles)) + tiles)}
    return {cell: settled[cell] for cell in cells}


def groups_of(cells, steps=SIDES):
    """The connected parts of some cells."""
    return {frozenset(flood([cell], cells, steps)) for cell in cells}


def cells_of(board):
    """By (x, y), in reading order."""
    return {(x, y): board[x, y] for y in range(board.height) for x in range(board.width)}


def hex_around(cell):
    """Clockwise from the right."""
    x, y, s = *cell, cell[1] % 2
    return [
        (x + 1, y),
        (x + s, y + 1),
        (x - 1 + s, y + 1),
        (x - 1, y),
        (x - 1 + s, y - 1),
        (x + s, y - 1),
    ]


def around(cell, steps=SIDES):
    if callable(steps):
        return steps(cell)
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in steps]


def flood(starts, allowed, steps=SIDES, most=10_000):
    reached = edge = set(starts)
    while edge and most:
        edge = {other for cell in edge for other in around(cell, steps)} & set(allowed) - reached
        reached, most = reached | edge, most - 1
    return reached


def holding(cells, symbols):
    return [cell for cell, symbol in cells.items() if symbol in symbols]
