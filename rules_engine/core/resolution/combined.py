"""Moves made of others: one with conditions and effects, and several as one."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import Final, SupportsIndex, cast, final

from mypy_extensions import i64

from rules_engine.core.grid.board import Board, differences, overwrite
from rules_engine.core.grid.geometry import NOWHERE, cell_id
from rules_engine.core.resolution.formula import Formula
from rules_engine.core.resolution.loop import advance
from rules_engine.core.resolution.parts import Move
from rules_engine.core.resolution.phases import before_a_move, begin
from rules_engine.core.resolution.position import Position
from rules_engine.core.resolution.progress import Phase
from rules_engine.core.resolution.rulebook import Rulebook, Timed
from rules_engine.core.resolution.state import State
from rules_engine.core.resolution.turn import Turn, fix_origin, progress_of
from rules_engine.support.annotations import Loose
from rules_engine.support.errors import RulesEngineError
from rules_engine.support.integers import whole_numbers

_MUCH_WORK: Final = 1_000_000  # cells, over all trials


@final
class Guarded(Move):
    """A move with any of `when`, `where`, `requires` and `effects`."""

    def __init__(self, part: Move, which: i64, book: Rulebook) -> None:
        self.part: Final = part
        self.which: Final = which  # of the ruleset's moves
        self.when: Formula | None = None
        self.where: Formula | None = None
        self.requires: Formula | None = None
        self.scans = False  # whether `requires` asks about matches
        self.compares = False  # and about `changed`
        self.any_match_will_do = False
        self.varies = False  # whether `where` differs by move, through `origin` or `number()`
        self.effects: Final[list[Timed]] = []
        self._book: Final = book

    def all_moves(self, board: Board) -> Iterable[Iterable[SupportsIndex]]:
        return self.part.all_moves(board)

    def cells(self, position: Position, move: tuple[int, ...]) -> Iterable[Iterable[SupportsIndex]]:
        return self.part.cells(position, move)

    def spelling(self, position: Position, move: tuple[int, ...]) -> Loose[tuple[int, ...]]:
        return self.part.spelling(position, move)

    def is_legal(self, position: Position, move: tuple[int, ...]) -> object:
        return self.part.is_legal(position, move) and self._unmet(position, move) is None

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> Loose[str]:
        unmet = self._unmet(position, move) if self.part.is_legal(position, move) else None
        if unmet is None:
            return self.part.why_illegal(position, move)
        word = (
            "when" if unmet is self.when else "where" if unmet is self.where else "if, once played"
        )
        return f"it is allowed only {word}: {unmet.text}"

    def legal_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        state, where = cast(State, position), self.where
        phases = before_a_move(state, self.which)
        turn = phases.turn
        legal: list[tuple[int, ...]] = []
        if self.when is None or self.when.value(turn):
            legal = list(self.part.legal_moves(state, moves))
        if where is not None and (self.varies or len(where.cells(turn)) < state.board.size):
            legal = [move for move in legal if self._lies_within(where, turn, move)]
        phases.release()
        if self.requires is None:
            return legal
        if len(legal) * state.board.size > _MUCH_WORK and not state.on_trial:
            state = _studied(state)
        return [move for move in legal if self._succeeds(state, move)]

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        self.part.apply(turn, move)
        if self.effects and not progress_of(turn).claims.holds:
            fix_origin(turn)
            for timed in self.effects:
                try:
                    timed.apply(turn)
                except Exception as error:
                    raise self._book.blame(error, timed.effect)  # noqa: B904 - it sets the cause

    def _unmet(self, position: Position, move: tuple[int, ...]) -> Formula | None:
        state, when, where = cast(State, position), self.when, self.where
        if when is not None or where is not None:
            phases = before_a_move(state, self.which)
            turn = phases.turn
            unmet = when if when is not None and not when.value(turn) else None
            if unmet is None and where is not None and not self._lies_within(where, turn, move):
                unmet = where
            phases.release()
            if unmet is not None:
                return unmet
        return None if self._succeeds(state, move) else self.requires

    def _lies_within(self, where: Formula, turn: Turn, move: tuple[int, ...]) -> bool:
        cells = [cell_id(turn.board.grid, cell) for cell in self.part.cells(turn.position, move)]
        progress_of(turn).move = move
        turn.origin = cells[-1] if cells else NOWHERE
        return all(where.at(turn, cell) for cell in cells)

    def _succeeds(self, state: State, move: tuple[int, ...]) -> bool:
        requires = self.requires
        if requires is None or state.on_trial:  # or an effect that lists moves would never return
            return True
        if (
            not state.piece
            and self._book.dealer is not None
            and self._book.dealer.move == self.which
        ):
            return True  # there is nothing to try it with, as in `resolve`
        trial = state.for_trial()
        phases = begin(trial, move)
        progress = phases.progress
        advance(phases, Phase.SETTLE)
        if self.compares:
            progress.changed = differences(state.board, trial.board) + progress.claims.hits.count
            if state.moment is not None and state.moment.in_flow:  # it takes time, if no more
                progress.changed = max(progress.changed, i64(1))
        advance(phases, Phase.DETECT if self._book.shortcuts else Phase.CLEAR)
        if trial.unfinished is not None:
            succeeds = True
        elif self._book.shortcuts and self.any_match_will_do:
            succeeds = phases.finds_a_match()
        else:
            advance(phases, Phase.CLEAR if self.scans else Phase.DETECT)
            succeeds = requires.value(phases.turn) != 0
        phases.release()
        return succeeds


def _studied(state: State) -> State:
    """An equal state, whose board may be known to be at rest, so that each trial looks at less."""
    idle, studied = state.for_trial(), state.copy()
    with suppress(RulesEngineError):
        phases = begin(idle)
        advance(phases, Phase.MATCH)
        phases.release()
        if idle.board == state.board:
            overwrite(studied.board, idle.board)
    return studied


@final
class Several(Move):
    """Parts with no move in common. The slot `holder` says which has left the turn unfinished."""

    def __init__(self, parts: list[Move], lists: list[list[tuple[int, ...]]], holder: i64) -> None:
        self._parts: Final = parts
        self._lists: Final = lists
        self._holder: Final = holder
        self._owners: Final = {move: i for i, moves in enumerate(lists) for move in moves}

    def all_moves(self, board: Board) -> list[tuple[int, ...]]:
        return list(self._owners)

    def is_legal(self, position: Position, move: tuple[int, ...]) -> object:
        index = self._owners[move]
        return self._is_free(position, index) and self._parts[index].is_legal(position, move)

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> Loose[str]:
        if not self._is_free(position, self._owners[move]):
            return "another move has to be finished first"
        return self._parts[self._owners[move]].why_illegal(position, move)

    def legal_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        legal: list[tuple[int, ...]] = []
        for index, part in enumerate(self._parts):
            if self._is_free(position, index):
                legal.extend(part.legal_moves(position, self._lists[index]))
        return legal

    def cells(self, position: Position, move: tuple[int, ...]) -> Iterable[Iterable[SupportsIndex]]:
        return self._parts[self._owners[move]].cells(position, move)

    def spelling(self, position: Position, move: tuple[int, ...]) -> tuple[int, ...]:
        for index, part in enumerate(self._parts):
            listed = whole_numbers(part.spelling(position, move))
            if listed is not None and listed != move and self._owners.get(listed) == index:
                return listed
        return move

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        index = progress_of(turn).which = self._owners[move]
        self._parts[index].apply(turn, move)
        turn.position.memory[self._holder] = index if progress_of(turn).claims.holds else -1

    def _is_free(self, position: Position, index: i64) -> bool:
        holder = position.memory[self._holder]
        return holder < 0 or holder == index
