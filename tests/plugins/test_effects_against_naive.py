"""Lettered shapes, `rewrite`, `hit`, `spawn`, `push` and portals, against plain statements."""

from collections import Counter

import pytest
from naive import CORNERS, SIDES, TILES, around, cells_of, flood, holding, random_rows

from rules_engine import RulesetError

from support import text, tiny


def once(rows, effect, seed=0, **more):
    """The cells before and after an effect, and the result."""
    rules, board = tiny(rows, **{"tiles": TILES, "detectors": [], "after": [effect]} | more)
    result = rules.resolve(board, seed)
    return cells_of(board), cells_of(result.board), result


def fits(marks, symbols):
    colours = {mark: symbol for mark, symbol in zip(marks, symbols, strict=True) if mark in "ab"}
    allowed = {"?": "ABCD#X", "_": ".", "g": "#", **colours}
    distinct = len(set(colours.values()) & set("ABCD")) == len(colours)
    return distinct and all(s and s in allowed[m] for m, s in zip(marks, symbols, strict=True))


def test_a_lettered_shape_matches_wherever_it_fits():
    for rows, rng in random_rows("AAABB.#_", 150):
        drawn = dict(
            zip([(0, 0), (1, 0), (0, 1), (1, 1)], rng.choices("aab?_g.", k=4), strict=True)
        )
        drawn[rng.choice(list(drawn))] = "a"
        shape = "{}{}/{}{}".format(*drawn.values())
        detector = {"type": "pattern", "shape": shape, "rotations": True, "legend": {"g": "#"}}
        rules, board = tiny(rows, detector, tiles=TILES)
        cells, expected = cells_of(board), set()
        form = {place: mark for place, mark in drawn.items() if mark != "."}
        for _ in range(4):
            form = {(-y, x): mark for (x, y), mark in form.items()}
            for corner in [(x, y) for x in range(-1, 8) for y in range(-1, 8)]:
                places = around(corner, form)
                if fits(form.values(), [cells.get(place) for place in places]):
                    expected.add(frozenset(place for place in places if cells[place] != "."))
        assert Counter(frozenset(m.cells) for m in rules.detect(board)) == Counter(expected)


def test_a_rewrite_captures_along_every_line_from_its_anchor():
    effect = {"type": "rewrite", "from": "abba", "to": "a__a", "rotations": True, "diagonals": True}
    for rows, _ in random_rows("AABB.", sides=(4, 7)):
        cells, end, _ = once(rows, effect | {"where": "x == 3 and y == 3"})
        for dx, dy in SIDES + CORNERS:
            line = [(3 + dx * i, 3 + dy * i) for i in range(4)]
            if fits("abba", [cells.get(cell) for cell in line]):
                cells |= {line[1]: ".", line[2]: "."}
        assert end == cells


@pytest.mark.parametrize(
    ("before", "to", "after"),
    [("ab?", ".ba", "ABA"), ("abc", "cab", "CAB"), ("ab?", "_ag", ".A#"), ("a.c", "c.a", "CBA")],
)
def test_a_rewrite_moves_copies_removes_and_creates(before, to, after):
    effect = {"type": "rewrite", "from": before, "to": to, "legend": {"g": "#"}}
    assert text(once("ABC", effect)[2].board) == after


def test_a_rewrite_picks_so_many_places_and_any_of_them():
    effect = {"type": "rewrite", "from": "a", "to": "_", "count": 2}
    ends = {text(once("ABC", effect, seed)[2].board) for seed in range(30)}
    assert ends == {"A..", ".B.", "..C"}


def test_each_anchor_is_rewritten_once_or_else_changed():
    effect = {"type": "rewrite", "from": "g_", "to": "_g", "legend": {"g": "#"}, "rotations": True}
    for rows, rng in random_rows("##A.."):
        cells, end, result = once(
            rows, effect | {"each": True, "otherwise": "D"}, rng.randrange(99)
        )
        steps = {event.cell: event.to for event in result.opening if event.type == "move"}
        for cell in holding(cells, "#"):
            free = [other for other in around(cell) if cells.get(other) == "."]
            assert steps.get(cell) in (free or [None])
            cells |= {cell: ".", steps[cell]: "#"} if free else {cell: "D"}
        assert end == cells


CELL_FORMULAS = {
    "x + y == 2": lambda cells, c: sum(c) == 2,
    'tile("A") and beside("B") >= 2': lambda cells, c: (
        cells[c] == "A" and [*map(cells.get, around(c))].count("B") >= 2
    ),
    "beside(empty, diagonals=true) == 0": lambda cells, c: (
        "." not in map(cells.get, around(c, SIDES + CORNERS))
    ),
    "not hanging": lambda cells, c: c not in flood(
        [top for top in holding(cells, "AB") if top[1] == 0], holding(cells, "AB")
    ),
    'y < count(tile("B") and x == 0)': lambda cells, c: (
        c[1] < sum(x == 0 for x, _ in holding(cells, "B"))
    ),
}  # fmt: skip


