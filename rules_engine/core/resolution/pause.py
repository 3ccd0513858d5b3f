"""All that a turn keeps between two calls of `resolve(steps=...)`."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules_engine.core.grid.board import cells_of
from rules_engine.core.grid.match import Match

if TYPE_CHECKING:
    from rules_engine.core.resolution.phases import Phases


@dataclass(frozen=True)
class Unfinished:
    """A turn that waits before a step, on a board at rest."""

    stage: int
    detecting: bool
    cells: bytes
    chain: int
    origin: int
    placed: int
    first_match: Match | None
    matches: list[Match]
    counts: list[int]
    touched: list[int]
    hits: list[tuple[int, int]]
    creations: dict[int, int]
    supplied: list[Match] | None

    @classmethod
    def of(cls, phases: Phases, stage: int, detecting: bool) -> Unfinished:
        turn, tally, claims = phases.turn, phases.tally, phases.claims
        touched, hits = phases.changes.touched, claims.hits
        return cls(
            stage, detecting, bytes(cells_of(turn.board)), turn.chain, turn.origin, tally.placed,
            turn.first_match, list(tally.matches), list(tally.counts),
            list(touched.cells[: touched.count]),
            [(cell, hits.marks[cell]) for cell in hits.cells[: hits.count]],
            dict(claims.creations), list(claims.supplied) if claims.is_supplied else None,
        )  # fmt: skip

    def restore(self, phases: Phases) -> bool:
        """Into a turn that has just begun. True if the host has changed a tile meanwhile."""
        turn, tally, claims = phases.turn, phases.tally, phases.claims
        turn.chain, turn.origin, turn.first_match = self.chain, self.origin, self.first_match
        tally.used, tally.placed = True, self.placed
        tally.matches.extend(self.matches)
        for index, count in enumerate(self.counts):
            tally.counts[index] = count
        for cell, cause in self.hits:
            turn.hit(cell, cause)
        claims.creations.update(self.creations)
        if self.supplied is not None:
            for match in [None, *deepcopy(self.supplied)]:  # settling would change their cells
                claims.supply(match)
        now = bytes(cells_of(turn.board))
        edited = [] if now == self.cells else [i for i, c in enumerate(now) if c != self.cells[i]]
        for cell in self.touched + edited:
            phases.changes.touched.add(cell, 1)
        if not edited:
            phases.changes.note_rest()
        return bool(edited)


@dataclass(frozen=True)
class Pause:
    rules: str  # their fingerprint
    memory: list[int]
    chance: int  # where its stream starts
    draws: int
    turn: Unfinished | None
