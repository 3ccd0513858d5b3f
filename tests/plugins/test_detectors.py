"""The detectors against outside answers and against naive searches."""

import random

import pytest

import rules_engine

from support import outside_data, tiny

STEPS = {"horizontal": [(1, 0)], "vertical": [(0, 1)], "diagonal": [(1, 1), (-1, 1)]}
TILES = {
    "A": {},
    "B": {},
    "a": {"matches": "A"},
    "*": {"wild": True},
    "?": {"wild": True},
    "#": {"matches": False},
}


def random_case(seed, detector):
    rng = random.Random(seed)
    width, height = rng.randint(1, 9), rng.randint(1, 9)
    hidden = rng.choice([0, 0, min(2, height - 1)])
    mix = rng.choice(["AAAB.", "AB", "A", "AAaBB*.#", "AB**?", "AAAAAAB*"])
    tiles = TILES if set(mix) - set("AB.") else "AB"
    rows = ["".join(rng.choice(mix) for _ in range(width)) for _ in range(height)]
    rules, board = tiny("/".join(rows), detector, tiles=tiles, board={"hidden_rows": hidden})
    grid = {
        (x, y): c.upper().replace("?", "*")
        for y, row in enumerate(rows)
        for x, c in enumerate(row)
        if y >= hidden
    }
    return rules, board, grid


def cells_for(grid, colour):
    return {cell for cell, symbol in grid.items() if symbol in (colour, "*")}


def naive_lines(grid, options):
    for colour in "AB":
        cells = cells_for(grid, colour)
        for dx, dy in (step for name in options["directions"] for step in STEPS[name]):
            for x, y in cells:
                if (x - dx, y - dy) in cells:
                    continue
                run = [(x, y)]
                while (run[-1][0] + dx, run[-1][1] + dy) in cells:
                    run.append((run[-1][0] + dx, run[-1][1] + dy))
                longest = options.get("max", 99)
                too_long = len(run) > longest and options["overlong"] == "ignore"
                if any(grid[cell] == colour for cell in run) and not too_long:
                    pieces = [run[i : i + longest] for i in range(0, len(run), longest)]
                    yield from ((colour, piece) for piece in pieces if len(piece) >= options["min"])


def components(items, linked):
    groups = []
    for item in items:
        near = [group for group in groups if any(linked(item, other) for other in group)]
        groups = [group for group in groups if group not in near]
        groups.append([item, *(other for group in near for other in group)])
    return groups


def distance(a, b, diagonals=False):
    return (max if diagonals else sum)((abs(a[0] - b[0]), abs(a[1] - b[1])))


def reading_order(cells):
    return sorted(set(cells), key=lambda cell: cell[::-1])


def assert_finds(rules, board, expected):
    matches = rules.detect(board)
    assert sorted((match.tile, match.cells) for match in matches) == sorted(expected)
    assert [list(match.ids) for match in matches] == sorted(list(match.ids) for match in matches)
    scanner = rules._book.detectors.scanners[0]
    for y in range(board.height):
        for x in range(board.width):
            through = [match for match in matches if (x, y) in match.cells]
            assert rules.detect(board, at=(x, y)) == through
            assert scanner.has_match_at(board, x, y) == bool(through)


def random_line_options(rng):
    options = {
        "type": "line",
        "min": rng.randint(2, 5),
        "overlong": rng.choice(["split", "ignore"]),
    }
    options["directions"] = rng.sample(list(STEPS), rng.randint(1, 3))
    return options | ({"max": options["min"] + rng.randint(0, 2)} if rng.random() < 0.5 else {})


@pytest.mark.parametrize("block", range(3))
def test_lines_equal_a_naive_search(block):
    for seed in range(block * 70, block * 70 + 70):
        options = random_line_options(random.Random(-seed))
        rules, board, grid = random_case(seed, options)
        assert_finds(rules, board, list(naive_lines(grid, options)))


@pytest.mark.parametrize(("merge", "reach"), [("crossing", 0), ("touching", 1)])
def test_merged_lines_equal_a_naive_search(merge, reach):
    def linked(a, b):
        return a[0] == b[0] and any(distance(p, q) <= reach for p in a[1] for q in b[1])

    for seed in range(50):
        options = random_line_options(random.Random(-seed)) | {
            "merge": merge,
            "min_group": 2 + seed % 5,
        }
        rules, board, grid = random_case(seed, options)
        groups = components(list(naive_lines(grid, options)), linked)
        merged = [(g[0][0], reading_order(cell for _, line in g for cell in line)) for g in groups]
        assert_finds(rules, board, [m for m in merged if len(m[1]) >= options["min_group"]])


