"""Walking every line of play to some depth, and each position just once."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from rules_engine import Game
from rules_engine.solver.workers.clock import Clock
from rules_engine.solver.workers.table import Table
from rules_engine.toolkit import Explorer

ROOT: Final = 1  # positions are numbered from here
_UNLISTED: Final = 0  # the number of any for which the table had no room
_SKIP: Final = -1
_NEVER: Final = -1  # the depth of a hopeless position
_LINK_BYTES: Final = 32


@final
class Fork:
    """A position on the current line, and the moves that it has left to try."""

    def __init__(self, number: i64, moves: list[tuple[int, ...]]) -> None:
        self.number: Final = number
        self.moves: Final = moves
        self.tried: i64 = 0


@final
class Best:
    """The line with the most points so far."""

    def __init__(self) -> None:
        self.line: list[tuple[int, ...]] | None = None
        self._score: i64 = 0

    def offer(self, explorer: Explorer) -> None:
        if self.line is None or explorer.state.memory[0] > self._score:
            self.line, self._score = explorer.line(), explorer.state.memory[0]


@final
class Walker:
    """Call `walk` with the limits 1, 2, 3 and so on. It stops once it has `most_wins`.

    With none wanted, it seeks only points. With more than one, it keeps the links between
    positions, since it finds only one way to each.
    """

    def __init__(self, game: Game, max_moves: i64, most_wins: i64, most_bytes: i64) -> None:
        self.wins: Final[list[list[tuple[int, ...]]]] = []
        self.finished: Final = Best()  # of the lines that end with no win
        self.unfinished: Final = Best()
        self.goes_deeper = False
        self.moves_played: i64 = 0  # in the latest walk
        self._explorer: Final = Explorer(game)
        self._max_moves: Final = max_moves
        self._most_wins: Final = most_wins
        self._table: Final = Table(most_bytes // 2)
        self._table.put(self._explorer.state.digest(), ROOT)
        self._most_links: Final = most_bytes // 2 // _LINK_BYTES
        # By position: the fewest moves that reach it, and the latest walk to have entered it.
        self._depths = vec[i64]([0, 0])
        self._walks = vec[i64]([0, 0])
        # The links into a position are chained, from `_latest` through `_earlier`. 0 ends them.
        self._latest = vec[i64]([0, 0])
        self._earlier = vec[i64]([0])
        self._sources = vec[i64]([0])
        self._link_moves: Final[list[tuple[int, ...]]] = [()]

    def walk(self, limit: i64, share: i64, shares: i64, clock: Clock) -> bool:
        """Try the moves of one share of the positions that are `limit` - 1 moves away.

        False if it stopped short.
        """
        explorer = self._explorer
        self.goes_deeper, self.moves_played = False, 0
        if limit == 1:
            return share != 0 or self._try_each_move(clock)
        line, going = [Fork(ROOT, explorer.legal_moves())], True
        while going:
            fork = line[-1]
            if fork.tried == len(fork.moves):
                line.pop()
                if not line:
                    return True
                explorer.take_back()
                continue
            move = fork.moves[fork.tried]
            fork.tried += 1
            explorer.play(move)
            self.moves_played += 1
            # Only the first share's walker goes on to a greater limit, and needs every position.
            theirs = share > 0 and explorer.depth == limit - 1 and not self._is_in(share, shares)
            skipped = theirs or explorer.state.outcome is not None
            number = i64(_SKIP) if skipped else self._enter(fork.number, move, limit)
            going = not (clock.tick() or self._has_lost_a_link(number))
            if number != _SKIP and explorer.depth < limit - 1:
                line.append(Fork(number, explorer.legal_moves()))
                continue
            if going and number != _SKIP and self._is_in(share, shares):
                going = self._try_each_move(clock)
            explorer.take_back()
        while explorer.depth:
            explorer.take_back()
        return False

    def number_after(self, line: list[tuple[int, ...]]) -> int:
        explorer = self._explorer
        for move in line:
            explorer.play(move)
        number = self._table.get(explorer.state.digest())
        while explorer.depth:
            explorer.take_back()
        return number

    def depth_of(self, number: i64) -> int:
        return self._depths[number]

    def links_into(self, number: i64) -> list[tuple[int, tuple[int, ...]]]:
        """Each position from which a move leads here, with that move."""
        links, link = [], self._latest[number]
        while link:
            links.append((int(self._sources[link]), self._link_moves[link]))
            link = self._earlier[link]
        return links

    def _enter(self, source: i64, move: tuple[int, ...], limit: i64) -> i64:
        """The position's number, unless it is searched by another way that is no longer."""
        explorer = self._explorer
        digest = explorer.state.digest()
        number = self._table.get(digest)
        if not number:
            hopeless = self._most_wins > 0 and explorer.is_hopeless()
            if not self._table.has_room():  # that costs time, never a first solution
                return _SKIP if hopeless else _UNLISTED
            number = len(self._depths)
            self._table.put(digest, number)
            self._depths = append(self._depths, _NEVER if hopeless else explorer.depth)
            self._walks, self._latest = append(self._walks, 0), append(self._latest, 0)
        if self._most_wins > 1 and explorer.depth == limit - 1 and self._depths[number] != _NEVER:
            self._earlier = append(self._earlier, self._latest[number])
            self._sources = append(self._sources, source)
            self._latest[number] = len(self._link_moves)
            self._link_moves.append(move)
        if self._depths[number] < explorer.depth or self._walks[number] == limit:
            return _SKIP
        self._walks[number] = limit
        return number

    def _has_lost_a_link(self, number: i64) -> bool:
        full = number == _UNLISTED or len(self._link_moves) > self._most_links
        return self._most_wins > 1 and full

    def _is_in(self, share: i64, shares: i64) -> bool:
        if shares == 1:
            return share == 0
        return i64(self._explorer.state.digest()[1] >> 32) % shares == share

    def _try_each_move(self, clock: Clock) -> bool:
        explorer = self._explorer
        moves = explorer.legal_moves()
        self.moves_played += len(moves)
        knows_depth = self.goes_deeper or explorer.stacks_its_last_piece()
        only_wins_matter = self._most_wins > 0 and knows_depth
        least = explorer.state.book.least_chain if only_wins_matter and explorer.depth else i64(0)
        for move in explorer.clearing(moves) if least else moves:
            explorer.play(move, least)
            if explorer.steps() >= least:
                self._note_the_line()
            explorer.take_back()
            if clock.tick() or 0 < self._most_wins <= len(self.wins):
                return False
        return True

    def _note_the_line(self) -> None:
        explorer, outcome = self._explorer, self._explorer.state.outcome
        if outcome is None and explorer.depth < self._max_moves:
            self.goes_deeper = True
            self.unfinished.offer(explorer)
        elif self._most_wins and outcome is not None and outcome.winner == 0:
            self.wins.append(explorer.line())
        else:
            self.finished.offer(explorer)
