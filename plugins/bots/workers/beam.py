"""Beam search. With a width and a depth of one, it is the greedy bot."""

from __future__ import annotations

from typing import Final, final

from rules_engine import Bot, Game, Random

from .standing import cohesion, outcome

MAX_REPLIES: Final = 200  # a plugin's move may hold the rivals' turn for ever
MAX_UNFINISHED: Final = 200  # positions, in the search for the end of a turn
ALL_GET_REPLIES: Final = 64  # first moves
SHORTLIST: Final = 4  # so many times the width get the rivals' replies


@final
class Line:
    """A game some moves on, and the move that it began with."""

    def __init__(
        self, game: Game, move: tuple[int, ...], earlier: Line | None, gained: int
    ) -> None:
        self.game: Final = game
        self.ply: Final[int] = 0 if earlier is None else earlier.ply + 1
        self.first: Final[tuple[int, ...]] = earlier.first if earlier and earlier.ply else move
        self.turns: Final[int] = 0 if earlier is None else earlier.turns + (not game.mid_turn)
        self.earlier_values: Final[int] = 0 if earlier is None else earlier.earlier_values + gained

    def steps_back(self, earlier: Line) -> bool:
        return self.game.mid_turn and len(self.game.path) < len(earlier.game.path)

    def rank(self, player: int) -> tuple[int, int, int, int, int]:
        """Of equal gains the sooner is better, or it would never come; of losses, the later."""
        result, value = outcome(self.game, player), self.game.value(player)
        ply = self.ply
        if self.game.mid_turn:  # as if it were finished soon, or dawdling would beat a last turn
            ends = _soonest_ends(self, player)
            standings = [(outcome(end.game, player), end.game.value(player)) for end in ends]
            result, value = max(standings, default=(-2, 0))
            ply = ends[0].ply if ends else ply
        return result, value, self.earlier_values, self.turns, -ply


@final
class BeamSearch(Bot):
    def __init__(self, width: int, depth: int) -> None:
        self.width: Final = width
        self.depth: Final = depth

    def choose(self, game: Game, random: Random) -> tuple[int, ...]:
        player = game.player
        beam = [Line(game, (), None, 0)]
        for ply in range(self.depth):
            lines = _extended(beam, player)
            if self.depth > 1 and game.rules.players > 1:
                most = SHORTLIST * self.width
                lines = _best(lines, most, player, random) if ply else _leading(lines, most, player)
                for line in lines:
                    _let_rivals_reply(line.game, player, random)
            beam = _best(lines, self.width, player, random)
            if beam[0].game.winner == player:
                break
        return beam[0].first

    def __reduce__(self) -> tuple[object, ...]:
        return BeamSearch, (self.width, self.depth)


def _extended(beam: list[Line], player: int) -> list[Line]:
    """Each line with each of its moves; a line that has ended stays as it is."""
    lines = [line for line in beam if line.game.over]
    for line in beam:
        gained = 0 if line.game.mid_turn else line.game.value(player)
        following = []
        for move in line.game.legal_moves():
            after = line.game.copy()
            after.play(move)
            following.append(Line(after, move, line, gained))
        if line.game.mid_turn:  # refills are imagined afresh, so it would keep changing its mind
            following = [each for each in following if not each.steps_back(line)] or following
        lines += following
    return lines


def _soonest_ends(start: Line, player: int) -> list[Line]:
    """The shortest ways to finish a turn, such as a path that is not yet long enough."""
    lines, seen = [start], {start.game.key()}
    while lines and len(seen) < MAX_UNFINISHED:
        following = [each for line in lines for each in _onward(line, player)]
        if ends := [line for line in following if not line.game.mid_turn]:
            return ends
        lines = [line for line in following if line.game.key() not in seen]
        seen.update([line.game.key() for line in lines])
    return []


def _onward(line: Line, player: int) -> list[Line]:
    return [each for each in _extended([line], player) if not each.steps_back(line)]


def _let_rivals_reply(game: Game, player: int, random: Random) -> None:
    for _ in range(MAX_REPLIES):
        if game.over or game.player == player:
            return
        game.play(BeamSearch(1, 1).choose(game, random))


def _leading(lines: list[Line], most: int, player: int) -> list[Line]:
    """With all that tie with the last, since any of those may be the move that blocks."""
    if len(lines) <= max(most, ALL_GET_REPLIES):
        return lines
    ranks = [line.rank(player) for line in lines]
    least = sorted(ranks)[-most]
    return [line for i, line in enumerate(lines) if ranks[i] >= least]


def _best(lines: list[Line], width: int, player: int, random: Random) -> list[Line]:
    """The best lines that lead to different positions."""
    ranked = [(line.rank(player), random.below(1 << 30), i) for i, line in enumerate(lines)]
    top = max(ranked)[0]
    tied = [(draw, i) for rank, draw, i in ranked if rank == top]
    first = lines[tied[0][1]]
    if len(tied) > 1:
        first = lines[max([(cohesion(lines[i].game, player), draw, i) for draw, i in tied])[2]]
    if width == 1:
        return [first]
    kept = {first.game.key(): first}
    for _, _, i in sorted(ranked, reverse=True):
        kept.setdefault(lines[i].game.key(), lines[i])
        if len(kept) == width:
            break
    return list(kept.values())
