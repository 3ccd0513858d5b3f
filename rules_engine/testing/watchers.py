"""Each kind's contract, as a part that stands between the engine and the one under test."""

from __future__ import annotations

import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rules_engine import (
    Board,
    BoardReader,
    Bot,
    Detector,
    Effect,
    Ending,
    Game,
    Gravity,
    Match,
    Move,
    PluginError,
    Position,
    Puzzle,
    Random,
    Refill,
    Scoring,
    Setup,
    Turn,
)  # fmt: skip
from rules_engine.toolkit import quote

_SELF_CONTAINED = "self_contained must mean that each new match has a new tile"
_MOST_CELLS = 256  # at which one board's single-cell checks are compared


class Breach(PluginError):
    """`rule` is the same wherever it is broken; `detail` says how it was broken here."""

    def __init__(self, rule: str, detail: str) -> None:
        super().__init__(f"{rule}: {detail}")
        self.rule, self.detail = rule, detail


def require(holds: object, rule: str, detail: str) -> None:
    if not holds:
        raise Breach(rule, detail)


def _carry_out(method: Callable[..., object], *args: object) -> None:
    if inspect.isgenerator(method(*args)):
        raise Breach(f"{method.__name__}() must do its work when called", "it has a yield in it")


def changed_cells(before: Board, after: Board) -> list[tuple[int, int]]:
    ids = [cell for cell in range(before.size) if before.code(cell) != after.code(cell)]
    return [(cell % before.width, cell // before.width) for cell in ids]


@contextmanager
def _leaving_alone(position: Position, method: str, counters: bool = False) -> Iterator[None]:
    board, memory = position.board.copy(), list(position.memory)
    yield
    if position.board != board:
        changed = changed_cells(board, position.board) or "a layer"
        raise Breach(f"{method}() must leave the board alone", f"it changed {changed}")
    if counters and list(position.memory) != memory:
        raise Breach(f"{method}() must leave the counters alone", "it changed position.memory")


class Watcher:
    """`exercised` is called when the part has had something to do."""

    def __init__(
        self, worker: Any, options: Any, setup: Setup, exercised: Callable[[], None]
    ) -> None:
        self.worker = worker
        self.options = options
        self.tiles = setup.tiles
        self.exercised = exercised
        # The loader reads these from a worker.
        for name in ("direction", "portals", "values", "preview", "gesture", "route"):
            setattr(self, name, getattr(worker, name, None))


class DetectorWatcher(Watcher, Detector):
    def detect(self, board: Board) -> list[Match]:
        matches = self._matches(self.worker.detect(board), "detect")
        for match in matches:
            self.exercised()
            self._check_match(board, match)
        repeated = [match for match, count in Counter(matches).items() if count > 1]
        require(not repeated, "detect() must give each match once", f"it repeats {repeated}")
        self._check_single_cells(board, matches)
        if board.size <= _MOST_CELLS:
            self._check_swaps(board)
            self._check_self_contained(board, matches)
        return matches

    def _check_swaps(self, board: Board) -> None:
        ways = tuple(board.grid.axes(["horizontal", "vertical"]))
        listed = self.worker.matching_swaps(board, ways)
        swaps, trial = set(() if listed is None else listed), board.copy()
        for number in range(0 if listed is None else board.size * len(ways)):
            a, way = divmod(number, len(ways))
            b = board.grid.step(a, *ways[way])
            matches = False
            if b >= 0:
                trial[a], trial[b] = board[b], board[a]
                matches = any(a in m.ids or b in m.ids for m in self.worker.detect(trial))
                trial[a], trial[b] = board[a], board[b]
            detail = (
                f"swapping {board.grid.xy(a)} with its neighbour {ways[way]} matches: {matches}"
            )
            rule = "matching_swaps() must agree with detect()"
            require((number in swaps) == matches, rule, detail)

    def _check_self_contained(self, board: Board, matches: list[Match]) -> None:
        for cell in range(board.size if self.worker.self_contained is True else 0):
            trial = board.copy()
            trial[cell] = "."
            emptied = list(self.worker.detect(trial))
            if not emptied and (far := [match for match in matches if cell not in match.ids]):
                detail = f"filling {board.grid.xy(cell)} makes {far}"
                raise Breach(_SELF_CONTAINED, detail)
            if emptied and not matches:
                detail = f"emptying {board.grid.xy(cell)} makes {emptied}"
                raise Breach(_SELF_CONTAINED, detail)

    def _matches(self, found: Iterable[Match], method: str) -> list[Match]:
        matches = list(found) if isinstance(found, Iterable) else [found]
        for match in matches:
            if not isinstance(match, Match):
                raise Breach(f"{method}() must yield board.match(cells)", f"it gave {quote(match)}")
        return matches

    def _check_match(self, board: Board, match: Match) -> None:
        for x, y in match.cells:
            tile = board.tile(x, y)
            if y < board.hidden_rows or tile is None or tile.hole:
                what = "a hidden cell" if y < board.hidden_rows else "an empty cell or a hole"
                raise Breach(f"a match must not include {what}", f"{match} includes {(x, y)}")
        declared = self.worker.values or self.options.values or ()
        undeclared = sorted(set(match.values) - set(declared))
        rule = "a match's values must be named in the detector's `values`"
        require(not undeclared, rule, f"it lacks {undeclared}")

    def _check_single_cells(self, board: Board, matches: list[Match]) -> None:
        cls, reach = type(self.worker), self.worker.reach
        own_detect_at = cls.detect_at is not Detector.detect_at
        rule = "detect_at() must give exactly the matches of detect() through its cell"
        if not own_detect_at:
            rule = f"reach = {reach} must cover every match, and detect() work on any window"
        random = Random(0)
        many = board.size > _MOST_CELLS
        for cell in range(min(board.size, _MOST_CELLS)):
            y, x = divmod(random.below(board.size) if many else cell, int(board.width))
            expected = [match for match in matches if y * board.width + x in match.ids]
            if own_detect_at or reach is not None:  # else it is detect() again, filtered
                found = self._matches(self.worker.detect_at(board, x, y), "detect_at")
                if _in_full(found) != _in_full(expected):
                    detail = f"detect_at{(x, y)} gives {found}; detect() has {expected}"
                    raise Breach(rule, detail)
            if cls.has_match_at is not Detector.has_match_at:
                answer = bool(self.worker.has_match_at(board, x, y))
                if answer != bool(expected):
                    detail = f"at {(x, y)} it says {answer}; detect() has {expected}"
                    raise Breach("has_match_at() must agree with detect()", detail)


def _in_full(matches: list[Match]) -> list[Any]:
    return sorted((match.cells, match.tile, sorted(match.values.items())) for match in matches)


class EffectWatcher(Watcher, Effect):
    def apply(self, turn: Turn) -> None:
        if type(self.worker).apply is not Effect.apply:
            self.exercised()
        _carry_out(self.worker.apply, turn)

    def on_hit(self, turn: Turn, cell: int, cause: int) -> None:
        if type(self.worker).on_hit is not Effect.on_hit:
            self.exercised()
        _carry_out(self.worker.on_hit, turn, cell, cause)


class GravityWatcher(Watcher, Gravity):
    def apply(self, turn: Turn) -> None:
        self.exercised()
        board, before = turn.board, turn.board.copy()
        _carry_out(self.worker.apply, turn)
        after, cells = board.copy(), range(board.size)
        if sum(map(bool, map(before.code, cells))) != sum(map(bool, map(after.code, cells))):
            raise Breach(
                "gravity must neither add nor remove tiles", f"{before!r} became {after!r}"
            )
        _carry_out(self.worker.apply, turn)
        if board != after:
            detail = f"a second call turned {after!r} into {board!r}"
            raise Breach("one call of apply() must bring the board to rest", detail)
        fed = [cell for cell in cells if not board.code(cell) and self.worker.feeds(board, cell)]
        listed = list(self.worker.fed_cells(board))
        require(listed == fed, "fed_cells() must agree with feeds()", f"{listed} is not {fed}")

    def feeds(self, board: Board, cell: int) -> object:
        return self.worker.feeds(board, cell)


class RefillWatcher(Watcher, Refill):
    def apply(self, turn: Turn) -> None:
        before, openings = turn.board.copy(), set(turn.openings())
        if openings:
            self.exercised()
        _carry_out(self.worker.apply, turn)
        for x, y in changed_cells(before, turn.board):
            rule = "a refill must fill only turn.openings()"
            require(y * before.width + x in openings, rule, f"it changed {(x, y)} of {before!r}")


class ScoringWatcher(Watcher, Scoring):
    def match_points(self, turn: Turn, match: Match) -> int:
        self.exercised()
        return self._points("match_points", turn, match)

    def step_points(self, turn: Turn) -> int:
        self.exercised()
        return self._points("step_points", turn)

    def turn_points(self, turn: Turn) -> int:
        return self._points("turn_points", turn)

    def _points(self, method: str, turn: Turn, *match: Match) -> int:
        with _leaving_alone(turn.position, method):
            points: int = getattr(self.worker, method)(turn, *match)
        fits = isinstance(points, int) and abs(points) < 2**63
        require(fits, f"{method}() must return a 64-bit int", f"it gave {quote(points)}")
        return points


class MoveWatcher(Watcher, Move):
    piece_size: int | None = None

    def all_moves(self, board: Board) -> list[tuple[int, ...]]:
        moves = list(self.worker.all_moves(board))
        for move in moves:
            if not isinstance(move, tuple) or not all(type(number) is int for number in move):
                raise Breach("all_moves() must give tuples of ints", f"it gave {quote(move)}")
        repeated = [move for move, count in Counter(moves).items() if count > 1]
        require(not repeated, "all_moves() must list each move once", f"it repeats {repeated}")
        return moves

    def is_legal(self, position: Position, move: tuple[int, ...]) -> object:
        with _leaving_alone(position, "is_legal", counters=True):
            return self.worker.is_legal(position, move)

    def legal_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        given = list(moves)
        with _leaving_alone(position, "legal_moves", counters=True):
            listed = list(self.worker.legal_moves(position, given))
        require(given == moves, "legal_moves() must leave `moves` alone", "it changed the list")
        legal = [move for move in moves if self.is_legal(position, move)]
        if listed != legal:
            rule = "legal_moves() must give the moves that is_legal() allows, in their order"
            wrong = [move for move in listed + legal if (move in listed) != (move in legal)]
            raise Breach(rule, f"they differ on {wrong[0]}" if wrong else f"it gave {listed}")
        return listed

    def cells(self, position: Position, move: tuple[int, ...]) -> list[tuple[int, int]]:
        with _leaving_alone(position, "cells", counters=True):
            cells = list(self.worker.cells(position, move))
        for cell in cells:
            fits = isinstance(cell, tuple) and len(cell) == 2 and position.board.contains(*cell)
            require(fits, "cells() must give (x, y) on the board", f"{move} gave {quote(cell)}")
        return cells

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        self.exercised()
        _carry_out(self.worker.apply, turn, move)

    def spelling(self, position: Position, move: tuple[int, ...]) -> tuple[int, ...]:
        with _leaving_alone(position, "spelling", counters=True):
            listed: tuple[int, ...] = self.worker.spelling(position, move)
        require(isinstance(listed, tuple), "spelling() must return a tuple", f"it gave {listed}")
        return listed

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        with _leaving_alone(position, "why_illegal", counters=True):
            why: str = self.worker.why_illegal(position, move)
        require(isinstance(why, str) and why, "why_illegal() must say why", f"it gave {why!r}")
        return why

    def deal_piece(self, random: Random, number: int) -> tuple[int, ...]:
        piece = tuple(self.worker.deal_piece(random, number))
        if self.piece_size is None:  # the loader's own first call, which has no board to show
            self.piece_size = len(piece)
            return piece
        detail = f"piece {number} is {piece}"
        require(len(piece) == self.piece_size, "every piece must be the same size", detail)
        codes = range(1, len(self.tiles) + 1)
        require(all(code in codes for code in piece), "a piece must hold tile codes", detail)
        return piece


class EndingWatcher(Watcher, Ending):
    def judge(self, turn: Turn) -> None:
        self.exercised()
        with _leaving_alone(turn.position, "judge"):
            _carry_out(self.worker.judge, turn)


class BotWatcher(Watcher, Bot):
    def choose(self, game: Game, random: Random) -> Any:
        self.exercised()
        return self.worker.choose(game, random)


class ReaderWatcher(Watcher, BoardReader):
    def read(self, text: str) -> Puzzle | None:
        puzzle: Puzzle | None = self.worker.read(text)
        if puzzle is not None:
            self.exercised()
            fits = isinstance(puzzle, Puzzle)
            require(fits, "read() must return a Puzzle or None", f"it gave {quote(puzzle)}")
        return puzzle


WATCHERS: dict[str, type[Watcher]] = {
    "detector": DetectorWatcher, "effect": EffectWatcher, "gravity": GravityWatcher,
    "refill": RefillWatcher, "scoring": ScoringWatcher, "move": MoveWatcher,
    "ending": EndingWatcher, "bot": BotWatcher, "board reader": ReaderWatcher,
}  # fmt: skip
