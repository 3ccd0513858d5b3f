"""`one-two-three`, `sevens`, `rockets`, `rosettes`, `sweep` and `rising`, against plain rules."""

import random
from collections import Counter
from itertools import combinations

import pytest
from naive import GAMES, around, cells_of, fallen, flood, groups_of, hex_around, holding, turns

import rules_engine

from support import COMPILED, events_of, rules


def slid_once(line):
    """Towards its start; None if nothing moves."""
    for i in range(3):
        a, b = line[i : i + 2]
        if b and (not a or {a, b} == {1, 2} or a == b > 2):
            return [*line[:i], a + b, *line[i + 2 :], 0]
    return None


@pytest.mark.parametrize("seed", GAMES)
def test_one_two_three(seed):
    start = rules("one-two-three").new_game(seed)
    deck = [tile for tile in cells_of(start.board).values() if tile != "."]
    assert len(deck) == 9
    for before, move, result, game in turns("one-two-three", seed, 200, "beam"):
        old, new = (
            {c: int(t.strip(".") or 0) for c, t in cells_of(g.board).items()}
            for g in (before, game)
        )
        columns, rows = (
            [[(i, j) for j in range(4)] for i in range(4)],
            [[(j, i) for j in range(4)] for i in range(4)],
        )
        ways = [columns, [row[::-1] for row in rows], [column[::-1] for column in columns], rows]
        slides = [[(line, slid_once([old[c] for c in line])) for line in way] for way in ways]
        assert before.legal_moves() == [(d,) for d in range(4) if any(s for _, s in slides[d])]
        moved = [(line, tiles) for line, tiles in slides[move[0]] if tiles]
        slid = old | {c: tile for line, tiles in moved for c, tile in zip(line, tiles, strict=True)}
        (entering,) = before.preview
        assert new in [slid | {line[-1]: int(entering)} for line, _ in moved]
        assert game.scores == [sum(3 ** (n // 3).bit_length() for n in new.values() if n > 2)]
        assert int(entering) <= max(3, max(old.values()) // 8)
        assert result.chains <= 1
        deck += [entering] * (int(entering) <= 3)
    for first in range(0, len(deck) - 11, 12):
        assert Counter(deck[first : first + 12]) == {"1": 4, "2": 4, "3": 4}


def test_one_tile_in_21_is_a_bonus():
    board, games = "192 . . . / . . . . / . . . . / . . . .", 8400 if COMPILED else 840
    dealt = Counter(rules("one-two-three").new_game(n, board).preview[0] for n in range(games))
    assert set(dealt) == {"1", "2", "3", "6", "12", "24"}
    spread = 4 * (games / 21) ** 0.5
    assert abs(dealt["6"] + dealt["12"] + dealt["24"] - games / 21) < spread


def resolve_sevens(cells, revealed, chain):
    """`revealed` gives the numbers that the game found under its grey discs, by step and cell."""
    score = 0
    while True:
        cells = fallen(cells)
        discs = holding(cells, "1234567GC")
        runs = {
            cell: [
                len(flood([cell], discs, ways)) for ways in ([(1, 0), (-1, 0)], [(0, 1), (0, -1)])
            ]
            for cell in holding(cells, "1234567")
        }
        gone = [cell for cell, lengths in runs.items() if int(cells[cell]) in lengths]
        if not gone:
            return cells, score, chain
        for cell in holding(cells, "GC"):
            blows = len({*around(cell)} & {*gone})
            if blows:
                cells[cell] = "C" if (cells[cell], blows) == ("G", 1) else revealed[chain][cell]
        cells |= dict.fromkeys(gone, ".")
        score += len(gone) * [7, 39, 109, 224, 391, 617, 907, 1267, 1701, 2213][min(chain, 9)]
        score += 70_000 * (set(cells.values()) == {"."})
        chain += 1


@pytest.mark.parametrize("seed", GAMES)
def test_sevens(seed):
    rises = [sum(max(5, 30 - n) for n in range(level)) for level in range(1, 40)]
    for number, (before, move, result, game) in enumerate(turns("sevens", seed, 240, "greedy"), 1):
        made = [[e for e in step.events if e.type == "create"] for step in result.steps]
        revealed = [{e.cell: e.tile for e in each if e.tile.isdigit()} for each in made]
        cells = cells_of(before.board) | {(move[0], 0): before.preview[0]}
        cells, score, chain = resolve_sevens(cells, revealed, 0)
        lost = number in rises and any(cells[x, 0] != "." for x in range(7))
        if number in rises:
            cells = {(x, y): cells.get((x, y + 1), "G") for x, y in cells}
            cells, more, chain = resolve_sevens(cells, revealed, chain)
            score += more + 7000
        assert (cells_of(game.board), result.score, result.chains) == (cells, score, chain)
        assert game.over == (lost or "." not in cells.values())


def special_for(shape):
    def longest(cell, way):
        return len(flood([cell], shape, [way, (-way[0], -way[1])]))

    runs = [(longest(cell, (1, 0)), longest(cell, (0, 1))) for cell in shape]
    if max(map(max, runs)) >= 5:
        return "@"
    if max(map(min, runs)) >= 3:
        return "*"
    if max(map(max, runs)) == 4:
        return "rocket"
    return "+" if any({*around(cell, SQUARE)} <= shape for cell in shape) else None


SQUARE = [(0, 0), (1, 0), (0, 1), (1, 1)]


def test_rockets_make_one_special_for_each_shape():
    figures = [SQUARE, [(0, 0), (1, 0), (2, 0)], [(0, 0), (0, 1), (0, 2)]]
    still = rules_engine.load("rockets", overrides={"refill.type": "none", "after": []})
    made = Counter()
    for seed in range(200 if COMPILED else 20):
        rng = random.Random(seed)
        board = still.board(["".join(rng.choices("RRGBY", k=9)) for _ in range(9)])
        cells, shapes = cells_of(board), set()
        for colour in "RGBY":
            laid = [around(cell, figure) for cell in cells for figure in figures]
            matched = {c for each in laid if {*map(cells.get, each)} == {colour} for c in each}
            shapes |= groups_of(matched)
        events = still.resolve(board).steps[0].events
        created = {e.cell: e.tile for e in events if e.type == "create"}
        assert {e.cell for e in events if e.type == "clear"} == set().union(*shapes)
        for shape in shapes:
            found = ["rocket" if t in "-|" else t for cell, t in created.items() if cell in shape]
            assert found == [special_for(shape)] * bool(special_for(shape)), board
            made.update(found)
    assert len(made) == 4


PLAIN = ["RGBYRGBYR", "BYRGBYRGB"] * 4 + ["RGBYRGBYR"]


def first_blow(specials, move, level=None):
    """The cells that go in the first step, when the one goal is in the far corner."""
    more = {
        "refill.type": "none",
        "after": [],
        "layers.jelly": "/".join(["." * 9] * 8 + ["1" + "." * 8]),
    }
    loaded = rules_engine.load("rockets", overrides=more | ({"level": level} if level else {}))
    board = loaded.board(PLAIN)
    board[5, 2], board[6, 2] = specials
    step = loaded.new_game(0, board).play(move).steps[0]
    return {event.cell for event in step.events if event.type == "clear"}


JELLY = {"moves": 5, "goals": [{"clear": "jelly"}]}


@pytest.mark.parametrize(
    ("specials", "there"),
    [
        ("+R", {(0, 8)}),
        ("+-", {(x, 8) for x in range(9)}),
        ("+|", {(0, y) for y in range(9)}),
        ("+*", {(x, y) for x in range(3) for y in range(6, 9)}),
    ],
)
def test_a_propeller_carries_its_partner_to_a_goal(specials, there):
    assert first_blow(specials, (5, 2, 6, 2), JELLY) == {(6, 2), *around((6, 2)), *there}


def test_with_no_goal_a_propeller_hits_any_other_tile():
    gone = first_blow("+R", (5, 2))
    assert len(gone) == 6 and {(5, 2), *around((5, 2))} < gone


def test_a_light_ball_turns_the_commonest_colour_into_rockets_that_go_off():
    rows = {y for x, y in first_blow("@-", (5, 2, 6, 2)) if x == 1}
    assert rows == set(range(9))


def triples(cells):
    trios = [
        {cell, a, b}
        for cell in cells
        for a, b in combinations(hex_around(cell), 2)
        if b in hex_around(a) and a in cells and b in cells
    ]
    return [trio for trio in trios if len({cells[cell] for cell in trio}) == 1]


def rosettes(cells):
    rings = {cell: {*map(cells.get, hex_around(cell))} for cell in cells}
    return [cell for cell, ring in rings.items() if len(ring) == 1 and None not in ring]


@pytest.mark.parametrize("seed", GAMES[:2])
def test_rosettes(seed):
    for before, _, result, _ in turns("rosettes", seed, 4):
        cells, outcomes = cells_of(before.board), {}
        for cell in cells:
            right, below_right, below_left = hex_around(cell)[:3]
            for k, ring in enumerate([[cell, below_right, below_left], [cell, right, below_right]]):
                for n in (1, 2) if set(ring) <= set(cells) else ():
                    turned = cells | {ring[(i + n) % 3]: cells[c] for i, c in enumerate(ring)}
                    if triples(turned) or rosettes(turned):
                        outcomes[*cell, k, n] = turned
        assert set(before.legal_moves()) == set(outcomes)
        assert result.steps[0].matches


def test_rosettes_join_their_triples_and_make_stars():
    still, stars = rules_engine.load("rosettes", overrides={"refill.type": "none"}), 0
    for seed in range(100 if COMPILED else 10):
        rng = random.Random(seed)
        board = still.board(["".join(rng.choices("RRRRGGB", k=8)) for _ in range(9)])
        cells, joined, step = cells_of(board), [], still.resolve(board).steps[0]
        for trio in triples(cells):
            overlapping = [each for each in joined if each & trio]
            joined = [each for each in joined if not each & trio] + [trio.union(*overlapping)]
        rings = [set(hex_around(cell)) for cell in rosettes(cells)]
        assert Counter(frozenset(m.cells) for m in step.matches) == Counter(
            map(frozenset, joined + rings)
        )
        assert {e.cell for e in step.events if e.type == "create"} == set(rosettes(cells))
        stars += len(rings)
    assert stars


def squares_of(cells):
    laid = [around(cell, SQUARE) for cell in holding(cells, "OW")]
    return [set(each) for each in laid if len({*map(cells.get, each)}) == 1]


@pytest.mark.parametrize("seed", GAMES)
def test_sweep(seed):
    passes = Counter()
    for number, (before, (x, turn), _, game) in enumerate(turns("sweep", seed, 120, "greedy")):
        cells = {cell: tile[0] for cell, tile in cells_of(before.board).items()}
        if cells[x, 1] + cells[x + 1, 1] != "..":
            assert game.reason == "topped out"
            break
        corners = [(x, 0), (x + 1, 0), (x + 1, 1), (x, 1)]
        cells = fallen(
            cells | {corners[(i + turn) % 4]: t for i, t in enumerate(before.preview[0])}
        )
        for group in groups_of(set().union(*squares_of(cells))):
            if max(x for x, _ in group) // 4 == number % 4:
                passes[number // 4] += sum(square <= group for square in squares_of(cells))
                cells |= dict.fromkeys(group, ".")
        cells = fallen(cells)
        marked = set().union(*squares_of(cells))
        assert cells_of(game.board) == {c: tile + "*" * (c in marked) for c, tile in cells.items()}
        assert game.scores == [sum(n * (160 if n >= 4 else 40) for n in passes.values())]


def closed(cells):
    columns = [[cells[x, y] for y in range(15)] for x in range(12)]
    left, right = (
        sorted(half, key=lambda c: c[-1] == ".") for half in (columns[5::-1], columns[6:])
    )
    return {(x, y): [*left[::-1], *right][x][y] for x, y in cells}


@pytest.mark.parametrize("seed", GAMES)
def test_rising(seed):
    for number, (before, move, result, game) in enumerate(turns("rising", seed, 120), 1):
        cells = cells_of(before.board)
        groups = [g for colour in "RGB" for g in groups_of(holding(cells, colour)) if len(g) >= 3]
        listed = {frozenset(before.cells(each)) for each in before.legal_moves()}
        assert listed == {*groups, frozenset()}
        cells = closed(fallen(cells | dict.fromkeys(before.cells(move), ".")))
        lost = number % 3 == 0 and any(cells[x, 0] != "." for x in range(12))
        if number % 3 == 0:
            new = {event.cell: event.tile for event in events_of(result) if event.type == "create"}
            cells = {(x, y): cells.get((x, y + 1)) or new[x, y] for x, y in cells}
        assert cells_of(game.board) == cells
        assert (game.over, game.winner) == (
            lost or number == 120,
            0 if number == 120 and not lost else None,
        )
