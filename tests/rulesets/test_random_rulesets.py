"""Any mix of the built-in parts is refused at load, or plays without fault."""

import random

import rules_engine
from rules_engine import LimitError, RulesetError

from playing import play_at_random
from support import COMPILED

EXTRA_TILES = {
    "*": {"wild": True, "weight": 1}, "#": {"matches": False, "weight": 1}, "_": {"hole": True},
    "X": {"fixed": True, "matches": False, "becomes": "A"}, "!": {"fuse": True, "matches": False},
}  # fmt: skip


def random_ruleset(rng):
    def maybe(**choices):
        return {key: rng.choice(values) for key, values in choices.items() if rng.random() < 0.5}

    def some(*makers, most):
        return [rng.choice(makers) for _ in range(rng.randint(rng.random() < 0.8, most))]

    yes, sides = [True, False], ["down", "down", "up", "left", "right"]
    directions = [["horizontal"], ["vertical", "diagonal"], ["horizontal", "vertical", "diagonal"]]
    tiles = {symbol: {} for symbol in "ABCD"} | {
        k: v for k, v in EXTRA_TILES.items() if rng.random() < 0.3
    }
    symbols, width, height = list(tiles), rng.randint(1, 7), rng.randint(1, 7)
    layout = [
        " ".join(rng.choice([*symbols, "A+"]) if rng.random() < 0.15 else "." for _ in range(width))
        for _ in range(height)
    ]
    area = {"area": rng.choice(["row", "column", "square", "color", "board"]), **maybe(size=[1, 3])}
    effects = [
        {"type": "clear"},
        {"type": "clear"},
        {"type": "wear", "layer": "jelly"},
        {"type": "guard", "tile": rng.choice(symbols)},
        {"type": "blast", "tiles": "super", **area},
        {
            "type": "clear_adjacent",
            "tiles": rng.choice(symbols),
            **maybe(diagonals=yes, hidden=yes),
        },
        {
            "type": "create",
            "rules": [{"when": "size > 2", "kind": "super"}],
            **maybe(at=["first", "middle"]),
        },
        {"type": "spawn"},
        {"type": "shuffle"},
    ]
    pair = {
        "first": "super",
        **maybe(second=["super", "B"], becomes=["A"]),
        **rng.choice([{}, area, {"area": "color", "spread": True}]),
    }
    move = rng.choice(
        [
            {"type": "place"},
            {"type": "drop"},
            {"type": "tap"},
            {"type": "drag", "max_path": 2},
            {"type": "pair", **maybe(travel=yes, overflow=["refuse"], entry=[0])},
            {"type": "stack", "magic_every": 3, **maybe(size=[1, 2], magic=symbols)},
            {"type": "swap", **maybe(free=yes, directions=directions, pairs=[[pair]])},
        ]
    )
    full = move["type"] in ("tap", "drag", "swap")
    return {
        "tiles": tiles,
        "kinds": {"super": {"suffix": "+", **maybe(becomes=["plain", symbols[-1]], fixed=yes)}},
        "layers": {
            "jelly": ["".join("." if s == "_" else "2" for s in row.split()) for row in layout]
        },
        "board": {
            "width": width,
            "height": height,
            **maybe(hidden_rows=[0, 1], layout=[layout]),
            "fill": rng.choice(["random", "no-match"]) if full else "none",
        },
        "loop": {"max_steps": 30, **maybe(scan=["touched"], cascade=yes)},
        "detectors": some(
            {
                "type": "line",
                "min": rng.randint(2, 4),
                **maybe(
                    directions=directions,
                    max=[4],
                    overlong=["ignore"],
                    merge=["crossing", "touching"],
                    min_group=[4],
                ),
            },
            {"type": "cluster", "min": rng.randint(2, 4), **maybe(diagonals=yes, tiles=["AB"])},
            {"type": "pattern", "shape": "##/#.", **maybe(rotations=yes)},
            most=2,
        ),
        "effects": some(*effects, most=4),
        "move": move,
        **maybe(
            players=[2, "AB", "ABC"],
            gravity=[
                {"type": "fall", **maybe(direction=sides, slide=yes, through_holes=yes)},
                {"type": "fall", "close": "left"},
            ],
            refill=[{"type": "random" if full else "none"}],
            after=[[{**rng.choice(effects), **maybe(when=["stuck", "chain == 0"])}]],
            scoring=[{"match": "length * width", "step": "colors * sum(size)", "turn": "-cleared"}],
            endings=[[{"when": "score > 20", "outcome": rng.choice(["win", "lose", "highest"])}]],
        ),
    }


def try_ruleset(seed):
    """How many moves it played."""
    try:
        rules = rules_engine.load(random_ruleset(random.Random(seed)))
    except RulesetError:
        return 0
    try:
        return len(play_at_random(rules, seed, moves=12).moves)
    except RulesetError as error:
        assert "cannot deal" in str(error)
    except LimitError as error:
        assert "max_steps" in str(error)
    return 0


def test_random_rulesets():
    played = [try_ruleset(seed) for seed in range(300 if COMPILED else 100)]
    assert sum(moves > 0 for moves in played) > len(played) / 3
