"""A position that a host gives: whose turn it is, and whether the game is over."""

from __future__ import annotations

from contextlib import suppress

from rules_engine.core.grid.board import cells_of, layers_of, make_board
from rules_engine.core.grid.match import Match
from rules_engine.core.grid.tileset import NOBODY
from rules_engine.core.play import marks
from rules_engine.core.play.deal import start, start_counters
from rules_engine.core.resolution.host_change import HostChange
from rules_engine.core.resolution.loop import advance
from rules_engine.core.resolution.outcome import Outcome
from rules_engine.core.resolution.phases import begin
from rules_engine.core.resolution.progress import Phase
from rules_engine.core.resolution.state import State
from rules_engine.core.resolution.turn import see_as
from rules_engine.support.errors import BoardError, RulesEngineError
from rules_engine.support.integers import whole_numbers
from rules_engine.support.wording import quote


def take_up(state: State, player: object, scores: object, counters: object) -> bool:
    """Give a fresh state what the caller said of it. True if it is no longer a plain start."""
    book, before = state.book, state.key()
    auto = isinstance(player, str) and player == "auto"
    mover = marks.mover(state, auto) if auto or player is None else _checked(player, book.players)
    while isinstance(mover, int) and state.player != mover:
        state.pass_turn()
    give(scores, counters, state)
    state.outcome = _outcome(state, may_be_lost=scores is not None or bool(counters))
    if isinstance(mover, str) and (auto or state.outcome is None):
        raise BoardError(f"{mover}. Say who is to move, with player= or --player, counted from 0")
    if auto:
        marks.check_history(state)
    if state.outcome is None:
        state.skip_stuck()
    return state.key() != before


def give(scores: object, counters: object, state: State) -> None:
    if scores is not None:
        state.book.memory.write_scores(state.memory, scores)
        start_counters(state)  # they may depend on the scores
    if counters is not None:
        state.book.memory.write(state.memory, counters)


def can_lift(state: State, change: HostChange) -> bool:
    """Whether a change could undo the ending. One that was about the last turn stands."""
    reason, after = state.outcome and state.outcome.reason, state.copy()
    state.book.memory.write(after.memory, change.counters)
    for mover in range(state.book.players):
        if _reason(state, mover) == reason:
            return change.resolves or _reason(after, mover) != reason
    return False


def _reason(state: State, mover: int) -> str | None:
    with suppress(RulesEngineError):  # an ending may need a turn behind it
        outcome = _judged(state, mover, [], ())
        return outcome and outcome.reason
    return None


def _judged(
    state: State, mover: int, matches: list[Match], move: tuple[int, ...] | None = None
) -> Outcome | None:
    """What the endings would say if `mover` had just made this position, with these matches."""
    phases = begin(state.copy(), move, phase=Phase.MATCH if matches else Phase.JUDGE)
    see_as(phases.turn, mover)
    phases.progress.matches = matches
    advance(phases, Phase.CLEAR)
    phases.stop_at(Phase.JUDGE)
    advance(phases, Phase.END)
    outcome = phases.progress.claims.outcome
    phases.release()
    return outcome


def _checked(player: object, players: int) -> int:
    number = whole_numbers([player])
    if number is None or not 0 <= number[0] < players:
        numbers = "0" if players == 1 else f"a number from 0 to {players - 1}"
        raise RulesEngineError(f'player is {numbers} or "auto", not {quote(player)}')
    return number[0]


def _outcome(state: State, may_be_lost: bool) -> Outcome | None:
    """An ending that holds on an empty board too, such as "no viruses left", waits for a move."""
    book, outcome = state.book, _verdict(state)
    if outcome is None or (outcome.winner is None and not may_be_lost):
        return None
    cells, layers = bytes(len(cells_of(state.board))), bytes(len(layers_of(state.board)))
    try:
        empty = start(book, [make_board(book.tiles, book.grid, cells, layers)], state.future)
    except RulesEngineError:
        return outcome
    anyway = _verdict(empty)
    return None if anyway is not None and anyway.reason == outcome.reason else outcome


def _verdict(state: State) -> Outcome | None:
    book, owners = state.book, state.book.tiles.owners
    if not book.endings:
        return None
    movers = [(state.player - back) % book.players for back in range(1, book.players + 1)]
    try:
        # Where effects clear them, matches that are nobody's belong to a turn still to come.
        counted = not book.effects or book.players > 1
        matches = state.detect() if counted else []
        matches = [match for match in matches if not book.effects or owners[match.code] != NOBODY]
        if matches and owners[matches[0].code] != NOBODY:
            movers = [owners[matches[0].code]]
        for mover in movers:
            if outcome := _judged(state, mover, matches):
                return outcome
    except RulesEngineError:  # an ending may need a turn behind it, as `score // turns` does
        pass
    return None