@pytest.mark.parametrize("where", CELL_FORMULAS)
def test_a_hit_takes_the_tiles_that_its_formula_names(where):
    for rows, rng in random_rows("AABB.._", 30):
        cells, end, _ = once(rows, {"type": "hit", "where": where})
        named = [cell for cell in holding(cells, "AB") if CELL_FORMULAS[where](cells, cell)]
        assert end == cells | dict.fromkeys(named, ".")
        _, end, _ = once(rows, {"type": "hit", "where": where, "count": 2}, rng.randrange(99))
        gone = [cell for cell in cells if cells[cell] != end[cell]]
        assert set(gone) <= set(named) and len(gone) == min(2, len(named))


def test_a_spawn_fills_what_it_may_and_avoids_matches():
    line = {"type": "line", "min": 2}
    for rows, rng in random_rows("....#_", 40):
        spawn = {"type": "spawn", "count": 99, "where": "y > 0", "weights": {"A": 1, "B": "x % 2"}}
        cells, end, _ = once(rows, spawn | {"avoid": line}, rng.randrange(99))
        for (x, y), symbol in end.items():
            free = set("AB" if x % 2 else "A") - set(map(end.get, around((x, y))))
            if cells[x, y] != "." or y == 0:
                assert symbol == cells[x, y]
            else:
                assert symbol in (free or ".")


def test_an_even_spawn_shares_its_tiles_among_the_columns():
    spawn = {"type": "spawn", "count": 8, "even": True, "weights": {"#": 1}}
    ends = {text(once(".../.../..A/..A", spawn, seed)[2].board) for seed in range(30)}
    assert ends == {"..#/###/##A/##A", "..#/#.#/##A/##A", "..#/.##/##A/##A"}


def test_a_previewed_spawn_lands_the_tiles_that_were_shown():
    after = [{"type": "spawn", "count": 2, "preview": 3}]
    rules, board = tiny("A.../..../....", move={"type": "walk"}, after=after, detectors=[])
    game = rules.new_game(5, board)
    shown = game.preview
    spawned = [e.tile for e in game.play((0, 0, 1, 0)).opening if e.type == "spawn"]
    assert (len(shown), spawned, game.preview[0]) == (3, shown[:2], shown[2])


@pytest.mark.parametrize("edge", ["top", "bottom", "left", "right"])
def test_a_push_moves_every_lane_along_past_fixed_tiles(edge):
    across = edge in ("left", "right")
    for rows, rng in random_rows("AB..X_", 20):
        depth = rng.randint(1, 2)
        push = {"type": "push", "edge": edge, "rows": depth, "weights": {"D": 1}}
        cells, end, result = once(rows, push)
        spilled = 0
        for index in {cell[across] for cell in cells}:
            lane = [c for c in cells if c[across] == index][:: 1 if edge in ("top", "left") else -1]
            loose = [cell for cell in lane if cells[cell] not in "X_"]
            tiles = ["D" for cell in loose if lane.index(cell) - lane.index(loose[0]) < depth] + [
                cells[c] for c in loose
            ]
            spilled += sum(tile != "." for tile in tiles[len(loose) :])
            cells |= dict(zip(loose, tiles, strict=False))
        assert (end, result.counters) == (cells, {"spilled": spilled})


def test_tiles_fall_through_portals_a_cell_at_a_time():
    tried = 0
    for rows, rng in random_rows("ABCD....X", 80):
        places = list(cells_of(tiny(rows, tiles=TILES)[1]))
        portals = dict(zip(rng.sample(places, 2), rng.sample(places, 2), strict=True))
        gravity = {"type": "fall", "portals": [[*a, *b] for a, b in portals.items()]}
        try:
            rules, board = tiny(rows, tiles=TILES, gravity=gravity, detectors=[])
        except RulesetError as error:
            assert "loops" in str(error)
            continue
        cells, tried = cells_of(board), tried + 1
        below = {
            (x, y): (x, y + 1) for x, y in cells if (x, y + 1) not in portals.values()
        } | portals
        while falling := [c for c in holding(cells, "ABCD") if cells.get(below.get(c)) == "."]:
            cells |= {falling[0]: ".", below[falling[0]]: cells[falling[0]]}
        assert cells_of(rules.resolve(board).board) == cells, (rows, portals)
    assert tried > 8
