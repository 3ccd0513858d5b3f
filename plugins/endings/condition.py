"""The ending `condition`."""

from dataclasses import dataclass
from typing import Literal

from rules_engine import Ending, Formula, Setup

from .._options import ANY_GRID, Rule
from .workers.judging import Judging


@dataclass
class Condition(Ending):
    """The game ends when a formula holds after a turn."""

    when: Rule
    """A turn formula."""
    outcome: Literal["win", "lose", "draw", "highest", "owner"]
    """Who wins: the mover; the best of the others; nobody; the best score; or the owner of the
    turn's first match, else the mover."""
    name: str | None = None
    """The reason that the game gives for ending; by default the formula."""
    by: Rule | None = None
    """A turn formula, asked of each player, for `highest` and `lose` to compare, not scores."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Ending:
        when = setup.formula(self.when, "turn", "when")
        return Judging(when, self.outcome, self.name or when.text, self._standings(setup), setup)

    def _standings(self, setup: Setup) -> list[Formula]:
        """The mover's, and then each following player's."""
        if self.by is None:
            return []
        if self.outcome not in ("highest", "lose") or setup.players == 1:
            setup.refuse('this needs several players, and outcome = "highest" or "lose"', "by")
        texts = [f"{'rival(' * n}{self.by}{')' * n}" for n in range(setup.players)]
        return [setup.formula(text, "turn", "by") for text in texts]