@pytest.mark.parametrize("diagonals", [False, True])
def test_clusters_equal_a_naive_search(diagonals):
    for seed in range(90):
        smallest = 1 + seed % 5
        rules, board, grid = random_case(
            seed, {"type": "cluster", "min": smallest, "diagonals": diagonals}
        )
        expected = [
            (colour, reading_order(group))
            for colour in "AB"
            for group in components(
                cells_for(grid, colour), lambda a, b: distance(a, b, diagonals) == 1
            )
            if len(group) >= smallest and any(grid[cell] == colour for cell in group)
        ]
        assert_finds(rules, board, expected)


def test_patterns_equal_a_naive_search():
    forms = [[(0, 0), (1, 0), (2, 0), (1, 1)], [(1, 0), (0, 1), (1, 1), (2, 1)],
             [(0, 0), (0, 1), (1, 1), (0, 2)], [(1, 0), (0, 1), (1, 1), (1, 2)]]  # fmt: skip
    for seed in range(40):
        rules, board, grid = random_case(
            seed, {"type": "pattern", "shape": ["###", ".#."], "rotations": True}
        )
        placements = [
            [(x + i, y + j) for i, j in form] for form in forms for x in range(9) for y in range(9)
        ]
        expected = [
            (colour, cells)
            for cells in placements
            for colour in "AB"
            if {grid.get(cell) for cell in cells} - {"*"} == {colour}
        ]
        assert_finds(rules, board, expected)


@pytest.mark.parametrize(
    ("options", "count"), [({}, 0), ({"rotations": True}, 0), ({"mirrors": True}, 1)]
)
def test_a_mirror_image_is_not_a_rotation(options, count):
    rules, board = tiny(".AA/AA.", {"type": "pattern", "shape": "##./.##", **options})
    assert len(rules.detect(board)) == count


def test_the_original_skip_scan_s_answers():
    for case in outside_data("skip_scan.json"):
        options = {key: case[key] for key in ("directions", "min", "max")}
        rules, board = tiny("/".join(case["rows"]), {"type": "line", **options})
        assert sorted(list(match.ids) for match in rules.detect(board)) == sorted(case["matches"])


def test_pad_combos():
    for case in outside_data("pad_combos.json"):
        rules = rules_engine.load("pad", overrides={"detectors.0.min_group": case["min_group"]})
        assert len(rules.detect(rules.board(case["rows"]))) == case["combos"], case


def test_a_merged_match_remembers_its_lines():
    rules, board = tiny("AAA/A../A..", {"type": "line", "merge": "crossing"})
    (match,) = rules.detect(board)
    assert sorted(line.cells for line in match.lines) == [
        [(0, 0), (0, 1), (0, 2)],
        [(0, 0), (1, 0), (2, 0)],
    ]


def test_cells_that_wrap_round_the_edge_are_no_line():
    _, board = tiny("..A/AA.")
    assert board.match([2, 3, 4]).lines == []
    assert board.match([(1, 1), (2, 0)]).lines != []


def test_each_detector_can_have_its_own_tiles():
    detectors = [{"type": "cluster", "min": 3, "tiles": "B"}, {"type": "line", "tiles": ["A"]}]
    rules, board = tiny("AAAC/BB.C/BAAC/.A..", detectors=detectors)
    assert [(m.detector, m.tile, len(m)) for m in rules.detect(board)] == [(0, "B", 3), (1, "A", 3)]


def test_a_cluster_s_first_cell_is_its_root():
    rules = rules_engine.load("puyo-simple")
    board = rules.board("R...../G...../RB..../BBBGGG/RROGRG/RGGOOR/GOORRG")
    assert [(m.tile, len(m), m.ids[0]) for m in rules.detect(board)] == [("B", 4, 43), ("G", 5, 51)]


def test_a_board_that_is_scanned_in_several_bands():
    rng = random.Random(0)
    rows = ["".join(rng.choices("AAB", k=60)) for _ in range(45)]
    options = {"type": "line", "min": 4, "directions": list(STEPS)}
    rules, board = tiny("/".join(rows), options, board={"hidden_rows": 1})
    grid = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if y}
    matches = rules.detect(board)
    assert sorted((m.tile, m.cells) for m in matches) == sorted(naive_lines(grid, options))
    assert [list(m.ids) for m in matches] == sorted(list(m.ids) for m in matches)
