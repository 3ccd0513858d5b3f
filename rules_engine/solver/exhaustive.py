"""Exhaustive search by iterative deepening: short solutions come first, in bounded memory."""

from __future__ import annotations

from collections import defaultdict

from rules_engine import Game
from rules_engine.solver.record import Move, Record, Search

TABLE_BYTES = 400_000_000
ENTRY_BYTES = 150  # what a position costs besides its key, and roughly what a link costs
MAX_SOLUTIONS = 100_000
LONG_PLAY = 1000  # random moves that show that a game need not end


class Exhaustive:
    """`complete` tells, once `run` has ended, whether it left nothing out."""

    def __init__(self, record: Record, every: bool) -> None:
        self.solutions: dict[tuple[Move, ...], None] = {}  # an ordered set
        self.complete = False
        self._record = record
        self._every = every
        self._root = record.start.key()
        self._depths = {self._root: 0}  # the fewest moves that reach each position
        self._room = TABLE_BYTES
        self._goes_deeper = True
        self._richest = record.start  # of the positions where play goes on
        # To list every solution: the ways into each position, and the moves that win.
        self._links: defaultdict[bytes, list[tuple[bytes, Move]]] = defaultdict(list)
        self._wins: list[tuple[bytes, Move]] = []

    def run(self) -> Search:
        limit = 0
        while self._goes_deeper and limit < self._record.max_moves:
            limit += 1
            self._goes_deeper = False
            for _ in self._walk(limit):
                if self._must_stop():
                    return
                yield
        for key, move in self._wins:
            for _ in self._trace_back(key, move):
                if self._must_stop():
                    return
                yield
        if not self._record.wants_win:
            self._offer_richest()
        self.complete = True

    def _offer_richest(self) -> None:
        """Where play can go round for ever, the best line need not end the game."""
        record, game = self._record, self._richest.copy()
        game.autoplay((), min(record.max_moves - len(record.moves(game)), LONG_PLAY))
        record.offer(game if game.over else self._richest)

    def _must_stop(self) -> bool:
        if self._every:
            return self._room < 0 or len(self.solutions) >= MAX_SOLUTIONS
        return bool(self.solutions)

    def _walk(self, limit: int) -> Search:
        """Visit each position that is `limit` - 1 moves away, and try its moves."""
        visited = {self._root}
        start = self._record.start
        path = [(start, self._root, iter(start.legal_moves()))]
        while path:
            game, key, moves = path[-1]
            depth = len(path)
            for move in moves:
                after = game.copy()
                after.play(move)
                if depth == limit:
                    self._judge(key, move, after, depth)
                elif not after.over and self._enter(reached := after.key(), depth, visited):
                    path.append((after, reached, iter(after.legal_moves())))
                    break
                yield
            else:
                path.pop()

    def _enter(self, key: bytes, depth: int, visited: set[bytes]) -> bool:
        """False for a position that was or will be searched by another way, no longer than this."""
        if key in visited or self._depths.get(key, depth) < depth:
            return False
        if key not in self._depths:
            self._room -= len(key) + ENTRY_BYTES
            if self._room < 0:
                return True  # a full table costs time, never a solution
            self._depths[key] = depth
        visited.add(key)
        return True

    def _judge(self, source: bytes, move: Move, game: Game, depth: int) -> None:
        record = self._record
        if game.over or depth == record.max_moves:
            won, _ = record.offer(game)
            if won:
                self.solutions[tuple(record.moves(game))] = None
                self._wins.append((source, move))
            return
        if not record.wants_win and game.scores[0] > self._richest.scores[0]:
            self._richest = game
        if self._every or not self._goes_deeper:
            key = game.key()
            self._goes_deeper |= key not in self._depths
            if self._every:
                self._links[key].append((source, move))
                self._room -= ENTRY_BYTES + len(key)

    def _trace_back(self, source: bytes, winning: Move) -> Search:
        """Add every way to a winning move that repeats no position: `_walk` took only one."""
        ways = [([source], [winning])]
        while ways:
            keys, moves = ways.pop()
            if keys[0] == self._root:
                self.solutions[tuple(moves)] = None
            elif len(moves) + self._depths[keys[0]] <= self._record.max_moves:
                links = self._links[keys[0]]
                ways += [([key, *keys], [move, *moves]) for key, move in links if key not in keys]
            yield
