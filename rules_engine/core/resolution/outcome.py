"""How a game ended."""

from __future__ import annotations

from typing import Any, Final, Literal, final

from mypy_extensions import mypyc_attr

Verdict = Literal["win", "loss", "draw"]


@final
@mypyc_attr(acyclic=True, weakrefs=True)
class Outcome:
    """How a game ended, and the `reason` that it gives.

    `kind` is "win" if there is a `winner`, "loss" if somebody failed and nobody won, and else
    "draw". `losers` are the players who have no share in a win or a draw.
    """

    def __init__(
        self, kind: Verdict, winner: int | None, reason: str, losers: tuple[int, ...]
    ) -> None:
        self.kind: Final = kind
        self.winner: Final = winner
        self.reason: Final = reason
        self.losers: Final = losers

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outcome) and fields_of(self) == fields_of(other)

    def __hash__(self) -> int:
        return hash(fields_of(self))

    def __repr__(self) -> str:
        return f"<Outcome {self.kind} winner={self.winner} {self.reason!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Outcome, fields_of(self)


def fields_of(outcome: Outcome) -> tuple[Verdict, int | None, str, tuple[int, ...]]:
    return outcome.kind, outcome.winner, outcome.reason, outcome.losers


def outcome_for(
    players: int, winner: int | None, reason: str, draw: bool, losers: tuple[int, ...]
) -> Outcome:
    for player in losers if winner is None else (winner,):
        if not 0 <= player < players:
            raise ValueError(f"there is no player {player}")
    if winner is not None:
        return Outcome("win", winner, reason, tuple([p for p in range(players) if p != winner]))
    if players == 1 and not draw:
        losers = (0,)
    return Outcome("loss" if losers and not draw else "draw", None, reason, losers)


STUCK: Final = "no legal move"
OUT_OF_PIECES: Final = "out of pieces"
