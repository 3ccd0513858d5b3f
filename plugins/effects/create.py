"""The effect `create`."""

from dataclasses import dataclass
from typing import Literal

from rules_engine import Effect, Setup

from .._options import ANY_GRID
from .common import need_matches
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
    at: Literal["played", "origin", "middle", "first", "last"] = "played"
    """Which cell. `played` is one that the move filled, in the first step; `origin` is the move's
    own, all turn. Failing that, it is the crossing or middle one."""
    replace: bool | None = None
    """Whether a tile that would outlive its hit gives way. By default, only if all would."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Effect:
        need_matches(setup)
        recipes = [rule.bind(setup, f"rules.{i}") for i, rule in enumerate(self.rules)]
        survives = [False] + [t.becomes is not None and not self.replace for t in setup.tiles]
        return Creating(recipes, self.at, survives, self.replace is None)
