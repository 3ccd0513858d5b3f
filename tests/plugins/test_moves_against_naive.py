"""`path`, `walk`, `shift`, `act`, and `swap` and `tap`'s options, against plain statements."""

from itertools import pairwise

import pytest
from naive import CORNERS, SIDES, TILES, around, cells_of, flood, holding, random_rows

from support import tiny


def game_on(rows, move, **more):
    rules, board = tiny(rows, **{"tiles": TILES, "move": move, "detectors": []} | more)
    return rules.new_game(1, board), cells_of(board)


def after(game, move):
    copy = game.copy()
    copy.play(move)
    return cells_of(copy.board)


def check_moves(game, outcomes):
    """`outcomes` has the board that each legal move leaves."""
    assert set(game.legal_moves()) == set(outcomes)
    for move, cells in outcomes.items():
        assert after(game, move) == cells, (game.board, move)


def test_a_walk_reaches_what_a_flood_does():
    for rows, rng in random_rows("AB...X_", 40):
        most, diagonal = rng.choice([1, 2, 99]), rng.random() < 0.3
        directions = ["horizontal", "vertical", *["diagonal"] * diagonal]
        move = {
            "type": "walk",
            "max_path": most,
            "directions": directions,
            "jumps": rng.random() < 0.3,
        }
        game, cells = game_on(rows, move)
        ground = cells if move["jumps"] else holding(cells, ".")
        outcomes = {
            start + end: cells | {start: ".", end: cells[start]}
            for start in holding(cells, "AB")
            for end in flood([start], ground, SIDES + CORNERS * diagonal, most)
            if cells[end] == "."
        }
        check_moves(game, outcomes)


def test_a_swap_with_gaps_needs_one_tile_and_no_fixed_one():
    move = {"type": "swap", "free": True, "gaps": True, "requires": "changed"}
    for rows, _ in random_rows("AB..X_", 40):
        game, cells = game_on(rows, move)
        pairs = [(a, b) for a in cells for b in around(a, [(1, 0), (0, 1)]) if b in cells]
        check_moves(game, {
            a + b: cells | {a: cells[b], b: cells[a]}
            for a, b in pairs
            if cells[a] != cells[b] and {cells[a], cells[b]} <= set("AB.")
        })  # fmt: skip


def turned(cells, track, n):
    n = min(n, n - len(track), key=abs)
    track = [cell for cell in track if cells[cell] != "_"]
    tiles = [cells[cell] for cell in track]
    if "X" in tiles or not set(tiles) - {"."}:
        return None
    return cells | {track[(i + n) % len(track)]: tile for i, tile in enumerate(tiles)}


def test_a_line_or_a_ring_turns_round():
    for rows, _ in random_rows("AABBCC..X_", 30, (3, 5)):
        game, cells = game_on(rows, {"type": "shift"})
        lines = {(0, y): [c for c in cells if c[1] == y] for _, y in cells}
        lines |= {(1, x): [c for c in cells if c[0] == x] for x, _ in cells}
        outcomes = {
            (*k, n): turned(cells, t, n) for k, t in lines.items() for n in range(1, len(t))
        }
        check_moves(game, {move: end for move, end in outcomes.items() if end})

        game, cells = game_on(rows, {"type": "shift", "unit": "ring", "size": 3, "distance": 1})
        rim = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1)]
        corners = [cell for cell in cells if (cell[0] + 2, cell[1] + 2) in cells]
        outcomes = {(*c, n): turned(cells, around(c, rim), n) for c in corners for n in (1, 7)}
        check_moves(game, {move: end for move, end in outcomes.items() if end})


def slid(cells, dx, dy, distance, merges):
    """A tile at a time, from the leading edge, a cell at a time."""
    cells, merged = dict(cells), set()
    for cell in sorted(holding(cells, "ABC"), key=lambda c: -c[0] * dx - c[1] * dy):
        for _ in range(distance):
            ahead = (cell[0] + dx, cell[1] + dy)
            made = merges.get(cells[cell] + cells.get(ahead, "")) if ahead not in merged else None
            if cells.get(ahead) != "." and not made:
                break
            cells[cell], cells[ahead], cell = ".", made or cells[cell], ahead
            if made:
                merged.add(ahead)
                break
    return cells


