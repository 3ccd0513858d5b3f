"""Putting a part through one case, and the rules that hold for every kind."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from rules_engine import (
    Board,
    BoardError,
    Game,
    IllegalMoveError,
    LimitError,
    PluginError,
    Result,
)  # fmt: skip
from rules_engine.testing.arena import Arena, Loaded
from rules_engine.testing.cases import Case
from rules_engine.testing.watchers import Breach, changed_cells, require
from rules_engine.toolkit import blame, plain_game, quote, source_of

_SAME_TWICE = "it must give the same answer twice: keep no state, and use only the given random"
_SAME_QUIETLY = "it must do the same whether or not events are recorded"
_MALFORMED_MOVES = [(), (-1,), (-1, -1), (2**70, 0), (0, 0, 0), (0, 0, 999, 999), (0,) * 9]


@dataclass(frozen=True)
class Failure:
    case: Case
    rule: str
    detail: str
    calls: list[str]
    cause: BaseException | None = None


def attempt(arena: Arena, case: Case) -> Failure | None:
    """Run a case on a new part, on that part again without events, and on a well-used part."""
    calls: list[str] = []

    def answers(loaded: Loaded, events: bool) -> list[object]:
        calls.clear()
        return _Run(arena.subject.kind, loaded, case, events, calls).answers

    try:
        fresh = arena.fresh()
        first, quiet = answers(fresh, True), answers(fresh, False)
        _compare(first, answers(arena.veteran, True), _SAME_TWICE)
        if first != quiet:
            for _ in range(10):  # chance alone can make two runs agree
                _compare(first, answers(fresh, True), _SAME_TWICE)
                _compare(quiet, answers(fresh, False), _SAME_TWICE)
            _compare(first, quiet, _SAME_QUIETLY)
    except Breach as breach:
        return Failure(case, breach.rule, breach.detail, calls)
    except (PluginError, LimitError, IllegalMoveError) as error:
        cause = error.__cause__ or error
        return Failure(case, f"it must not raise {type(cause).__name__}", str(error), calls, cause)
    return None


def _compare(first: list[object], second: list[object], rule: str) -> None:
    for a, b in zip([*first, "nothing"], [*second, "nothing"], strict=False):
        if a != b:
            raise Breach(rule, f"one run gave {a}, and another {b}")


class _Run:
    """`answers` are what came of a case. `calls` are the steps taken, to show to the author."""

    def __init__(
        self, kind: str, loaded: Loaded, case: Case, events: bool, calls: list[str]
    ) -> None:
        self.answers: list[object] = []
        self._kind, self._rules, self._part, self._case = kind, loaded.rules, loaded.part, case
        self._events, self._calls = events, calls
        if kind == "detector":
            self._detect()
        elif kind == "board reader":
            self._read()
        elif kind in ("move", "ending", "bot"):
            self._play()
        else:
            self._resolve()
            if self._rules.moves and case.picks:
                calls.clear()
                self._play()
                self._deal()

    def _detect(self) -> None:
        self._calls.append("rules.detect(board)")
        matches = self._rules.detect(self._case.board(self._rules))
        self.answers.append([(match, match.values) if match.values else match for match in matches])

    def _read(self) -> None:
        rules, case = self._rules, self._case
        try:
            puzzle = self._part.read(case.text_for(rules))
            if case.intact:
                require(puzzle, "it must read each of `texts`", "it returned None")
                rules.board(list(puzzle.rows))
        except BoardError as error:
            if case.intact:
                raise Breach("each of `texts` must give a board that fits", str(error)) from None
            puzzle = str(error)
        except Exception as error:
            raise blame(error, "read()")  # noqa: B904 - blame() sets the cause
        if case.text is None:
            require(puzzle is None, "it must return None for plain board text", quote(puzzle))
        self.answers.append(puzzle)

    def _resolve(self) -> None:
        board = self._case.board(self._rules)
        self._calls.append(f"rules.resolve(board, seed={self._case.seed})")
        self._note(board, self._rules.resolve(board, self._case.seed, self._events))

    def _deal(self) -> None:
        if self._rules.as_dict().get("start"):
            self._calls[:] = [f"rules.new_game(seed={self._case.seed})"]
            self.answers.append(self._rules.new_game(self._case.seed).board)

    def _play(self) -> None:
        rules, case, kind = self._rules, self._case, self._kind
        self._calls.append(f"game = rules.new_game(seed={case.seed}, board=board)")
        board, each = case.board(rules), source_of(rules).profile.boards_each
        # Most random boards would count as won, and leave the part nothing to do.
        game = plain_game(rules, case.seed, [board] * rules.players if each else board, None)
        game.events = self._events
        moves = rules.moves
        self.answers.append(moves)
        for pick in case.picks:
            if game.over:
                break
            # The first legal move from a fixed place, which stays put as the board is shrunk.
            start, legal = int(pick * len(moves)), set(game.legal_moves())
            move = next(move for move in moves[start:] + moves[:start] if move in legal)
            if kind == "move":
                self._question(game, legal, moves[start])
            elif kind == "bot":
                self._calls.append(f"game.suggest(bot, seed={case.seed})")
                move = game.suggest(self._part, case.seed)
            before = game.board
            self._calls.append(f"game.play({move})")
            self._note(before, game.play(move))
            self.answers.append({"reason": game.reason, "winner": game.winner})
            self.answers.append({"scores": game.scores, "preview": game.preview})

    def _question(self, game: Game, legal: set[tuple[int, ...]], any_move: tuple[int, ...]) -> None:
        """Ask what a user interface would, and offer what a careless host might."""
        self.answers.append({move: game.cells(move) for move in sorted(legal)})
        for move in [any_move, *_MALFORMED_MOVES]:
            self._calls.append(f"game.cells({move})")
            with suppress(IllegalMoveError):
                game.cells(move)
            self._calls.pop()

    def _note(self, before: Board, result: Result) -> None:
        after = result.board
        self.answers.append({"board": after, "score": result.score, "chains": result.chains})
        self.answers += [result.counters, after.layers]
        for x, y in changed_cells(before, after):
            was = before.tile(x, y)
            require(not (was and was.hole), "a hole must stay as it is", f"{(x, y)} changed")
        if self._events:
            _check_events(before.copy(), result)


def _check_events(board: Board, result: Result) -> None:
    for event in [*result.opening, *(event for step in result.steps for event in step.events)]:
        for cell in [event.cell, event.to] if event.to else []:
            tile = board.tile(*cell)
            if tile and tile.fixed:
                raise Breach("a fixed tile must not move", f"{tile} left {cell}")
        board.apply(event)
    if board != result.board:
        rule = "every change must go through the turn, and every trial exchange be undone"
        raise Breach(rule, f"no event explains {changed_cells(board, result.board)}")
