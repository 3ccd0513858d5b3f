"""Tables that parts of several kinds build from a ruleset's tiles."""

from rules_engine import Setup


def colours(setup: Setup) -> list[int]:
    """By tile code, the code of its colour; 0 for empty, garbage and wild."""
    return [0] + [setup.code(t.matches) if t.matches and not t.wild else 0 for t in setup.tiles]


def movable(setup: Setup) -> list[bool]:
    """By tile code, whether it is a tile that is not fixed."""
    return [False] + [not tile.fixed for tile in setup.tiles]


def fixed(setup: Setup) -> list[bool]:
    return [False] + [tile.fixed for tile in setup.tiles]


def holes(setup: Setup) -> list[bool]:
    return [False] + [tile.hole for tile in setup.tiles]


def wild_keys(setup: Setup) -> list[int]:
    return [tile.code for tile in setup.tiles if tile.wild]


def base_colours(setup: Setup) -> list[int]:
    """Like `colours`, but a kind has its plain tile's colour even if it does not match."""
    own = colours(setup)
    return [0] + [own[tile.code] or own[setup.code(tile.base)] for tile in setup.tiles]


def links(setup: Setup) -> list[list[tuple[int, int]]]:
    """By tile code, the ways to its partners."""
    ways = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
    return [[]] + [[ways[side] for side in tile.links] for tile in setup.tiles]
