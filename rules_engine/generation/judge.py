"""Whether a position is a sound puzzle, and which of its tiles it can do without."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from rules_engine import BoardError, Game, LimitError, Ruleset
from rules_engine.generation.edits import Edits, Piece, Tiles, without
from rules_engine.generation.workers.lines import Lines
from rules_engine.solver.workers.clock import Clock
from rules_engine.toolkit import Phase, advance, begin, game_on, state_of

SEED = 0  # of whatever chance the rules have


@dataclass
class Draft:
    tiles: Tiles
    pieces: list[Piece]
    answer: list[tuple[int, ...]]
    lines: Lines


class Judge:
    """A draft is sound if nothing shorter than its answer wins; if `unique`, nothing else does."""

    def __init__(self, rules: Ruleset, edits: Edits, unique: bool) -> None:
        self._rules, self._edits, self._unique = rules, edits, unique
        self._clock = Clock(lambda: False)

    def draft(self, tiles: Tiles, pieces: list[Piece], must_wait: bool = True) -> Draft | None:
        """Of the tiles as they settle, unless they would then clear by themselves."""
        with suppress(BoardError, LimitError):
            game = self._game(tiles, pieces)
            state = state_of(game).copy()
            advance(phases := begin(state, phase=Phase.SETTLE), Phase.MATCH)
            clears = phases.progress.phase == Phase.MATCH
            phases.release()
            if must_wait and clears and not state.book.scan_touched:
                return None
            if state.board != state_of(game).board:
                game = self._game(tiles := self._edits.tiles(state.board), pieces)
            if not (must_wait and game.over):
                return Draft(tiles, pieces, [], Lines(game, self._clock))
        return None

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
        for cell in sorted(draft.tiles, key=lambda cell: cell[::-1]):
            leaner = self.draft(without(draft.tiles, [cell]), draft.pieces)
            if leaner and leaner.lines.count_like(draft.answer, changes, 1):
                leaner.answer = leaner.lines.first
                if self._seems_sound(leaner):
                    yield leaner

    def _seems_sound(self, draft: Draft) -> bool:
        """The cheapest tests come first. Most rivals differ from the answer in a move or two."""

        def has_rival(changes: int) -> bool:
            is_asked = self._unique and changes < len(draft.answer)
            return is_asked and draft.lines.count_like(draft.answer, changes, 2) > 1

        shorter = (draft.lines.count(length, 1) for length in range(1, len(draft.answer)))
        if has_rival(1) or any(shorter) or has_rival(2):
            return False
        return len(draft.answer) > 1 or not self._is_won_already(draft)

    def _is_proved(self, draft: Draft) -> bool:
        return not self._unique or draft.lines.count(len(draft.answer), 2) == 1

    def _is_won_already(self, draft: Draft) -> bool:
        state = state_of(self._game(draft.tiles, draft.pieces)).copy()
        advance(phases := begin(state, phase=Phase.SCORE))
        phases.release()
        return state.outcome is not None and state.outcome.winner == 0

    def _game(self, tiles: Tiles, pieces: list[Piece]) -> Game:
        return game_on(self._rules, SEED, self._edits.board(tiles), pieces)
