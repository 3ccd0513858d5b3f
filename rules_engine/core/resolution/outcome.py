"""How a game ended."""

from __future__ import annotations

from typing import Any, Final, Literal, final

from mypy_extensions import mypyc_attr

Verdict = Literal["win", "loss", "draw"]


@final
@mypyc_attr(acyclic=True, weakrefs=True)
class Outcome:
    """How a game ended, and the `reason` that it gives.

    `kind` is "win" if there is a `winner`, "loss" if a lone player failed, and else "draw".
    """

    def __init__(self, kind: Verdict, winner: int | None, reason: str) -> None:
        self.kind: Final = kind
        self.winner: Final = winner
        self.reason: Final = reason

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outcome) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((self.kind, self.winner, self.reason))

    def __repr__(self) -> str:
        return f"<Outcome {self.kind} winner={self.winner} {self.reason!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Outcome, (self.kind, self.winner, self.reason)


STUCK: Final = "no legal move"
OUT_OF_PIECES: Final = "out of pieces"
