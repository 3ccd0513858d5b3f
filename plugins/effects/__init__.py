"""Effects: what matches and hits do, and what happens after a turn."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from rules_engine import Cause, Effect, Setup, hookimpl

from .._shared import colours, movable, neighbours
from .area import Area
from .blast import Blasting
from .clear import Clearing, ClearingAdjacent
from .create import Creating, Recipe
from .guard import Guarding
from .shuffle import Shuffling
from .spawn import Spawning
from .wear import Wearing

Tiles = str | list[str]
CauseName = Literal["match", "adjacent", "blast", "move", "host", "fuse"]
AreaName = Literal["row", "column", "square", "color", "board"]


def _every_cause() -> list[CauseName]:
    return ["match", "adjacent", "blast", "move", "host", "fuse"]


def _need_matches(setup: Setup) -> None:
    if setup.section == "after":
        setup.refuse("this effect acts on matches, so it belongs in [[effects]]")


def _causes(names: list[CauseName]) -> list[int]:
    return [getattr(Cause, name.upper()) for name in names]


@dataclass
class Clear(Effect):
    """Hits every matched cell."""

    def bind(self, setup: Setup) -> Effect:
        _need_matches(setup)
        return Clearing()


@dataclass
class ClearAdjacent(Effect):
    """Hits some tiles when they are beside a matched cell. It does not spread."""

    tiles: Tiles
    """The tiles that it hits, such as garbage or blockers."""
    diagonals: bool = False
    """Whether a corner counts as beside."""
    hidden: bool = False
    """Whether it reaches into the hidden rows."""

    def bind(self, setup: Setup) -> Effect:
        _need_matches(setup)
        tiles = setup.select(self.tiles, "tiles")
        return ClearingAdjacent(tiles, neighbours(self.diagonals), self.hidden)


@dataclass
class Guard(Effect):
    """A tile appears just beyond each end of a matched line, where the cell is free."""

    tile: str | None = None
    """The tile; by default the mark of the player after the line's owner."""

    def bind(self, setup: Setup) -> Effect:
        _need_matches(setup)
        if self.tile is not None:
            return Guarding([setup.code(self.tile, "tile")] * (len(setup.tiles) + 1))
        if len(setup.marks) < 2:
            setup.refuse('a guard needs a tile, or players with their own marks: players = "OX"')
        following = dict(enumerate(setup.marks[1:] + setup.marks[:1]))
        return Guarding([0] + [0 if t.owner is None else following[t.owner] for t in setup.tiles])


@dataclass
class Spawn(Effect):
    """Random tiles appear in random empty cells. It is meant for `[[after]]`."""

    count: str | int = 1
    """A turn formula for how many."""
    weights: dict[str, Annotated[int, Meta(ge=0, le=1_000_000)]] | None = None
    """The tiles to draw and how often; by default the tiles' own weights."""

    def bind(self, setup: Setup) -> Effect:
        return Spawning(
            setup.formula(self.count, "turn", "count"), setup.bag(self.weights, "weights")
        )


@dataclass
class Shuffle(Effect):
    """Rearranges the tiles so that nothing matches and a move is legal, if it can.

    It is meant for `[[after]]` with `when = "stuck"`, and adds the counter `shuffles`.
    """

    def bind(self, setup: Setup) -> Effect:
        return Shuffling(movable(setup), setup.counter("shuffles"))


@dataclass
class CreateRule:
    """What one shape of match leaves behind."""

    when: str | int = 1
    """A match formula, such as `length >= 5`."""
    tile: str | dict[str, str] | None = None
    """The tile to create, or one for each matched tile: `{ A = "B", B = "C" }`."""
    kind: str | None = None
    """Or a kind, created in the match's colour."""

    def bind(self, setup: Setup, key: str) -> Recipe:
        made = [0] * (len(setup.tiles) + 1)
        if (self.tile is None) == (self.kind is None):
            setup.refuse("give either a tile or a kind", key)
        elif isinstance(self.tile, str):
            made = [setup.code(self.tile, f"{key}.tile")] * len(made)
        elif self.tile is not None:
            for matched, result in self.tile.items():
                made[setup.code(matched, f"{key}.tile")] = setup.code(result, f"{key}.tile")
        else:
            of_kind = [tile for tile in setup.tiles if tile.kind == self.kind]
            if not of_kind:
                kinds = dict.fromkeys(tile.kind for tile in setup.tiles if tile.kind)
                setup.refuse(
                    f"unknown kind {self.kind!r}. Allowed: {', '.join(kinds)}", f"{key}.kind"
                )
            for tile in of_kind:
                made[setup.code(tile.base)] = tile.code
        return Recipe(setup.formula(self.when, "match", f"{key}.when"), made)


@dataclass
class Create(Effect):
    """A match leaves a new tile behind: a special, or the next tile up."""

    rules: list[CreateRule]
    """For each match, the first rule that holds and has a tile for it is used."""
    at: Literal["played", "middle", "first", "last"] = "played"
    """Which cell: the one that the move put there, if any; else the crossing or middle one."""

    def bind(self, setup: Setup) -> Effect:
        _need_matches(setup)
        recipes = [rule.bind(setup, f"rules.{i}") for i, rule in enumerate(self.rules)]
        return Creating(recipes, self.at, [False] + [t.becomes is not None for t in setup.tiles])


@dataclass(kw_only=True)
class AreaOptions:
    area: AreaName | list[AreaName] = field(default_factory=list)
    """What is hit. `color` is the colour swapped with, else the commonest."""
    size: Annotated[int, Meta(ge=1, le=4_000_000)] = 1
    """How many rows or columns, or the side of the square: an odd number."""
    shape: str | list[str] | None = None
    """Or a drawn area round its centre: `[".#.", "###", ".#."]`."""

    def bind_area(self, setup: Setup, prefix: str = "") -> Area | None:
        if self.size % 2 == 0:
            setup.refuse("the size must be odd, so that the area has a centre", f"{prefix}size")
        names: list[str] = [self.area] if isinstance(self.area, str) else [*self.area]
        offsets = [] if self.shape is None else setup.shape(self.shape, f"{prefix}shape")
        return Area(colours(setup), names, self.size // 2, offsets) if names or offsets else None


@dataclass
class Blast(AreaOptions, Effect):
    """A special tile that is hit goes off, and hits an area round it."""

    tiles: Tiles
    """The specials: symbols or kinds."""
    set_off_by: list[CauseName] = field(default_factory=_every_cause)
    """The hits that make it go off. Any other hit just removes it."""

    def bind(self, setup: Setup) -> Effect:
        area = self.bind_area(setup)
        if area is None:
            setup.refuse("a blast needs an area or a shape")
            return self
        return Blasting(setup.select(self.tiles, "tiles"), _causes(self.set_off_by), area)


@dataclass
class Wear(Effect):
    """A hit on a cell takes 1 from a layer under it, unless a fixed tile covers it."""

    layer: str
    """The layer's name."""

    def bind(self, setup: Setup) -> Effect:
        if self.layer not in setup.layers:
            known = ", ".join(setup.layers) or "none; draw one in [layers]"
            setup.refuse(f"unknown layer {self.layer!r}. Allowed: {known}", "layer")
        return Wearing(self.layer, [False] + [tile.fixed for tile in setup.tiles])


@hookimpl
def register_effects() -> dict[str, type[Effect]]:
    return {
        "clear": Clear, "clear_adjacent": ClearAdjacent, "guard": Guard, "spawn": Spawn,
        "shuffle": Shuffle, "create": Create, "blast": Blast, "wear": Wear,
    }  # fmt: skip
