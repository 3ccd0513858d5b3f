"""Pieces that `[[deal]]` decides. Each is dealt as it comes into view, and is then known."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u64

from rules_engine.core.resolution.future import Dealer, Future
from rules_engine.core.resolution.odds import DealRule
from rules_engine.core.resolution.phases import before_a_move
from rules_engine.core.resolution.state import State
from rules_engine.core.resolution.turn import Turn
from rules_engine.support.chance import PIECE_STREAM, seek, stream_start


@final
class RuledPieces:
    """A piece that its part makes of other tiles than the `plain` ones is special, and stands."""

    def __init__(self, rules: list[DealRule], dealer: Dealer, plain: list[int]) -> None:
        self._plain: Final = vec[bool]([code in plain for code in range(256)])
        self._rules: Final = rules
        self._dealer: Final = dealer

    def deal(self, state: State, count: int) -> None:
        """The last `count` pieces that the mover can see are new, unless a rival has seen them."""
        dealer, future = self._dealer, state.future
        end = state.dealt + dealer.hand + dealer.preview
        start = max(end - i64(count), future.first + len(future.known))
        if not future.endless or start >= min(end, dealer.ruled):
            return
        first = min(state.dealt_between()[0], start)
        known = [future.piece(dealer, number) for number in range(first, start)]
        phases = before_a_move(state)
        for number in range(start, min(end, dealer.ruled)):
            seek(phases.turn.random, stream_start(future.seed, PIECE_STREAM), u64(number) << 16)
            own = dealer.deal(future.seed, number)
            known.append(own if self._is_special(own) else self._piece(phases.turn, number) or own)
        phases.release()
        state.future = Future(future.seed, known, first, True)

    def _is_special(self, piece: tuple[int, ...]) -> bool:
        for code in piece:  # noqa: SIM110 - hot, and a plain loop compiles best
            if not self._plain[code]:
                return True
        return False

    def _piece(self, turn: Turn, number: i64) -> tuple[int, ...]:
        for rule in self._rules:
            serves = (not rule.first or number < rule.first) and rule.holds(turn)
            if serves and (code := rule.draw(turn, 0)):
                codes = [int(code)]
                while len(codes) < self._dealer.size:
                    codes.append(int(rule.draw(turn, 0)))
                return tuple(codes)
        return ()
