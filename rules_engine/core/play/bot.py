"""The base class of bots."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, SupportsIndex

from mypy_extensions import mypyc_attr

from rules_engine.core.resolution.parts import Part
from rules_engine.support.chance import Random

if TYPE_CHECKING:
    from rules_engine.core.play.game import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class Bot(Part):
    """Chooses moves. The base class plays at random."""

    def choose(self, game: Game, random: Random) -> Iterable[SupportsIndex]:
        """A legal move. `game` is the bot's own copy, with all that is unknown redrawn."""
        return game._random_move(random)  # noqa: SLF001 - the fast path of `autoplay`
