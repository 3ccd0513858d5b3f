"""Ending a game on a condition."""

from __future__ import annotations

from typing import Final, final

from rules_engine import Ending, Formula, Setup, Turn


@final
class Judging(Ending):
    def __init__(
        self, when: Formula, outcome: str, reason: str, standings: list[Formula], setup: Setup
    ) -> None:
        self.when: Final = when
        self.outcome: Final = outcome
        self.reason: Final = reason
        self.standings: Final = standings  # from the mover on; with none, scores are compared
        self.winnable: Final = outcome != "draw" and (outcome != "lose" or setup.players > 1)
        self.goal_text: Final = reason if outcome == "win" else None
        self.players: Final = setup.players
        self.owners: Final = [None] + [tile.owner for tile in setup.tiles]

    def judge(self, turn: Turn) -> None:
        if self.when.value(turn):
            turn.end(self._winner(turn), self.reason, self.outcome == "draw")

    def _winner(self, turn: Turn) -> int | None:
        if self.outcome == "owner" and turn.first_match is not None:
            owner = self.owners[turn.first_match.code]
            if owner is not None:
                return owner
        if self.outcome in ("win", "owner"):
            return int(turn.player)
        if self.outcome == "draw":
            return None
        rivals = [p for p in range(self.players) if self.outcome == "highest" or p != turn.player]
        scores = [self._standing(turn, player) for player in rivals]
        if not scores or scores.count(max(scores)) > 1:
            return None
        return rivals[scores.index(max(scores))]

    def _standing(self, turn: Turn, player: int) -> int:
        if not self.standings:
            return turn.score(player)
        return self.standings[(player - turn.player) % self.players].value(turn)
