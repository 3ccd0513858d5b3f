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
        self.only_stacks: Final = True
        self.players: Final = setup.players
        self.owners: Final = [None] + [tile.owner for tile in setup.tiles]

    def judge(self, turn: Turn) -> None:
        if not self.when.value(turn):
            return
        if self.players == 1 and self.outcome == "lose":
            turn.end(None, self.reason)
        elif self.outcome in ("highest", "lose"):
            self._end_by_standing(turn)
        elif self.outcome == "draw":
            turn.end(None, self.reason, True)
        else:
            match = turn.first_match if self.outcome == "owner" else None
            owner = None if match is None else self.owners[match.code]
            turn.end(turn.player if owner is None else owner, self.reason)

    def _end_by_standing(self, turn: Turn) -> None:
        everyone, highest = range(self.players), self.outcome == "highest"
        scores = {p: self._standing(turn, p) for p in everyone if highest or p != turn.player}
        best = [player for player, score in scores.items() if score == max(scores.values())]
        if len(best) == 1:
            turn.end(best[0], self.reason)
        else:
            losers = [p for p in everyone if p not in best] if highest else [turn.player]
            turn.end(None, self.reason, highest, losers)

    def _standing(self, turn: Turn, player: int) -> int:
        if not self.standings:
            return turn.score(player)
        return self.standings[(player - turn.player) % self.players].value(turn)
