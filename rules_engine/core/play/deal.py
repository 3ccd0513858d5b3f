"""The board that a game starts with."""

from __future__ import annotations

from collections.abc import Callable

from mypy_extensions import i64, u8, u64

from rules_engine.core.grid.board import Board, cells_of
from rules_engine.core.resolution.future import Future
from rules_engine.core.resolution.loop import advance
from rules_engine.core.resolution.phases import begin
from rules_engine.core.resolution.progress import Phase
from rules_engine.core.resolution.rulebook import Rulebook
from rules_engine.core.resolution.state import Side, State, new_state
from rules_engine.support.chance import DEAL_STREAM, Bag, Random, seek, stream
from rules_engine.support.errors import RulesetError

Given = Callable[[State], None] | None  # it sets what rules may ask, as they deal the first pieces


def start(book: Rulebook, boards: list[Board], future: Future, given: Given = None) -> State:
    """The state before any move, on copies of boards as they are: one for all, or one each."""
    return _with_its_pieces(_seated(book, boards, future, None), given)


def _seated(
    book: Rulebook, boards: list[Board], future: Future, slots: dict[int, int] | None
) -> State:
    state = new_state(book, boards[0], future)
    if slots is not None:
        for slot, value in slots.items():
            state.memory[slot] = value
    state.piece = future.hand(book.dealer, 0)
    if book.boards_each:
        own = [boards[player % len(boards)].copy() for player in range(book.players)]
        state.sides = tuple([Side(board, state.piece, 0) for board in own])
    start_counters(state)
    return state


def _with_its_pieces(state: State, given: Given) -> State:
    """Last of all, since rules deal them by how the game stands."""
    dealer = state.book.dealer
    if dealer is not None and dealer.ruled:
        if given is not None:
            given(state)
        dealer.deal_by_rule(state, dealer.hand + dealer.preview)
        state.piece = state.future.hand(dealer, 0)
        state.sides = tuple([Side(side.board, state.piece, 0) for side in state.sides])
    state.skip_stuck()
    return state


def on_its_boards(state: State) -> State:
    """How a game would start that was given this one's boards, and nothing else."""
    return start(
        state.book, [side.board for side in state.every_side()], state.future.as_it_began()
    )


def start_counters(state: State) -> None:
    if state.book.start_updates:
        phases = begin(state, phase=Phase.DONE)
        phases.update(state.book.start_updates)
        phases.release()


def deal(book: Rulebook, future: Future, given: Given = None) -> State:
    """Fill the layout as `board.fill` says and run `[[start]]`, until there is a legal move."""
    state = _seated(book, [book.layout], future, None)
    if book.fill == "none" and not book.undecided and not book.on_start:
        return _with_its_pieces(state, given)
    random = stream(future.seed, DEAL_STREAM)
    if book.fill == "no-match" and state.detect():
        raise RulesetError("cannot deal a board with no match: board.layout already has one")
    why = "every deal had a match; there are too few colours"
    for _attempt in range(min(300, 3 + 20_000 // book.grid.size)):
        if _fill(state, random):
            slots = _set_up(state, random) if book.on_start else None
            if book.on_start or book.start_updates or book.players > 1:
                state = _seated(book, [state.board], future, slots)
            if _with_its_pieces(state, given).can_move():
                return state
            why = "no deal had a legal move; there is no room for one, or too many colours"
        state = _seated(book, [book.layout], future, None)
    raise RulesetError(f"cannot deal a board: {why}")


def _set_up(state: State, random: Random) -> dict[int, int]:
    """Run `[[start]]`. Returns the counters that it set, by slot."""
    before, phases = state.memory[:], begin(state, phase=Phase.START)
    seek(phases.turn.random, u64(random.seed()), 0)
    advance(phases)
    phases.release()
    return {i: state.memory[i] for i in range(len(before)) if state.memory[i] != before[i]}


def _fill(state: State, random: Random) -> bool:
    book, cells = state.book, cells_of(state.board)
    fills, avoid_matches = book.fill != "none", book.fill == "no-match"
    for cell in range(len(cells)):
        bag = book.undecided.get(cell) if book.undecided else None
        if bag is None:
            if cells[cell] or not fills:
                continue
            bag = book.bag
        cells[cell] = u8(bag.draw(random))
        if avoid_matches and not _break_match(state, cell, bag, random):
            return False
    return not (avoid_matches and state.detect())


def _break_match(state: State, cell: i64, bag: Bag, random: Random) -> bool:
    """Change the cell's tile until it makes no match. False if every tile does."""
    x, y = state.board.grid.xy(cell)
    for attempt in range(-8, len(bag.codes)):
        if not state.has_match_at(x, y):
            return True
        # Redrawing respects the weights; trying each in turn makes sure.
        cells_of(state.board)[cell] = u8(bag.draw(random) if attempt < 0 else bag.codes[attempt])
    return not state.has_match_at(x, y)
