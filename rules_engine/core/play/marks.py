"""What a board says of its game, where each turn adds one of the mover's marks for good."""

from __future__ import annotations

from rules_engine.core.grid.board import differences
from rules_engine.core.play.deal import start
from rules_engine.core.resolution.combined import Guarded
from rules_engine.core.resolution.loop import advance
from rules_engine.core.resolution.phases import begin
from rules_engine.core.resolution.state import State
from rules_engine.support.errors import BoardError, RulesEngineError

_MOST_TRIES = 50_000  # at an order for the marks; past that, a board has the benefit of the doubt


def mover(state: State, insist: bool) -> int | str | None:
    """Who is to move by the marks, or why they cannot say; None where there are none to ask."""
    book = state.book
    marked = any(book.tiles.owners[code] >= 0 for code in set(_cells(state)))
    untouched = all(side.board == book.layout for side in state.every_side())
    if book.players == 1 or (not insist and (untouched or not marked)):
        return None
    if not _marks_tell(state):
        return "the board cannot say whose turn it is, since a turn does not just add one mark"
    counts = _counts(state)
    if not _take_turns(counts):
        placed = " and ".join(map(str, counts))
        return f"this board cannot arise in play: the players have placed {placed} marks"
    return sum(counts) % len(counts)


def _cells(state: State) -> bytes:
    return b"".join(side.board.codes() for side in state.every_side())


def check_history(state: State) -> None:
    """Refuse a board that no order of turns leads to."""
    book = state.book
    if book.players == 1:
        return
    placed = _placed(state)
    last, mover = set(placed), (state.player - 1) % book.players
    for match in state.detect() if state.outcome is not None else []:
        if book.tiles.owners[match.code] != mover:
            raise _cannot_arise(f"play went on after {match.tile} had a match")
        last &= set(match.ids)
        if not last:
            raise _cannot_arise(f"no one move made all of {match.tile}'s matches")
    if book.falls_down and placed:
        board, width = state.board, book.grid.width
        for cell in placed:
            if cell + width < board.size and not board.code(cell + width):
                raise _cannot_arise(f"the mark at {book.grid.xy(cell)} has nothing under it")
        if not _can_be_stacked(placed, last, mover, state):
            raise _cannot_arise("taking turns, the players cannot stack their marks so")


def _marks_tell(state: State) -> bool:
    book = state.book
    part = book.required_moves().part
    if book.effects or book.after or book.on_settle or book.on_start or book.undecided:
        return False
    if book.streak >= 0 or book.boards_each or book.fill != "none" or len(book.move_kinds) > 1:
        return False
    if isinstance(part, Guarded) and part.effects:
        return False
    try:  # a plugin's move could do anything, so try one
        trial = start(book, [book.layout], state.future)
        for move in book.required_moves().legal(trial)[:1]:
            advance(begin(trial, move))
    except RulesEngineError:
        return False
    return differences(trial.board, book.layout) == 1 and _counts(trial)[0] == 1


def _placed(state: State) -> dict[int, int]:
    """The owner of each mark that the layout lacks, by cell."""
    owners, layout = state.book.tiles.owners, state.book.layout.codes()
    cells = enumerate(state.board.codes())
    return {
        cell: owners[code] for cell, code in cells if code != layout[cell] and owners[code] >= 0
    }


def _counts(state: State) -> list[int]:
    owners = list(_placed(state).values())
    return [owners.count(player) for player in range(state.book.players)]


def _take_turns(counts: list[int]) -> bool:
    return counts == sorted(counts, reverse=True) and counts[0] - counts[-1] <= 1


def _can_be_stacked(placed: dict[int, int], last: set[int], mover: int, state: State) -> bool:
    """Take marks off the tops of their columns, in turn, starting with one of `last`."""
    width, players = state.book.grid.width, state.book.players
    columns = [[cell for cell in placed if cell % width == x] for x in range(width)]
    waiting = [(0,) * width]  # how many have been taken from each column
    seen = set(waiting)
    while waiting and len(seen) < _MOST_TRIES // (1 + width // 16):
        taken = waiting.pop()
        turns = sum(taken)
        if turns == len(placed):
            return True
        for x in sorted(range(width), key=lambda x: len(columns[x]) - taken[x]):
            for cell in columns[x][taken[x] : taken[x] + 1]:
                following = (*taken[:x], taken[x] + 1, *taken[x + 1 :])
                fits = placed[cell] == (mover - turns) % players and (turns or cell in last)
                if fits and following not in seen:
                    seen.add(following)
                    waiting.append(following)
    return bool(waiting)


def _cannot_arise(why: str) -> BoardError:
    return BoardError(f"this board cannot arise in play: {why}")
