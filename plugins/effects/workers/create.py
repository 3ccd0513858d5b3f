"""Leaving a new tile where a match was."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Effect, Formula, Match, Turn

from ...workers.groups import grouped


@final
class Recipe:
    def __init__(self, when: Formula, made: list[int], is_a_kind: bool) -> None:
        self.is_a_kind: Final = is_a_kind
        self.when: Final = when
        self.made: Final = made  # by the code of the matched tile; 0 for nothing


@final
class Creating(Effect):
    def __init__(
        self, recipes: list[Recipe], at: str, where: Formula | None, joined: bool,
        survives: list[bool], insists: bool,
    ) -> None:  # fmt: skip
        self.where: Final = where
        self.joined: Final = joined
        self.recipes: Final = recipes
        self.at: Final = at
        self.survives: Final = survives
        self.insists: Final = insists

    def apply(self, turn: Turn) -> None:
        taken: set[int] = set()
        if self.joined:
            for group in grouped(turn.board, turn.matches, True):
                played = [match for match in group if any(map(turn.was_played, match.ids))]
                self._follow_a_recipe(turn, played + group, taken)
        else:
            for match in turn.matches:
                self._follow_a_recipe(turn, [match], taken)

    def _follow_a_recipe(self, turn: Turn, matches: list[Match], taken: set[int]) -> None:
        for recipe in self.recipes:
            for match in matches:
                if recipe.made[match.code] and recipe.when.value(turn, match):
                    if self.where is None:
                        self._create(turn, match, recipe.made[match.code], taken)
                    else:
                        self._create_at_each(turn, self.where.cells(turn, match), match, recipe)
                    return

    def _create_at_each(self, turn: Turn, cells: vec[i64], match: Match, recipe: Recipe) -> None:
        for cell in cells:
            old = turn.board.code(cell)
            code = recipe.made[old if recipe.is_a_kind else match.code]
            if code and not self.survives[old]:
                turn.create(cell, code)

    def _create(self, turn: Turn, match: Match, code: i64, taken: set[int]) -> None:
        cells = self._preferred_cells(turn, match)
        for round in range(1 + self.insists):
            for cell in cells:
                # A tile that outlives its hit, such as a special with a second blast, goes last.
                if cell not in taken and (round or not self.survives[turn.board.code(cell)]):
                    taken.add(cell)
                    turn.create(cell, code)
                    return

    def _preferred_cells(self, turn: Turn, match: Match) -> list[int]:
        cells: list[int] = list(match.ids)
        if self.at in ("first", "last"):
            return cells if self.at == "first" else cells[::-1]
        played = [cell for cell in cells if self.at != "middle" and turn.was_played(cell)]
        if self.at == "origin" and turn.origin in match.ids:
            played.insert(0, turn.origin)
        return played + _crossings(match) + [cells[(len(cells) - 1) // 2]] + cells


def _crossings(match: Match) -> list[int]:
    seen: set[int] = set()
    crossings: list[int] = []
    for line in match.lines:
        for cell in line.ids:
            if cell in seen:
                crossings.append(cell)
            seen.add(cell)
    return sorted(crossings)
