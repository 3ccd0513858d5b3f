"""From `[pieces]` to shapes, and the dealer that hands them out."""

from __future__ import annotations

from rules_engine.core.grid.board_text import numbered_rows
from rules_engine.core.grid.pieces import Pieces
from rules_engine.core.resolution.future import Dealer, FromBag
from rules_engine.core.resolution.setup import Setup
from rules_engine.loading.building.part_setup import PartSetup
from rules_engine.loading.building.workshop import Workshop
from rules_engine.loading.formats.spec import PiecesSpec, Rows, ShapeSpec

_MOST_IN_A_BAG = 1000


def build_pieces(spec: PiecesSpec, workshop: Workshop) -> None:
    setup = PartSetup(workshop, ("pieces",), "pieces")
    if bool(spec.shapes) == (spec.shape is not None):
        setup.refuse("give either `shapes`, by tile, or one `shape`")
    bagful: list[int] = []
    if spec.shapes:
        drawn = {t: s if isinstance(s, ShapeSpec) else ShapeSpec(s) for t, s in spec.shapes.items()}
        codes = {tile: setup.code(tile, f"shapes.{tile}") for tile in drawn}
        shapes = {codes[t]: _cells(setup, spec, s.shape, f"shapes.{t}") for t, s in drawn.items()}
        boxes = {codes[tile]: _box(each.shape) for tile, each in drawn.items()}
        size, bag = 1, setup.bag({tile: each.weight for tile, each in drawn.items()}, "shapes")
        if spec.bag and sum(each.weight for each in drawn.values()) > _MOST_IN_A_BAG:
            setup.refuse(f"a bag holds at most {_MOST_IN_A_BAG:,} pieces", "bag")
        elif spec.bag:
            bagful = sorted(codes[t] for t, each in drawn.items() for _ in range(each.weight))
    else:
        if spec.bag:
            setup.refuse("only `shapes` can be put in a bag", "bag")
        cells = _cells(setup, spec, spec.shape or "#", "shape")
        shapes, size, bag = {tile.code: cells for tile in setup.tiles}, len(cells), setup.bag()
        boxes = dict.fromkeys(shapes, _box(spec.shape or "#"))
    workshop.profile.pieces = Pieces(shapes, size, spec.hand, spec.rotations, boxes)
    dealer = Dealer(FromBag(bag, size), "[pieces]", size, spec.preview, len(setup.tiles), -1)
    dealer.hand, dealer.bagful = spec.hand, bagful
    workshop.book.dealer = dealer


def _rows(drawing: Rows) -> list[str]:
    return ["".join(row.split()) for _, row in numbered_rows(drawing)]


def _box(drawing: Rows) -> tuple[int, int]:
    return max(map(len, _rows(drawing)), default=0), len(_rows(drawing))


def _cells(setup: Setup, spec: PiecesSpec, drawing: Rows, key: str) -> list[tuple[int, int]]:
    rows = _rows(drawing)
    marks = [mark for mark in "".join(rows) if mark != "."]
    numbered = sorted(marks) == list("123456789"[: len(marks)])
    plain = ["".join("#" if numbered and mark != "." else mark for mark in row) for row in rows]
    cells = setup.shape(plain, key)
    width, height = (max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True))
    fits = width <= setup.width and height <= setup.height
    if not (fits or (spec.rotations and height <= setup.width and width <= setup.height)):
        setup.refuse(f"{width}x{height} does not fit a {setup.width}x{setup.height} board", key)
    return (
        [cell for _, cell in sorted(zip(marks, cells, strict=False))]
        if numbered and marks
        else cells
    )
