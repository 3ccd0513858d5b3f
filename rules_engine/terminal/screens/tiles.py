"""Drawing one cell, at several sizes. Every state has its own characters as well as colours."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color

from rules_engine import Ruleset, Tile
from rules_engine.interaction.wording import portal_ends
from rules_engine.toolkit import printable

BACKGROUND = Color.parse("#12141c")
FLOOR = Color.parse("#1e2230")
_LAYER = Color.parse("#e87fd0")
_WHITE = Color.parse("#ffffff")
_BLACK = Color.parse("#000000")
_SUBSCRIPTS = " ₁₂₃₄₅₆₇₈₉"
_PORTALS = "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖ"


class State(Enum):
    """The value stands either side of the symbol."""

    PLAIN = "  "
    CURSOR = "[]"
    HELD = "<>"
    MARKED = "()"
    BURSTING = "**"
    GHOST = "::"


@dataclass(frozen=True)
class Scale:
    """A cell's size in characters."""

    width: int
    height: int


@dataclass(frozen=True)
class Look:
    """`layers` is how many lie under the cell; `outside` is for the sky and hidden rows."""

    tile: Tile | None
    state: State = State.PLAIN
    ghost: bool = False
    layers: int = 0
    outside: bool = False
    portal: int | None = None
    dotted: bool = False  # a shot would pass

    def edge(self, side: str, usual: str) -> str:
        """A linked tile reaches out to its partner."""
        return "█" if self.tile is not None and side in self.tile.links else usual

    @property
    def badge(self) -> str:
        """What stands in the corner: a letter shared by a portal's ends, or the layers."""
        if self.portal is not None:
            return _PORTALS[self.portal % len(_PORTALS)]
        return _SUBSCRIPTS[min(self.layers, 9)].strip()


def scales(rules: Ruleset) -> list[Scale]:
    """The sizes that hold every symbol, largest first."""
    symbol = max(1, *(cell_len(printable(tile.symbol)) for tile in rules.tiles))
    layered = bool(rules.board().layers or portal_ends(rules))
    sizes = [(symbol + 6, 3), (symbol + 4, 2), (symbol + 2 + layered, 1)]
    halves = rules.board().grid.hex  # odd rows are set off by half a cell
    return [Scale(width + (halves and width % 2), height) for width, height in sizes]


@lru_cache(maxsize=4096)
def draw(look: Look, scale: Scale) -> list[list[Segment]]:
    """The cell's lines."""
    if look.tile is not None and look.tile.hole:
        marks = look.state.value if look.state is State.CURSOR else "  "
        lines = [" " * scale.width] * scale.height
        lines[scale.height // 2] = marks[0] + " " * (scale.width - 2) + marks[1]
        return [[_segment(line, _WHITE, BACKGROUND)] for line in lines]
    ground = _ground(look)
    face, ink = _colors(look, ground)
    if scale.height == 1:
        return [_draw_small(look, scale.width, (ground, face, ink))]
    inner = scale.width - 2
    sides = ("▐", "▌", "▗", "▖") if scale.height == 2 else "    "
    top = [_segment(sides[2] + look.edge("up", "▄") * inner, face, ground)]
    top.append(_segment(look.badge or sides[3], _WHITE if look.badge else face, ground))
    middle = [
        _segment(look.edge("left", sides[0]), face, ground),
        _segment(_label(look, inner), ink, face),
        _segment(look.edge("right", sides[1]), face, ground),
    ]
    bottom = [_segment(f" {look.edge('down', '▀') * inner} ", face, ground)]
    lines_of_tile = [top, middle, bottom][: scale.height]
    return [_without_blocks(line) if face == ground else line for line in lines_of_tile]


def gap(width: int) -> list[Segment]:
    return [_segment(" " * width, _WHITE, BACKGROUND)] if width else []


def _draw_small(look: Look, width: int, colors: tuple[Color, Color, Color]) -> list[Segment]:
    ground, face, ink = colors
    tail = [_segment(look.badge, _WHITE, ground)] if look.badge else []
    width -= len(tail)
    if look.state is not State.PLAIN or face == ground:
        return [_segment(_label(look, width), ink, face), *tail]
    label = _segment(_symbol(look, width - 2), ink, face)
    left, right = look.edge("left", "▐"), look.edge("right", "▌")
    return [_segment(left, face, ground), label, _segment(right, face, ground), *tail]


def _ground(look: Look) -> Color:
    ground = BACKGROUND.blend(FLOOR, 0.35) if look.outside else FLOOR
    return ground.blend(_LAYER, min(0.7, 0.1 + 0.2 * look.layers)) if look.layers else ground


def _colors(look: Look, ground: Color) -> tuple[Color, Color]:
    """The tile's face, and the ink on it."""
    pointed = look.state in (State.CURSOR, State.HELD)
    if look.tile is None:
        if look.state is State.PLAIN:
            return ground, ground.blend(_WHITE, 0.9 if look.dotted else 0.25)
        return ground.blend(_WHITE, 0.25 if pointed else 0.1), _WHITE
    color = Color.parse(look.tile.color)
    if look.ghost:
        strength, light = (0.5, 0.8) if pointed else (0.25, 0.4)
        return ground.blend(color, strength), color.blend(_WHITE, light)
    if pointed or look.state is State.BURSTING:
        return color.blend(_WHITE, 0.85), color.blend(_BLACK, 0.45)
    face = color.blend(_WHITE, 0.4) if look.state is State.MARKED else color
    return face, _BLACK if face.brightness > 0.56 else _WHITE


def _symbol(look: Look, width: int) -> str:
    blank = "•" if look.dotted else " " if look.outside else "·"
    symbol = printable(look.tile.symbol) if look.tile else blank
    room = width - cell_len(symbol)
    return " " * (room // 2) + symbol + " " * (room - room // 2)


def _label(look: Look, width: int) -> str:
    return look.state.value[0] + _symbol(look, width - 2) + look.state.value[1]


def _segment(text: str, ink: Color, paper: Color) -> Segment:
    return Segment(text, Style(color=ink.rich_color, bgcolor=paper.rich_color, bold=True))


def _without_blocks(line: list[Segment]) -> list[Segment]:
    """An empty cell's blocks are invisible in colour, but would show without it."""
    blanks = str.maketrans("▐▌▗▖▄▀█", "       ")
    return [Segment(segment.text.translate(blanks), segment.style) for segment in line]
