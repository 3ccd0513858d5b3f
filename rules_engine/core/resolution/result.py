"""What a move, or a call to `resolve`, came to."""

from __future__ import annotations

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from rules_engine.core.grid.board import Board, is_in_play, tiles_of
from rules_engine.core.grid.events import Event
from rules_engine.core.grid.match import Match


@final
@mypyc_attr(weakrefs=True)
class Step:
    """One step of a chain: its `matches`, its `points` and its `events` in order.

    `explanation` has a line of arithmetic for each formula that scored.
    """

    def __init__(
        self, matches: list[Match], points: int, events: list[Event], explanation: list[str]
    ) -> None:
        self.matches: Final = matches
        self.points = points
        self.events: Final = events
        self.explanation: Final = explanation

    def as_dict(self) -> dict[str, Any]:
        """The step as JSON data."""
        return {
            "matches": [match.as_dict() for match in self.matches],
            "points": self.points,
            "explanation": list(self.explanation),
            "events": [event.as_dict() for event in self.events],
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Step) and self.as_dict() == other.as_dict()

    def __repr__(self) -> str:
        return f"<Step matches={len(self.matches)} points={self.points} events={len(self.events)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Step, (self.matches, self.points, self.events, self.explanation)


@final
@mypyc_attr(acyclic=True, weakrefs=True, free_list_len=1)
class Result:
    """A resolved turn: `chains` steps ran, and all players together gained `score`.

    The events of `opening`, then of each of `steps`, turn the board before into `board`.
    With `events=False` both are empty.
    """

    def __init__(
        self, chains: int, score: int, board: Board, names: dict[str, int], memory: vec[i64],
        opening: list[Event] | None, steps: list[Step] | None, pause: object,
    ) -> None:  # fmt: skip
        self.chains: Final = chains
        self.score: Final = score
        self._board = board
        self._names: Final = names
        self._memory: Final = memory
        self._opening: Final = opening
        self._steps: Final = steps
        self._pause: Final[Any] = pause  # a `Pause`, if it came from `resolve(steps=...)`

    @property
    def board(self) -> Board:
        """The board afterwards."""
        if is_in_play(self._board):  # copied only when asked for: a search seldom looks
            self._board = self._board.copy()
        return self._board

    @property
    def counters(self) -> dict[str, int]:
        """The ruleset's counters afterwards."""
        return {name: self._memory[slot] for name, slot in self._names.items()}

    @property
    def opening(self) -> list[Event]:
        """The events before the first step: the move and the first settle."""
        return self._opening or []

    @property
    def steps(self) -> list[Step]:
        """The steps of the chain."""
        return self._steps or []

    @property
    def finished(self) -> bool:
        """False if `resolve` used up its `steps`, and another is due."""
        return self._pause is None or self._pause.progress is None

    def as_dict(self) -> dict[str, Any]:
        """The result as JSON data."""
        data: dict[str, Any] = {"chains": self.chains, "score": self.score}
        data["board"] = self._board.rows()
        if tiles_of(self._board).layers:
            data["layers"] = self._board.layers
        data["counters"] = self.counters
        data["opening"] = [event.as_dict() for event in self.opening]
        data["steps"] = [step.as_dict() for step in self.steps]
        return data if self.finished else data | {"finished": False}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self.as_dict() == other.as_dict()

    def __repr__(self) -> str:
        return f"<Result chains={self.chains} score={self.score}>"

    def __reduce__(self) -> tuple[Any, ...]:
        outcome = (self.chains, self.score, self._board, self._names, list(self._memory))
        return _restore, (*outcome, self._opening, self._steps, self._pause)


def pause_of(result: Result) -> Any:
    return result._pause  # noqa: SLF001


def _restore(
    chains: int, score: int, board: Board, names: dict[str, int], memory: list[int],
    opening: list[Event] | None, steps: list[Step] | None, pause: object,
) -> Result:  # fmt: skip
    return Result(chains, score, board, names, vec[i64](memory), opening, steps, pause)
