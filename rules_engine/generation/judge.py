"""Whether a position is a sound puzzle, and which of its tiles it can do without."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rules_engine import BoardError, Game, LimitError, Ruleset
from rules_engine.authoring.furniture import if_allowed
from rules_engine.generation.workers.edits import Edits, Piece, Tiles, put
from rules_engine.generation.workers.lines import Line, Lines
from rules_engine.solver.workers.clock import Clock
from rules_engine.toolkit import (
    Explorer,
    Phase,
    advance,
    begin,
    game_on,
    state_of,
    vary,
    with_codes,
)

SEED = 0  # of whatever chance the rules have


@dataclass
class Draft:
    tiles: Tiles
    pieces: list[Piece]
    answer: Line
    lines: Lines


class Judge:
    """A draft is sound if nothing shorter than its answer wins; if `unique`, nothing else does."""

    def __init__(self, rules: Ruleset, edits: Edits, unique: bool, advice: dict[str, Any]) -> None:
        guide = if_allowed(rules, advice) if advice else {}
        rules, self._is_guided = vary(rules, guide) if guide else rules, bool(guide)
        self._rules, self._edits, self._unique = rules, edits, unique
        self._blank, self._clock = rules.board(), Clock(lambda: False)
        self._explorer = Explorer(self._game(edits.bare, []))

    def settled(self, tiles: Tiles, pieces: list[Piece], must_wait: bool = True) -> Tiles | None:
        """The tiles once they have fallen. With `must_wait`, None if they would then clear."""
        with suppress(BoardError, LimitError):
            state = state_of(self._game(tiles, pieces))
            advance(phases := begin(state, phase=Phase.SETTLE), Phase.MATCH)
            clears = phases.progress.phase == Phase.MATCH
            phases.release()
            if not (must_wait and clears and not state.book.scan_touched):
                return state.board.codes()
        return None

    def finale(self, tiles: Tiles) -> Draft:
        """Of tiles that meet the goal with no move."""
        return Draft(tiles, [], [], Lines(self._game(tiles, []), self._explorer, self._clock))

    def draft(self, tiles: Tiles, pieces: list[Piece]) -> Draft | None:
        """Of tiles that have settled, unless the game would be over."""
        game = self._game(tiles, pieces)
        lines = Lines(game, self._explorer, self._clock)
        return None if game.over else Draft(tiles, pieces, [], lines)

    def leads_to(self, draft: Draft, later: Draft) -> bool:
        """Whether it is won by a move and then the other's answer. That becomes its own."""
        move = draft.lines.lead_in(later.lines, later.answer, self._unique)
        draft.answer = [] if move is None else [move, *later.answer]
        return move is not None

    def is_sound(self, draft: Draft) -> bool:
        return self._seems_sound(draft) and self._is_proved(draft)

    def lean(self, draft: Draft) -> Draft | None:
        """Sound, and with no tile that it can do without.

        A proof costs the most, so tiles first go while it only seems sound.
        """
        if not self._seems_sound(draft):
            return None
        leanest = draft
        while leaner := next(self._leaner(leanest), None):
            leanest = leaner
        if self._is_won_already(leanest):
            return None
        if self._is_proved(leanest):
            return leanest
        if leanest is draft or not self._is_proved(draft):
            return None
        while leaner := next(filter(self._is_proved, self._leaner(draft)), None):
            draft = leaner
        return draft

    def _leaner(self, draft: Draft) -> Iterator[Draft]:
        """It without one tile or another, where that seems sound, perhaps by another answer."""
        length = len(draft.answer)  # with pieces, a long puzzle has too many lines to try all
        changes = 1 if draft.pieces and length > (2 if self._unique else 3) else length
        for cell in self._edits.filled(draft.tiles):
            tiles = self.settled(put(draft.tiles, cell, 0), draft.pieces)
            leaner = self.draft(tiles, draft.pieces) if tiles else None
            if leaner and leaner.lines.count_like(draft.answer, changes, 1):
                leaner.answer = leaner.lines.first
                if self._seems_sound(leaner):
                    yield leaner

    def _seems_sound(self, draft: Draft) -> bool:
        """The cheapest tests come first. Most rivals are much like the answer."""
        lines, answer = draft.lines, draft.answer
        length = len(answer)
        if self._unique and length > 1 and lines.has_rival(answer, 1):
            return False
        changes = length if self._is_guided and lines.typical else 2
        if self._unique and length > 2 and lines.has_rival(answer, changes):
            return False
        if any(lines.count(shorter, 1) for shorter in range(1, length)):
            return False
        return length > 1 or not self._is_won_already(draft)

    def _is_proved(self, draft: Draft) -> bool:
        return not self._unique or draft.lines.count(len(draft.answer), 2, draft.answer) == 1

    def _is_won_already(self, draft: Draft) -> bool:
        state = state_of(self._game(draft.tiles, draft.pieces))
        advance(phases := begin(state, phase=Phase.SCORE))
        phases.release()
        return state.outcome is not None and state.outcome.winner == 0

    def _game(self, tiles: Tiles, pieces: list[Piece]) -> Game:
        return game_on(self._rules, SEED, with_codes(self._blank, tiles), pieces)
