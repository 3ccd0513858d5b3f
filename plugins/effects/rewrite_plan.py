"""What must be done to turn one drawing into another."""

from itertools import compress

from rules_engine import Setup

from .._drawings import Drawing
from .workers.rewrite import KEPT, Plan


def plan(setup: Setup, drawing: Drawing, rows: list[str]) -> Plan:
    targets = _targets(setup, drawing, rows)
    marks, changing = drawing.marks, [i for i, m in enumerate(drawing.marks) if m != targets[i]]
    leaving = [i for i in changing if marks[i] != "_"]
    moves, sources = [], [KEPT] * len(marks)
    codes = [[0] * (len(setup.tiles) + 1)] * len(marks)
    for index in (i for i in changing if targets[i] != "_"):
        mark = targets[index]
        mover = next((i for i in leaving if marks[i] == mark), None)
        if mover is not None:
            leaving.remove(mover)
            moves.append((mover, index))
        elif mark in marks:
            sources[index] = marks.index(mark)
        elif any(drawing.legend.get(mark, [])):
            codes[index] = _made(setup, drawing, marks[index], mark)
        else:
            setup.refuse(f"{mark!r} is in neither `from` nor `legend`", "to")
    removed = [i for i in leaving if sources[i] == KEPT and not any(codes[i])]
    return Plan(removed, moves, sources, codes)


def _made(setup: Setup, drawing: Drawing, old: str, new: str) -> list[int]:
    """By the code that was there, which of a letter's tiles takes its place."""
    named = [tile for tile in setup.tiles if drawing.legend[new][tile.code]]
    by_colour = {tile.base: tile.code for tile in reversed(named)}
    if len(by_colour) == 1:
        return [named[0].code] * (len(setup.tiles) + 1)
    replaced = drawing.legend.get(old)
    codes = [0] + [by_colour.get(tile.base, 0) for tile in setup.tiles]
    if replaced is None or not all(compress(codes, replaced)):
        why = "so it can only replace a legend's tiles of those colours"
        setup.refuse(f"{new!r} stands for several tiles, {why}", "to")
    return codes


def _targets(setup: Setup, drawing: Drawing, rows: list[str]) -> list[str]:
    """The mark that each of the first drawing's cells is to have."""
    if [*map(len, rows)] != [*map(len, drawing.rows)]:
        size = f"{len(drawing.rows[0])}x{len(drawing.rows)}"
        setup.refuse(f"it must be the same size as `from`, which is {size}", "to")
        return drawing.marks
    pairs = list(zip("".join(drawing.rows), "".join(rows), strict=True))
    if any(old == "." != new for old, new in pairs):
        setup.refuse("it cannot change a cell that `from` has as a dot: draw ? or _ there", "to")
    if any(new == "?" != old != "." for old, new in pairs):
        setup.refuse("only a letter moves a tile; to leave a cell as it is, draw a dot", "to")
    return [old if new in ".?" else new for old, new in pairs if old != "."]
