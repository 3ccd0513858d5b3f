"""Beam search. With a width and a depth of one, it is the greedy bot."""

from __future__ import annotations

from typing import Final

from rules_engine import Bot, Game, Random

from .standing import lead, outcome

MAX_REPLIES: Final = 200  # a plugin's move may hold the rivals' turn for ever


class Line:
    """A game some moves on, and the move that it began with."""

    def __init__(self, game: Game, first: tuple[int, ...], player: int, earlier: int) -> None:
        self.game: Final = game
        self.first: Final = first
        self.outcome: Final = outcome(game, player)
        self.lead: Final = lead(game, player)
        # Summed over the line, so that of two equal gains the sooner wins: else it never comes.
        self.haste: Final = earlier + self.lead


def _rank(line: Line) -> tuple[int, int, int]:
    return line.outcome, line.lead, line.haste


class BeamSearch(Bot):
    def __init__(self, width: int, depth: int) -> None:
        self.width: Final = width
        self.depth: Final = depth

    def choose(self, game: Game, random: Random) -> tuple[int, ...]:
        player = game.player
        beam = [Line(game, (), player, 0)]
        for ply in range(self.depth):
            lines = [line for line in beam if line.game.over]
            for line in beam:
                for move in line.game.legal_moves():
                    after = line.game.copy()
                    after.play(move)
                    if self.depth > 1:
                        _let_rivals_reply(after, player, random)
                    lines.append(Line(after, line.first if ply else move, player, line.haste))
            beam = _best(lines, self.width, random)
            if beam[0].outcome > 0:
                break
        return beam[0].first

    def __reduce__(self) -> tuple[object, ...]:
        return BeamSearch, (self.width, self.depth)


def _let_rivals_reply(game: Game, player: int, random: Random) -> None:
    for _ in range(MAX_REPLIES):
        if game.over or game.player == player:
            return
        game.play(BeamSearch(1, 1).choose(game, random))


def _best(lines: list[Line], width: int, random: Random) -> list[Line]:
    """The best lines that lead to different positions, with ties broken at random."""
    for i in range(1, len(lines)):
        j = random.below(i + 1)
        lines[i], lines[j] = lines[j], lines[i]
    kept: dict[bytes, Line] = {}
    for line in sorted(lines, key=_rank, reverse=True):
        kept.setdefault(line.game.key(), line)
        if len(kept) == width:
            break
    return list(kept.values())
