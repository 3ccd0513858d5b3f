"""Exhaustive search by iterative deepening: short solutions come first, in bounded memory."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import dataclass

from rules_engine import Game
from rules_engine.solver.crew import Crew
from rules_engine.solver.record import Deadline, Move, Record
from rules_engine.solver.workers.clock import Clock
from rules_engine.solver.workers.walker import ROOT, Walker

TABLE_BYTES = 400_000_000
MAX_SOLUTIONS = 100_000
LONG_PLAY = 1000  # random moves that show that a game need not end
WORTH_SHARING = 0.25  # seconds that a walk is expected to take
BUSHY = 3  # with less growth from walk to walk, helpers would mostly repeat each other


@dataclass
class Findings:
    """What one share of a walk came to."""

    whole: bool
    goes_deeper: bool
    wins: list[list[Move]]
    finished: list[Move] | None
    unfinished: list[Move] | None

    @classmethod
    def of(cls, walker: Walker, whole: bool) -> Findings:
        lines = walker.finished.line, walker.unfinished.line
        return cls(whole, walker.goes_deeper, walker.wins, *lines)


class Exhaustive:
    """`complete` tells, once `run` has ended, whether it left nothing out."""

    def __init__(self, record: Record, every: bool, crew: Crew, deadline: Deadline) -> None:
        self.solutions: dict[tuple[Move, ...], None] = {}  # an ordered set
        self.complete = False
        self._record = record
        self._crew = crew
        self._deadline = deadline
        self._wanted = MAX_SOLUTIONS if every else int(record.wants_win)
        self._walker = Walker(record.start, record.max_moves, self._wanted, TABLE_BYTES)
        self._richest = record.start  # of the positions where play goes on

    def run(self) -> None:
        if self._deepen() and all(not self._must_stop() for _ in self._trace_back()):
            self.complete = True
            if not self._record.wants_win:
                self._offer_richest()

    def _deepen(self) -> bool:
        sharing, moves = False, 1
        for limit in range(1, self._record.max_moves + 1):
            left = self._deadline.left()
            findings = self._walk(limit, 1 + self._crew.size if sharing else 1)
            for each in findings:
                self._take(each)
            if not all(each.whole for each in findings):
                return False
            if not any(each.goes_deeper for each in findings):
                break
            earlier, moves = moves, self._walker.moves_played * len(findings)
            growth = moves / max(earlier, 1)
            sharing = growth >= BUSHY and (left - self._deadline.left()) * growth > WORTH_SHARING
        return True

    def _walk(self, limit: int, shares: int) -> list[Findings]:
        aim = (self._record.max_moves, self._wanted, TABLE_BYTES, self._deadline)
        tasks = [self._crew.start(_help, limit, i, shares, *aim) for i in range(1, shares)]
        clock = Clock(lambda: self._deadline.passed() or any(map(_stopped_short, tasks)))
        findings = [Findings.of(self._walker, self._walker.walk(limit, 0, shares, clock))]
        for task in self._deadline.finishing(tasks, enough=lambda: self._has_enough(findings)):
            findings.append(task.result())
        if len(findings) < shares:
            findings[0].whole = False
        return findings

    def _has_enough(self, findings: list[Findings]) -> bool:
        return 0 < self._wanted <= sum(len(each.wins) for each in findings)

    def _take(self, findings: Findings) -> None:
        record = self._record
        for line in findings.wins:
            if len(self.solutions) < self._wanted and tuple(line) not in self.solutions:
                self.solutions[tuple(line)] = None
                record.offer(record.after(line))
        if findings.finished is not None:
            record.offer(record.after(findings.finished))
        if findings.unfinished is not None and not record.wants_win:
            self._richest = max(self._richest, record.after(findings.unfinished), key=record.rank)

    def _offer_richest(self) -> None:
        """Where play can go round for ever, the best line need not end the game."""
        record, game = self._record, self._richest.copy()
        game.autoplay((), min(record.max_moves - len(record.moves(game)), LONG_PLAY))
        record.offer(game if game.over else self._richest)

    def _must_stop(self) -> bool:
        return len(self.solutions) >= self._wanted or self._deadline.passed()

    def _trace_back(self) -> Iterator[None]:
        """Add every way to each winning move that repeats no position: the walk took only one."""
        walker, max_moves = self._walker, self._record.max_moves
        ways = [([walker.number_after([*line[:-1]])], line[-1:]) for line in self.solutions]
        while ways:
            positions, moves = ways.pop()
            if positions[0] == ROOT:
                self.solutions[moves] = None
            elif len(moves) + walker.depth_of(positions[0]) <= max_moves:
                ways += [
                    ([source, *positions], (move, *moves))
                    for source, move in walker.links_into(positions[0])
                    if source not in positions
                ]
            yield


def _stopped_short(task: Future[Findings]) -> bool:
    return task.done() and not task.result().whole


def _help(
    game: Game, limit: int, share: int, shares: int, max_moves: int, wanted: int, most_bytes: int,
    deadline: Deadline,
) -> Findings:  # fmt: skip
    walker, clock = Walker(game, max_moves, wanted, most_bytes), Clock(deadline.passed)
    for earlier in range(1, limit):  # with no share, just to learn how far each position is
        walker.walk(earlier, -1, shares, clock)
    return Findings.of(walker, walker.walk(limit, share, shares, clock))
