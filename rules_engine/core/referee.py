"""Taking a position through one turn: a player's move, or the host's changes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Final, final

from mypy_extensions import i64

from rules_engine.core import loop, phases
from rules_engine.core.board import Board
from rules_engine.core.board_input import whole_numbers
from rules_engine.core.errors import BoardError, IllegalMoveError
from rules_engine.core.events import Cause
from rules_engine.core.journal import Journal
from rules_engine.core.position import Position
from rules_engine.core.result import Result
from rules_engine.core.tally import POINTS
from rules_engine.core.text import quote
from rules_engine.core.turn import Turn

STUCK: Final = "no legal move"
OUT_OF_PIECES: Final = "out of pieces"


@final
class HostChange:
    """What a host puts and hits, checked against a board."""

    def __init__(self, board: Board, put: object, hit: object) -> None:
        if put is not None and not isinstance(put, Mapping):
            raise BoardError(f'put maps cells to symbols, like {{(0, 0): "#"}}, not {quote(put)}')
        if hit is not None and (isinstance(hit, str) or not isinstance(hit, Iterable)):
            raise BoardError(f"hit is a list of cells, like [(2, 9)], not {quote(hit)}")
        puts: Any = {} if put is None else put
        hits: Any = [] if hit is None else hit
        if isinstance(hits, tuple) and len(whole_numbers(hits) or ()) == 2:
            raise BoardError(f"hit is a list of cells: write [{quote(hit)}]")
        self.put: Final = {board._id(cell): board._tiles.code(tile) for cell, tile in puts.items()}
        for cell, code in self.put.items():
            if board._tiles.holes[board.code(cell)] and board.code(cell) != code:
                raise BoardError(f"({cell % board.width}, {cell // board.width}) is a hole")
        self.hit: Final = [board._id(cell) for cell in hits]


def check_move(position: Position, move: object) -> tuple[int, ...]:
    """The listed spelling of a legal move. Anything else raises `IllegalMoveError`."""
    book = position._book
    part = book.mover()
    if position._reason is not None:
        raise IllegalMoveError(f"the game is over ({position._reason})")
    numbers = _as_move(move)
    try:
        listed = book.listed(numbers)
        if listed is not None and part.is_legal(position, listed):
            return listed
        listed = book.listed(part.spelling(position, numbers))
        if listed is None:
            moves = book.moves()
            why = f"there is no such move; they run from {moves[0]} to {moves[-1]}"
        elif part.is_legal(position, listed):
            return listed
        else:
            why = part.why_illegal(position, listed)
    except Exception as error:
        raise book.blame(error, part)  # noqa: B904 - blame() sets the cause
    raise IllegalMoveError(f"cannot play {quote(numbers)}: {why}")


def _as_move(move: object) -> tuple[int, ...]:
    if isinstance(move, tuple):
        for number in move:
            if type(number) is not int:
                break
        else:
            return move
    numbers = whole_numbers(move)
    if numbers is None:
        raise IllegalMoveError(f"a move is a tuple of whole numbers, not {quote(move)}")
    return numbers


def begin(position: Position, events: bool) -> Turn:
    """A turn that will change `position` in place. Pass it to `release` afterwards."""
    try:
        turn = position._book.spare_turns.pop()
    except IndexError:
        turn = Turn(position)
    turn.position = position
    turn.board = position.board
    turn.random._start = position._future.refill_start
    turn._journal = Journal() if events else None
    return turn


def release(turn: Turn) -> None:
    """Only a turn that ended well is reused: one that raised may hold half a step."""
    turn._journal = None
    turn._book.spare_turns.append(turn)


def finish(turn: Turn) -> Result:
    journal, position = turn._journal, turn.position
    opening = None if journal is None else journal.opening
    steps = None if journal is None else journal.steps
    score, names = turn._tally.counts[POINTS], turn._book.counters
    result = Result(turn.chain, score, position.board, names, position.memory, opening, steps)
    release(turn)
    return result


def play(turn: Turn, move: tuple[int, ...]) -> None:
    """A player's legal move, and all that follows from it."""
    book, position = turn._book, turn.position
    part = book.mover()
    _reset(turn, True, True)
    try:
        turn._running = part
        _resume(turn)
        part.apply(turn, move)
        if position._held is None:
            phases.create_unless_waiting(turn)
            loop.resolve(turn)
            position.player = position.player + 1 if position.player + 1 < book.players else i64(0)
            if book.piece_size:
                position._dealt += 1
                position.piece = position._future.piece(book, position._dealt)
        else:
            _suspend(turn)
        _judge(turn)
    except Exception as error:
        raise book.blame(error, turn._running)  # noqa: B904
    _keep(turn)


def _suspend(turn: Turn) -> None:
    if turn._hits.count or turn._supplied or turn._creations:
        raise ValueError("a move that holds the turn cannot also hit, create or supply")
    turn.position._held = list(turn._touched.cells[: turn._touched.count])


def _resume(turn: Turn) -> None:
    held = turn.position._held
    if held is not None:
        turn.position._held = None
        for cell in held:
            turn._touched.add(cell, 1)


def host(turn: Turn, change: HostChange | None, in_game: bool) -> None:
    """The host's changes, if any, and all that follows from them."""
    _reset(turn, False, change is not None)
    try:
        if change is not None:
            for cell, code in change.put.items():
                turn.put(cell, code)
            for cell in change.hit:
                turn.hit(cell, Cause.HOST)
        loop.resolve(turn)
        if in_game:
            _judge(turn)
    except Exception as error:
        raise turn._book.blame(error, turn._running)  # noqa: B904
    _keep(turn)


def end_if_stuck(position: Position) -> None:
    """A game that starts with nothing to play is over at once."""
    if (position._book.piece_size and not position.piece) or not position.can_move():
        turn = begin(position, False)
        _reset(turn, False, False)
        try:
            _judge(turn)
        except Exception as error:
            raise turn._book.blame(error, turn._running)  # noqa: B904
        release(turn)


def _judge(turn: Turn) -> None:
    position = turn.position
    if position._held is None:
        loop.judge(turn)
    if position._reason is None:
        if turn._book.piece_size and not position.piece:
            turn.end(None, OUT_OF_PIECES)
        elif not position.can_move():
            turn.end(None, STUCK)


def _reset(turn: Turn, played: bool, tracking: bool) -> None:
    position = turn.position
    if turn.chain or turn._tally.counts[POINTS]:
        turn._tally.reset()
        turn.matches = []
        turn.first_match = None
    turn.chain = 0
    turn.played = played
    turn.player = position.player
    turn.random._draws = position._draws
    turn._touched.clear()
    turn._tracking = tracking
    turn._watched = tracking or turn._journal is not None
    turn._rested_at = turn._changes if position._settled else turn._changes - 2
    if turn._hits.count or turn._supplied or turn._creations:  # queued too late for any step
        turn._hits.clear()
        turn._supplied.clear()
        turn._creations.clear()


def _keep(turn: Turn) -> None:
    turn.position._draws = turn.random._draws
    turn.position._settled = turn._changes == turn._rested_at
