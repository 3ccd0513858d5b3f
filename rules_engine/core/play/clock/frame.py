"""What happened in one frame of a live game."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import mypyc_attr

from rules_engine.core.grid.events import Event
from rules_engine.core.grid.match import Match


@final
@mypyc_attr(weakrefs=True)
class LiveStep:
    """A step that began in a frame: whose it is, its link of the `chain`, and what it gained."""

    def __init__(self, player: int, chain: int, matches: list[Match], points: int) -> None:
        self.player: Final = player
        self.chain: Final = chain
        self.matches: Final = matches
        self.points: Final = points

    def as_dict(self) -> dict[str, Any]:
        """The step as JSON data."""
        matches = [match.as_dict() for match in self.matches]
        return {
            "player": self.player,
            "chain": self.chain,
            "matches": matches,
            "points": self.points,
        }

    def __repr__(self) -> str:
        return f"<LiveStep player={self.player} chain={self.chain} points={self.points}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return LiveStep, (self.player, self.chain, self.matches, self.points)


@final
@mypyc_attr(weakrefs=True)
class Frame:
    """One tick. Its `events` turn the boards before it into those after, and are left out with
    `events=False`. `steps` began in it. `refused` has (player, why) for each move of
    `LiveGame.play` that could no longer be made.
    """

    def __init__(self) -> None:
        self.events: Final[list[Event]] = []
        self.steps: Final[list[LiveStep]] = []
        self.refused: Final[list[tuple[int, str]]] = []

    def as_dict(self) -> dict[str, Any]:
        """The frame as JSON data."""
        return {
            "events": [event.as_dict() for event in self.events],
            "steps": [step.as_dict() for step in self.steps],
            "refused": [list(each) for each in self.refused],
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Frame) and self.as_dict() == other.as_dict()

    def __repr__(self) -> str:
        return f"<Frame events={len(self.events)} steps={len(self.steps)}>"
