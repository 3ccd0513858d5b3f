"""For every built-in part, work that leans on it, on a square board of any size."""

import random
from functools import partial

import rules_engine

TILES = {
    **{symbol: {} for symbol in "ABCDEF"},
    "X": {"fixed": True, "matches": False},
    "#": {"matches": False},
}
WILD = TILES | {"*": {"wild": True}}
LINE, FALL, REFILL, CLEAR = (
    {"type": "line"},
    {"type": "fall"},
    {"type": "random"},
    {"type": "clear"},
)
ALL_WAYS = ["horizontal", "vertical", "diagonal"]
# A million cells are dealt on boards of every size, lest the processor learn a small one by heart.
CELLS = 1_000_000


def rules_of(side, board=None, **more):
    data = {"tiles": TILES, "board": {"width": side, "height": side, **(board or {})}}
    return rules_engine.load(data | {"loop": {"cascade": False}, "detectors": [LINE]} | more)


def boards_of(rules, mix, cells=CELLS):
    """`mix` is the symbols to draw from, or a function of (x, y, side) that gives them."""
    rng, side = random.Random(0), rules.width

    def row(y):
        if isinstance(mix, str):
            return "".join(rng.choices(mix, k=side))
        return "".join(rng.choice(mix(x, y, side)) for x in range(side))

    return [rules.board([row(y) for y in range(side)]) for _ in range(max(1, cells // side**2))]


def resolving(side, mix="ABCD", hit=False, **more):
    """One step of the loop, since a larger random board also has a longer cascade."""
    if "wear" in str(more.get("effects")):
        more["layers"] = {"jelly": ["2" * side] * side}
    rules = rules_of(side, **more)
    cells = list(range(0, side * side, 7)) if hit else None
    return [partial(rules.resolve, board, 1, False, hit=cells) for board in boards_of(rules, mix)]


def dealing(side, **more):
    rules = rules_of(side, {"fill": "no-match"}, move={"type": "drag"}, **more)
    return [partial(rules.new_game, seed) for seed in range(CELLS // side**2)]


def playing(side, move, mix="ABCDEF", **more):
    """Listing the legal moves, and playing one."""
    rules = rules_of(side, move=move, **more)

    def turn(game):
        game.copy().play(game.legal_moves()[0])

    return [
        partial(turn, rules.new_game(1, board, events=False)) for board in boards_of(rules, mix)
    ]


def half_full(x, y, side):
    return "ABCDEF" if y > side // 2 else "."


def under_a_roof(x, y, side):
    return "X" if y == 0 else "."


def with_blockers(x, y, side):
    """Each shelters a few cells, and has few tiles beside it to slide in."""
    return "X" if y % 10 == 0 and (x % 5 == 0 or y) and (x % 5 == 0 or y % 20 == 0) else "ABCDEF."


def under_blockers(x, y, side):
    """Each shelters a whole column, and whole columns slide in."""
    return ("X" if y == 1 else ".") if x % 5 == 2 else "ABCDEF"


def blast(area):
    return partial(resolving, effects=[CLEAR, {"type": "blast", "tiles": "A", "area": area}])


def effect(**options):
    return partial(resolving, mix="ABCD#.", effects=[CLEAR, options])


SCENES = {
    "detector line": partial(resolving, gravity=FALL, detectors=[LINE | {"directions": ALL_WAYS}]),
    "detector line, one colour": partial(resolving, mix="A"),
    "detector line, merged": partial(resolving, detectors=[LINE | {"merge": "touching"}]),
    "detector line, min_group": partial(
        dealing, detectors=[LINE | {"merge": "touching", "min_group": 4}]
    ),
    "detector cluster": partial(resolving, gravity=FALL, detectors=[{"type": "cluster"}]),
    "detector cluster, wild": partial(
        resolving, mix="ABCD" * 5 + "*", tiles=WILD, detectors=[{"type": "cluster"}]
    ),
    "detector cluster, wild swaps": partial(
        playing,
        move={"type": "swap"},
        mix="ABCDEF" * 3 + "*",
        tiles=WILD,
        detectors=[{"type": "cluster", "min": 6}],
    ),
    "detector pattern": partial(resolving, detectors=[{"type": "pattern", "shape": "##/#."}]),
    "effect clear, a host's hits": partial(resolving, mix="ABCDEF.", hit=True, gravity=FALL),
    "effect clear_adjacent": effect(type="clear_adjacent", tiles="#"),
    "effect guard": effect(type="guard", tile="#"),
    "effect create": effect(type="create", rules=[{"tile": "#"}]),
    "effect mark": partial(
        resolving, kinds={"lit": {"suffix": "!"}}, settle=[{"type": "mark", "kind": "lit"}]
    ),
    "effect wear": effect(type="wear", layer="jelly"),
    "effect spawn": effect(type="spawn", count="count() // 10"),
    "effect spawn, avoiding": effect(type="spawn", count="count() // 10", avoid=True),
    "effect hit": effect(type="hit", where='not hanging or beside("#") > count("A") // count()'),
    "effect push": effect(type="push"),
    "effect rewrite": effect(type="rewrite", rotations=True, to="_a", **{"from": "a_"}),
    "effect shuffle": partial(resolving, mix="ABCDEF", after=[{"type": "shuffle"}]),
    **{
        f"effect blast, {area}": blast(area)
        for area in ("row", "column", "square", "color", "board")
    },
    "gravity none": partial(resolving, gravity={"type": "none"}),
    "gravity fall": partial(resolving, mix="ABCDEF.X", gravity=FALL),
    "gravity fall, close": partial(
        resolving,
        mix=lambda x, y, side: "ABCDEF" if x % 3 else ".",
        tiles="ABCDEF",
        gravity=FALL | {"close": "left"},
    ),
    "gravity fall, slide": partial(resolving, mix=with_blockers, gravity=FALL | {"slide": True}),
    "gravity fall, slide far": partial(
        resolving, mix=under_blockers, detectors=[], gravity=FALL | {"slide": True}
    ),
    "gravity fall, portals": partial(
        resolving, mix="ABCDEF.", gravity=FALL | {"portals": [[0, 5, 1, 0]]}
    ),
    "refill none": partial(resolving, gravity=FALL, refill={"type": "none"}),
    "refill random": partial(resolving, gravity=FALL, refill=REFILL),
    "refill random, sheltered": partial(resolving, mix=under_a_roof, gravity=FALL, refill=REFILL),
    "scoring formula": partial(
        resolving, scoring={"match": "size * length", "step": "sum(size) * colors"}
    ),
    "scoring formula, the board": partial(resolving, scoring={"match": 'count("A") + colors'}),
    "ending condition": partial(
        playing, move={"type": "drag"}, endings=[{"when": "count() == 0", "outcome": "win"}]
    ),
    "move swap": partial(playing, move={"type": "swap"}),
    "move tap": partial(
        playing,
        move={"type": "tap"},
        mix="ABC.",
        gravity=FALL,
        detectors=[{"type": "cluster", "min": 2}],
    ),
    "move path": partial(playing, move={"type": "path"}),
    "move walk": partial(
        playing, move={"type": "walk", "max_path": 1, "directions": ["horizontal"]}, mix="ABCDEF."
    ),
    "move shift": partial(
        playing, move={"type": "shift", "unit": "board", "wrap": False}, mix="ABCDEF."
    ),
    "move pass": partial(playing, move={"type": "pass"}),
    "move act": partial(playing, move={"type": "act", "where": "not empty"}, mix="ABCDEF."),
    "move piece": partial(playing, move={"type": "piece"}, mix=half_full, pieces={"shape": "##"}),
    "move drag": partial(playing, move={"type": "drag"}),
    **{
        f"move {name}": partial(playing, move={"type": name}, mix=half_full)
        for name in ("place", "drop", "pair", "stack")
    },
}
