"""Hex grids: one key changes what is next to what."""

from dataclasses import dataclass

import pytest
from naive import TILES, cells_of, flood, hex_around, holding, random_rows

import rules_engine
from rules_engine import Bot, Detector, RulesetError
from rules_engine.testing import check_part

from support import EXAMPLES, offering, text, tiny

HEX = {"grid": "hex"}


def onward(cell, way):
    return hex_around(cell)[way]


def found(rules, board):
    """The matches, once each way of asking has given the same."""
    matches = rules.detect(board)
    for cell in cells_of(board):
        assert rules.detect(board, cell) == [m for m in matches if cell in m.cells]
    return sorted(sorted(match.cells) for match in matches)


def test_a_cluster_is_a_plain_flood():
    for rows, rng in random_rows("AABB.#"):
        least = rng.randint(1, 4)
        rules, board = tiny(rows, {"type": "cluster", "min": least}, tiles=TILES, board=HEX)
        cells = cells_of(board)
        groups = {
            frozenset(flood([c], holding(cells, cells[c]), hex_around))
            for c in holding(cells, "AB")
        }
        assert found(rules, board) == sorted(sorted(g) for g in groups if len(g) >= least)


def test_a_line_is_a_plain_walk_along_three_axes():
    for rows, rng in random_rows("AAAB.", sides=(2, 8)):
        least = rng.randint(2, 4)
        rules, board = tiny(rows, {"type": "line", "min": least}, board=HEX)
        cells, lines = cells_of(board), []
        for cell, way in ((cell, way) for cell in holding(cells, "AB") for way in range(3)):
            line = [cell]
            while cells.get(onward(line[-1], way)) == cells[cell]:
                line.append(onward(line[-1], way))
            if len(line) >= least and cells.get(onward(cell, way + 3)) != cells[cell]:
                lines.append(sorted(line))
        assert found(rules, board) == sorted(lines)
        assert all(match.lines == [match] for match in rules.detect(board))


def test_a_drawing_of_one_row_lies_along_every_axis():
    for rows, _ in random_rows("AAB.", 30):
        rules, board = tiny(rows, {"type": "pattern", "shape": "aba", "rotations": True}, board=HEX)
        cells = cells_of(board)
        threes = [[onward(c, way), c, onward(c, way + 3)] for c in cells for way in range(3)]
        assert found(rules, board) == sorted(
            sorted(three)
            for three in threes
            if "".join(cells.get(c, "?") for c in three) in ("ABA", "BAB")
        )


@pytest.mark.parametrize("centre", [(2, 2), (2, 3), (0, 1), (5, 0)])
def test_blasts_and_neighbours_ask_the_grid(centre):
    def gone(**effect):
        where = f"x == {centre[0]} and y == {centre[1]}"
        more = {"board": HEX, "detectors": [], "after": [{"type": "hit", "where": where} | effect]}
        rules, board = tiny("/".join(["A" * 6] * 6), **more)
        return set(holding(cells_of(rules.resolve(board).board), "."))

    every = [(x, y) for x in range(6) for y in range(6)]
    assert gone(area="square", size=5) == flood([centre], every, hex_around, 2)
    slants = [
        flood([centre], every, lambda cell, way=way: [onward(cell, way)]) for way in (1, 2, 4, 5)
    ]
    assert gone(area="column") == set().union(*slants)
    beside = gone(where=f"beside(x == {centre[0]} and y == {centre[1]})")
    assert beside == set(hex_around(centre)) & set(every)


@pytest.mark.parametrize("kind", ["swap", "walk", "drag", "path"])
def test_moves_go_to_the_six_neighbours(kind):
    options = {"swap": {"free": True}, "walk": {"max_path": 1}}.get(kind, {})
    rows = ".../.A./..." if kind == "walk" else "AAA/AAA/AAA"
    rules, board = tiny(rows, board=HEX, move={"type": kind, **options})
    game = rules.new_game(1, board)
    if kind in ("drag", "path"):
        game.play((1, 1))
    pairs = [{move[:2], move[2:] or (1, 1)} for move in game.legal_moves()]
    assert {cell for pair in pairs if (1, 1) in pair for cell in pair} == {
        (1, 1),
        *hex_around((1, 1)),
    }


def test_a_hit_beside_a_match_reaches_six_cells():
    effects = [{"type": "clear_adjacent", "tiles": "#"}]
    rules, board = tiny(
        "###/#A#/###", {"type": "cluster", "min": 1}, tiles=TILES, board=HEX, effects=effects
    )
    assert text(rules.resolve(board).board) == "#../.../#.."


@pytest.mark.parametrize(
    "name", ["gomoku", "samegame", "match3", "pente", "dots", "color-lines", "pad"]
)
def test_one_key_makes_a_hex_game(name):
    game = rules_engine.load(name, overrides={"board.grid": "hex"}).new_game(1)
    assert len(game.autoplay(max_moves=5)) == 5 and game.board.grid.hex


@pytest.mark.parametrize(
    ("name", "more", "message"),
    [
        ("puyo", {}, "'pair' does not work on a hex grid"),
        ("tetrominoes", {}, "'piece' does not work on a hex grid"),
        ("match3", {"gravity.slide": True}, "no corners"),
        ("panels-endless", {}, "rows come in twos"),
    ],
)
def test_what_has_no_meaning_there_is_refused(name, more, message):
    with pytest.raises(RulesetError, match=message):
        rules_engine.load(name, overrides={"board.grid": "hex", **more})


def test_a_plugin_is_given_a_hex_grid_only_if_it_says_so():
    with pytest.raises(RulesetError, match=r'grids = \("square", "hex"\)'):
        tiny("AA/AA", {"type": "square"}, [EXAMPLES / "square.py"], board=HEX)
    with pytest.raises(RulesetError, match="hex grid"):
        rules_engine.load("bubbles", [offering("bots", old=type("Old", (Bot,), {}))]).bot("old")

    @dataclass
    class Twins(Detector):
        grids, reach = ("square", "hex"), 1

        def detect(self, board):
            for cell in range(board.size):
                other = board.grid.step(cell, 0, 1)
                if other >= 0 and board.code(cell) == board.code(other) != 0:
                    yield board.match([cell, other])

    check_part(Twins, {"tiles": "AB", "board": {"width": 4, "height": 5, **HEX}}, boards=6)


def test_guards_stand_on_the_line_s_own_axis():
    line = {"type": "line", "min": 3, "directions": ["diagonal"]}
    effects = [{"type": "guard", "tile": "B"}]
    loaded, board = tiny("...../.A.../..A../..A../.....", line, board=HEX, effects=effects)
    assert text(loaded.resolve(board).board) == ".B.../.A.../..A../..A../...B."
