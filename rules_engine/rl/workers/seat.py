"""A learner's place at a game: numbered actions, a mask of the legal ones, and rewards."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from rules_engine import Bot, Game
from rules_engine.toolkit import Phases, State, advance, state_of

_MOST_REPLIES: Final = 10_000  # an opponent moves again and again while the learner has no move


@final
class Terms:
    """What all the seats of an environment share. A `max_moves` of -1 is no limit."""

    def __init__(self, max_moves: i64, reward_scale: float, opponent: Bot | None) -> None:
        self.max_moves: Final = max_moves
        self.reward_scale: Final = reward_scale
        self.opponent: Final = opponent


@final
class Seat:
    """With no opponent, the learner plays every side. With `phases`, no history is kept."""

    def __init__(self, game: Game, terms: Terms, phases: Phases | None) -> None:
        self.game = game
        self.state: State = state_of(game)
        self.learner: i64 = 0
        self.refused = False  # whether the latest action was
        self._moves: Final = self.state.book.required_moves()
        self.mask: Final = vec[u8]([0] * len(self._moves.all()))
        self._terms: Final = terms
        self._phases: Final = phases
        self._taken: i64 = 0
        self._scores: Final = vec[i64]([0] * self.state.book.players)  # before that action
        self.start(game)

    def start(self, game: Game) -> None:
        self.game, self.state = game, state_of(game)
        self.learner, self.refused, self._taken = self.state.player, False, 0
        self._mark_legal()

    def __reduce__(self) -> tuple[object, ...]:
        terms = (self._terms.max_moves, self._terms.reward_scale, self._terms.opponent)
        return _restore, (self.game, terms, self.learner, self.refused, self._taken)

    def is_truncated(self) -> bool:
        shut_out = self.state.player != self.observer()
        return (self._taken == self._terms.max_moves or shut_out) and self.state.outcome is None

    def observer(self) -> i64:
        return self.state.player if self._terms.opponent is None else self.learner

    def act(self, action: i64) -> None:
        """Play an action, if it is legal."""
        self.refused = self.is_truncated() or not self.mask[action]
        if not self.refused:
            for player in range(len(self._scores)):
                self._scores[player] = self.state.memory[player]
            self._expect_other_than(action)
            self._play(self._moves.all()[action])
            self._mark_legal()
        if not self.is_truncated():
            self._taken += 1

    def reward(self, player: i64) -> float:
        """For the latest action."""
        if self.refused:
            return 0.0
        gained = int(self.state.memory[player]) - int(self._scores[player])
        points, outcome = float(gained) * self._terms.reward_scale, self.state.outcome
        if outcome is None or (outcome.winner != player and player not in outcome.losers):
            return points
        sign = 1.0 if outcome.winner == player else -1.0
        return sign if len(self._scores) > 1 else points + sign

    def _play(self, move: tuple[int, ...]) -> None:
        phases, opponent, game = self._phases, self._terms.opponent, self.game
        if phases is not None:
            phases.begin(self.state, move)
            advance(phases)
            return
        try:
            game.play(move)
            for _reply in range(i64(_MOST_REPLIES)):
                if opponent is None or game.over or game.player == self.learner:
                    break
                game.autoplay(opponent, 1)
        finally:
            self.state = state_of(game)

    def _expect_other_than(self, action: i64) -> None:
        """The turn ends by looking for a legal move, and one of this game's often still is."""
        place: i64 = len(self.mask) - 1
        while place and (place == action or not self.mask[place]):
            place -= 1
        self._moves.expect(place)

    def _mark_legal(self) -> None:
        mask = self.mask
        for action in range(len(mask)):
            mask[action] = 0
        if self.state.outcome is None:
            self._moves.mark_legal(self.state, mask)


def _restore(
    game: Game, terms: tuple[int, float, Bot | None], learner: int, refused: bool, taken: int
) -> Seat:
    """People copy and pickle single environments, to search from them."""
    seat = Seat(game, Terms(*terms), None)
    seat.learner, seat.refused, seat._taken = learner, refused, taken  # noqa: SLF001
    return seat
