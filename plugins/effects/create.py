"""The effect `create`."""

from dataclasses import dataclass
from typing import Literal

from rules_engine import Effect, Setup

from .._options import ANY_GRID, Rule
from .common import need_matches, of_kind
from .workers.create import Creating, Recipe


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
            made = of_kind(setup, str(self.kind), f"{key}.kind")
        return Recipe(setup.formula(self.when, "match", f"{key}.when"), made, self.kind is not None)


@dataclass
class Create(Effect):
    """A match leaves a new tile behind: a special, or the next tile up."""

    rules: list[CreateRule]
    """For each match, the first rule that holds and has a tile for it is used."""
    at: Literal["played", "origin", "middle", "first", "last"] = "played"
    """Which cell. `played` is one that the move filled, in the first step; `origin` is the move's
    own, all turn. Failing that, it is the crossing or middle one."""
    where: Rule | None = None
    """Or a cell formula for all the cells, in the match or not; `in_match` means that match. A
    kind then takes each cell's own colour."""
    joined: bool = False
    """Matches of one colour that overlap or touch make one tile, by the first rule they meet."""
    replace: bool | None = None
    """Whether a tile that would outlive its hit gives way. By default, only if all would."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Effect:
        need_matches(setup)
        recipes = [rule.bind(setup, f"rules.{i}") for i, rule in enumerate(self.rules)]
        survives = [False] + [t.becomes is not None and not self.replace for t in setup.tiles]
        where = None if self.where is None else setup.formula(self.where, "cell", "where")
        if where is not None and self.at != Create.at:
            setup.refuse("give either `at` or `where`", "where")
        return Creating(recipes, self.at, where, self.joined, survives, self.replace is None)
