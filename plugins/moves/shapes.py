"""The shape of each move's pieces."""

from collections.abc import Mapping

from rules_engine import Pieces, Setup, Shape

Cells = list[tuple[int, int]]
Kicks = Mapping[tuple[int, int], Cells]


def upright(size: int, x: int, y: int) -> Shape:
    """A turn takes the bottom tile to the top."""
    turns = [[(0, (i + turn) % size) for i in range(size)] for turn in range(size)]
    return Shape(turns, {}, (x, y, 0), y, False)


def pair(setup: Setup, x: int) -> Shape:
    """A partner that has no room pushes its pivot away, but no higher than it entered itself."""
    partners = [(0, -1), (1, 0), (0, 1), (-1, 0)]
    kicks = {
        (old, new): [(0, 0), (-dx, -dy)]
        for new, (dx, dy) in enumerate(partners)
        for old in ((new + 1) % 4, (new - 1) % 4)
    }
    if 0 < x < setup.width - 1:  # it may enter between two tall columns, and flip there
        kicks |= {(0, 2): [(0, -1)], (2, 0): [(0, 1)]}
    y = setup.hidden_rows
    return Shape([[(0, 0), partner] for partner in partners], kicks, (x, y, 0), y - 1, False)


def boxed(setup: Setup, pieces: Pieces, code: int, x: int | None, steered: bool) -> Shape:
    """It enters flat. A turn keeps the bottom left of its box, or else gives way to the left."""
    turns = [pieces.cells(code, turn) for turn in range(4 if pieces.rotations else 1)]
    rights, bottoms = ([max(cell[axis] for cell in cells) for cells in turns] for axis in (0, 1))
    kicks = {
        (old, new): [
            (-left, bottoms[old] - bottoms[new])
            for left in range(max(rights[new] - rights[old], 0) + 1)
        ]
        for old in range(4 * pieces.rotations)
        for new in ((old + 1) % 4, (old - 1) % 4)
    }
    flat = bottoms.index(min(bottoms))
    room, y = setup.width - 1 - rights[flat], 0 if steered else -1 - bottoms[flat]
    entry = (room // 2 if x is None else min(x, room), y, flat)
    return Shape(turns, kicks, entry, 0 if steered else -1 - max(bottoms), steered)


def kicking(setup: Setup, pieces: Pieces, code: int, x: int | None, kicks: Kicks) -> Shape:
    """It enters as it is drawn, and turns about the centre of its square drawing."""
    side = pieces.boxes[code][0]
    turns = [[(dx + (side - 1) // 2, dy + (side - 1) // 2) for dx, dy in pieces.shapes[code]]]
    for _ in range(3):
        turns.append([(side - 1 - dy, dx) for dx, dy in turns[-1]])
    left = (setup.width - side) // 2 if x is None else min(x, setup.width - side)
    lift = min((dy for shifts in kicks.values() for _, dy in shifts), default=0)
    return Shape(turns, kicks, (left, 0, 0), min(lift, 0) - side, True)
