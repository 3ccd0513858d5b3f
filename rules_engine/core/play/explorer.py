"""Trying lines of play for a search: in place, with no history, results or events."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine.core.grid.known import is_calm
from rules_engine.core.play.game import Game, state_of
from rules_engine.core.resolution.loop import advance
from rules_engine.core.resolution.phases import Phases, ask
from rules_engine.core.resolution.progress import Phase
from rules_engine.core.resolution.state import State


@final
class Explorer:
    """`state` is `depth` moves on from a game, which is left alone. After an error, drop it."""

    def __init__(self, game: Game) -> None:
        self.state = state_of(game).copy()
        self.depth: i64 = 0
        self._states: Final[list[State]] = [self.state]  # by depth, each used again and again
        self._moves: Final[list[tuple[int, ...]]] = []
        self._phases: Final = Phases(self.state, None)

    def start_at(self, game: Game) -> None:
        """Another of the same rules."""
        self.state, self.depth = self._states[0], 0
        self.state.become(state_of(game))

    def legal_moves(self) -> list[tuple[int, ...]]:
        return self.state.book.required_moves().legal(self.state)

    def allows(self, move: tuple[int, ...]) -> bool:
        """Whether a move that was legal in some other position is so here."""
        state = self.state
        return state.outcome is None and state.book.required_moves().allows(state, move)

    def play(self, move: tuple[int, ...], least_chain: i64 = 0) -> None:
        """One of `legal_moves`. One with fewer steps than `least_chain` is left half played."""
        if self.depth == len(self._moves):
            self._states.append(self.state.copy())
            self._moves.append(move)
        following = self._states[self.depth + 1]
        following.become(self.state)
        self._moves[self.depth] = move
        self.state = following
        self.depth += 1
        self._phases.begin(following, move)
        if least_chain:
            if following.book.smallest_group:  # such moves have mostly been through `clearing`
                self._phases.expect_a_match()
            advance(self._phases, Phase.AFTER)
        if not least_chain or self.steps() >= least_chain or self.state.book.after:
            advance(self._phases)

    def clearing(self, moves: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
        """Some legal moves, less any that are plainly going to run no step."""
        state = self.state
        if state.book.smallest_group and is_calm(state.board):
            return state.book.required_moves().matching(state, moves)
        return moves

    def stacks_its_last_piece(self) -> bool:
        """Only in a stacking game is each move sure to play a piece."""
        state, future = self.state, self.state.future
        has_more = future.endless or state.dealt + 1 < future.first + len(future.known)
        return state.book.smallest_group > 0 and not has_more

    def steps(self) -> i64:
        """How many the latest move ran."""
        return self._phases.progress.chain

    def take_back(self) -> None:
        self.depth -= 1
        self.state = self._states[self.depth]

    def line(self) -> list[tuple[int, ...]]:
        return self._moves[: self.depth]

    def is_hopeless(self) -> bool:
        """Whether the ruleset says that this can no longer be won. It says nothing mid-turn."""
        state, formula = self.state, self.state.book.hopeless
        return (
            formula is not None
            and state.unfinished is None
            and ask(formula, state, state.player) != 0
        )
