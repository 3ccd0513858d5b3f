"""From `[board]` and `[layers]` to the board that a game starts from."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules_engine.core.grid import board_input
from rules_engine.core.grid.board import Board, make_board
from rules_engine.core.grid.geometry import Grid
from rules_engine.core.grid.links import check_links
from rules_engine.core.grid.tileset import TileSet
from rules_engine.loading.formats.options import Key
from rules_engine.loading.formats.spec import BoardSpec, RulesetSpec
from rules_engine.support import limits
from rules_engine.support.chance import Bag
from rules_engine.support.errors import BoardError

ReportRow = Callable[[Key, str, int | None], None]  # a fault, and its line within board text


def shape_faults(spec: RulesetSpec) -> list[tuple[Key, str]]:
    board = spec.board
    faults: list[tuple[Key, str]] = []
    if board.width * board.height > limits.MAX_CELLS:
        size = f"{board.width}x{board.height}"
        faults.append((("board",), f"{size} is more than the limit of {limits.MAX_CELLS:,} cells"))
    if board.hidden_rows >= board.height:
        faults.append((("board", "hidden_rows"), f"it must be below the height, {board.height}"))
    if board.each and spec.players == 1:
        faults.append((("board", "each"), "there is only one player"))
    if board.grid == "hex" and any(kind.links for kind in spec.kinds.values()):
        faults.append((("board", "grid"), "linked tiles need a square grid"))
    if len(spec.layers) > limits.MAX_LAYERS:
        faults.append((("layers",), f"a board has at most {limits.MAX_LAYERS} layers"))
    return faults


def build_layout(
    spec: RulesetSpec, tiles: TileSet, report: ReportRow
) -> tuple[Board, dict[int, Bag]]:
    """The layout, and what its `?` cells may be. What cannot be read is left empty."""
    width, height = spec.board.width, spec.board.height

    def attempt(key: Key, read: Callable[..., Any], *args: object) -> Any:
        try:
            return read(*args)
        except BoardError as error:
            report(key, error.message, error.line)
            return bytes(width * height)

    stand_ins, bags = _stand_ins(spec, tiles)
    cells = attempt(("board", "layout"), _read_cells, spec.board, stand_ins)
    undecided = (
        {cell: bags[code] for cell, code in enumerate(cells) if code in bags} if bags else {}
    )
    cells = cells.translate(bytes(0 if code in bags else code for code in range(256)))
    layers = b""
    for name, rows in spec.layers.items():
        values = attempt(("layers", name), board_input.read_layer, name, rows, width, height)
        buried = (cell for cell, value in enumerate(values) if value and tiles.holes[cells[cell]])
        if (cell := next(buried, None)) is not None:
            y, x = divmod(cell, width)
            report(
                ("layers", name), f"({x}, {y}) lies under a hole, where nothing can reach it", y + 1
            )
        layers += values
    grid = Grid(width, height, spec.board.hidden_rows, spec.board.grid == "hex")
    layout = make_board(tiles, grid, cells, layers)
    if not undecided:
        attempt(("board", "layout"), check_links, layout)
    return layout, undecided


def _stand_ins(spec: RulesetSpec, tiles: TileSet) -> tuple[TileSet, dict[int, Bag]]:
    """The tiles, with one more for `?` and each kind of it; and by code, what those may be."""
    if "?" not in str(spec.board.layout) or tiles.reader.find("?") is not None:
        return tiles, {}
    weights = {tile.symbol: tile.weight for tile in tiles.tiles}
    more, bags = list(tiles.tiles), {}
    for kind, suffix in [(None, ""), *((name, kind.suffix) for name, kind in spec.kinds.items())]:
        bag = Bag((tile.code, weights[tile.base]) for tile in tiles.tiles if tile.kind == kind)
        if len(bag.codes) and f"?{suffix}" not in tiles.codes and len(more) < limits.MAX_TILES:
            more.append(replace(more[0], symbol=f"?{suffix}", code=len(more) + 1, aliases=()))
            bags[len(more)] = bag
    return TileSet(more, tiles.layers, tiles.blanks), bags


def _read_cells(board: BoardSpec, tiles: TileSet) -> bytes:
    if not board.layout:
        return bytes(board.width * board.height)
    rows = board_input.read_cells(board.layout, None, tiles, Grid(board.width, board.height, 0))
    if len(rows) != board.height:
        raise BoardError(f"this has {len(rows)} rows, but the board is {board.height} high")
    return b"".join(rows)