def test_a_board_slides_and_merges():
    table, merges = {"A": "B", "B C": "D"}, {"AA": "B", "BC": "D", "CB": "D"}
    for rows, rng in random_rows("AAABBC....X"):
        distance = rng.choice([1, 2, 9])
        move = {"type": "shift", "unit": "board", "wrap": False, "distance": distance}
        game, cells = game_on(rows, move | {"merges": table}, effects=[])
        ways = enumerate([(0, -1), (1, 0), (0, 1), (-1, 0)])
        outcomes = {(d,): slid(cells, *way, distance, merges) for d, way in ways}
        check_moves(game, {move: end for move, end in outcomes.items() if end != cells})


def next_cells(cells, path, steps, loops):
    if not path:
        return {c for c in holding(cells, "AB") if cells[c] in map(cells.get, around(c, steps))}
    back_or_release = set(path[-2:]) if len(path) > 1 else set()
    if len(set(path)) < len(path):
        return back_or_release
    alike = {cell for cell in around(path[-1], steps) if cells.get(cell) == cells[path[-1]]}
    return back_or_release | (alike if loops else alike - set(path))


def test_a_path_grows_shrinks_closes_and_clears():
    released = set()
    for rows, rng in random_rows("AAAAAB.#", 200, (2, 4)):
        loops, diagonals = rng.random() < 0.6, rng.random() < 0.3
        game, cells = game_on(rows, {"type": "path", "loops": loops, "diagonals": diagonals})
        path = []
        while not game.over and (game.mid_turn or not game.moves):
            legal = game.legal_moves()
            assert set(legal) == next_cells(cells, path, SIDES + CORNERS * diagonals, loops)
            move = rng.choices(legal, [0.2 if move in path[-2:] else 1 for move in legal])[0]
            game.play(move)
            if game.mid_turn:
                path = path[:-1] if path[-2:-1] == [move] else [*path, move]
                assert game.path == path
        closed = len(set(path)) < len(path)
        gone = holding(cells, cells[path[0]]) if closed else path
        assert cells_of(game.board) == cells | dict.fromkeys(gone, ".")
        released.add(closed)
    assert released == {True, False}


def test_a_path_that_could_never_be_long_enough_cannot_start():
    game, _ = game_on("AAB/CCB/CDD", {"type": "path", "min": 3})
    assert game.legal_moves() == [(1, 1), (0, 2)]


def test_an_act_runs_its_effects_at_any_cell_that_where_allows():
    effects = [{"type": "hit", "where": "beside(origin)"}]
    for rows, _ in random_rows("AB._", 20):
        game, cells = game_on(rows, {"type": "act", "where": "empty", "effects": effects})
        check_moves(game, {
            cell: cells | {c: "." for c in around(cell) if cells.get(c, "_") != "_"}
            for cell in holding(cells, ".")
        })  # fmt: skip


@pytest.mark.parametrize("remember", [False, True])
def test_a_tap_takes_a_group_or_a_special(remember):
    move = {"type": "tap", "remember": remember, "specials": "#"}
    more = {"detectors": [{"type": "cluster", "min": 2}], "loop": {"cascade": False}}
    for rows, _ in random_rows("AABB.#", 30):
        game, cells = game_on(rows, move, **more)
        outcomes = {cell: cells | {cell: "."} for cell in holding(cells, "#")}
        for cell in holding(cells, "AB"):
            group = flood([cell], holding(cells, cells[cell]))
            if len(group) > 1 and (remember or cell == min(group, key=lambda c: c[::-1])):
                outcomes[cell] = cells | dict.fromkeys(group, ".")
        check_moves(game, outcomes)


def test_a_walk_is_seen_to_go_round():
    game, _ = game_on("AX./...", {"type": "walk"})
    route = [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]
    assert [(e.cell, e.to) for e in game.play((0, 0, 2, 0)).opening] == list(pairwise(route))
