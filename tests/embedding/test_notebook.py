"""Boards draw themselves in a notebook."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

import rules_engine

from support import LEVELS, PLAYABLE, rules

SVG = "{http://www.w3.org/2000/svg}"


def picture(thing):
    root = ElementTree.fromstring(thing._repr_svg_().encode())
    assert root.tag == f"{SVG}svg"
    return root


def labels(root):
    return [text.text for text in root.iter(f"{SVG}text")]


def one_tile(symbol, **tile):
    data = {"tiles": {symbol: tile}, "board": {"width": 1, "height": 1}, "name": "</svg><script>"}
    return rules_engine.load(data).board([[1]])


@pytest.mark.parametrize("name", PLAYABLE + LEVELS, ids=lambda name: Path(name).stem)
def test_every_tile_is_drawn_with_its_symbol_and_colour(name):
    game = rules(name).new_game(seed=0)
    game.autoplay(max_moves=3)
    board = game.board
    cells = [(x, y) for y in range(board.height) for x in range(board.width)]
    tiles = [tile for cell in cells if (tile := board.tile(*cell)) and not tile.hole]
    root = picture(board)
    assert labels(root) == [tile.symbol for tile in tiles] != []
    assert {tile.color for tile in tiles} <= {shape.get("fill") for shape in root.iter()}
    assert game._repr_svg_() == board._repr_svg_()


@pytest.mark.parametrize("symbol", ["<", "&", "<script>", "<!--", "]]>", "\"'", "&lt", "🟥"])
def test_a_hostile_symbol_stays_text(symbol):
    root = picture(one_tile(symbol, name='"><script>'))
    assert labels(root) == [symbol]
    assert {shape.tag for shape in root.iter()} == {
        shape.tag for shape in picture(one_tile("A")).iter()
    }


@pytest.mark.parametrize("symbol", ["\x00", "\x1b", "\ud800", "\ufffe", "\uffff"], ids=ascii)
def test_a_symbol_that_xml_forbids_never_reaches_a_picture(symbol):
    with pytest.raises(rules_engine.RulesetError):
        one_tile(symbol)


def test_a_colour_cannot_carry_markup():
    with pytest.raises(rules_engine.RulesetError, match="colour"):
        one_tile("A", color='red" onload="x')


def test_a_huge_board_falls_back_to_short_text():
    board = rules_engine.load({"tiles": "A", "board": {"width": 500, "height": 500}}).board()
    assert board._repr_svg_() is None
    assert len(repr(board)) < 80
