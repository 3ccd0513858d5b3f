"""A game that is played in real time."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Final, SupportsIndex, final

from mypy_extensions import i64, mypyc_attr

from rules_engine.core.grid.board import Board
from rules_engine.core.play.clock.frame import Frame
from rules_engine.core.play.clock.inputs import Input, checked_buttons, oldest_first
from rules_engine.core.play.clock.table import seated
from rules_engine.core.play.clock.world import World
from rules_engine.core.play.game import Game
from rules_engine.core.play.history import Resumed
from rules_engine.core.resolution.moves import as_move
from rules_engine.core.resolution.outcome import Outcome
from rules_engine.support.annotations import Loose
from rules_engine.support.errors import IllegalMoveError, RulesEngineError
from rules_engine.support.integers import whole_number
from rules_engine.support.signals import allow_interrupt
from rules_engine.support.wording import quote

if TYPE_CHECKING:
    from rules_engine.core.play.ruleset import Ruleset


@final
@mypyc_attr(weakrefs=True)
class LiveGame:
    """A game in real time, made by `Ruleset.new_live_game`. Call `tick` 60 times a second.

    `rules` is its ruleset. It never reads a clock, and whatever raises leaves it as it was.
    """

    def __init__(self, opening: Game, first: World, events: bool) -> None:
        self.rules: Final[Ruleset] = opening.rules
        self._opening: Final = opening  # what a save starts from
        self._first: Final = first
        self._events = events
        self._world = first
        self._inputs: Input | None = None

    @property
    def events(self) -> bool:
        """Whether frames carry events. Without them, play is faster."""
        return self._events

    @events.setter
    def events(self, wanted: Loose[bool]) -> None:
        self._events = bool(wanted)

    @property
    def frame(self) -> int:
        """How many ticks there have been."""
        return self._world.frame

    @property
    def boards(self) -> list[Board]:
        """A snapshot of each player's board, or of the one that they share."""
        return self._as_it_stands(0).boards

    @property
    def scores(self) -> list[int]:
        """Each player's points."""
        return self._as_it_stands(0).scores

    @property
    def counters(self) -> dict[str, int]:
        """The ruleset's counters, by name."""
        return self._as_it_stands(0).counters

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._world.state.outcome is not None

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended; None while it goes on."""
        return self._world.state.outcome

    @property
    def seed(self) -> int:
        """The seed that decides the pieces and refills to come."""
        return self._world.state.future.seed

    @property
    def moves(self) -> list[tuple[int, ...]]:
        """The moves made so far, as `Game.play` takes them."""
        moves, made = [], self._world.made
        while made is not None:
            moves.append(made.move)
            made = made.earlier
        return moves[::-1]

    @property
    def given(self) -> list[str]:
        """All that did not come from the seed and the inputs, as for `Game.given`."""
        return self._opening.given + ["position"] * (self._first.frame > 0)

    def tick(self, *buttons: SupportsIndex) -> Frame:
        """Let a frame pass, with the `Button`s that each player holds; by default none."""
        world = self._world
        held = checked_buttons(buttons, world.state.book.players)
        if world.state.outcome is not None:
            return Frame()
        self._world, frame = world.tick(held, self._events)
        if held != world.held:
            self._inputs = Input(self._inputs, world.frame, -1, held)
        return frame

    def play(self, move: Iterable[SupportsIndex], player: SupportsIndex = 0) -> None:
        """Make a move as by turns. It begins in the next tick, or else with the next piece.

        One that cannot be made raises `IllegalMoveError`, or if that shows only later, is in
        a frame's `refused`.
        """
        world, number, numbers = self._world, self._player(player), as_move(move)
        if world.state.outcome is not None:
            raise IllegalMoveError(f"the game is over ({world.state.outcome.reason})")
        self._world = world.wanting(number, numbers)
        self._inputs = Input(self._inputs, world.frame, number, numbers)

    def ready(self, player: SupportsIndex = 0) -> bool:
        """Whether it is time to ask a bot: a piece waits to be steered, or all is at rest."""
        return self._world.is_ready(self._player(player))

    def game(self, player: SupportsIndex = 0) -> Game:
        """The position by turns, with this player to move, once their board has come to rest.

        It is a copy, for `suggest` and `legal_moves`.
        """
        state, moves = self._world.at_rest(self._player(player)), self.moves
        self.rules._end_if_stuck(state)  # noqa: SLF001 - some moves are legal only in flow
        return Game(self.rules, state, Resumed(state.copy(), len(moves), moves), False)

    def piece(self, player: SupportsIndex = 0) -> list[tuple[int, int, str]]:
        """Each tile of the piece in the air, which is on no board, as (x, y, symbol)."""
        world, number = self._world, self._player(player)
        if not world.is_to_move(number):
            return []
        return world.seat_of(number).piece(seated(world.state, number))

    def view(self, player: SupportsIndex) -> dict[str, Any]:
        """All that a player may see, as JSON data: `Game.view`, and what is in motion."""
        from rules_engine.core.play.clock import records

        number = self._player(player)
        return records.view(self._world, self._as_it_stands(number), int(number))

    def copy(self) -> LiveGame:
        """An independent game. It costs next to nothing, so one can be kept for every frame."""
        copy = LiveGame(self._opening, self._first, self._events)
        copy._world, copy._inputs = self._world, self._inputs
        return copy

    def key(self) -> bytes:
        """Equal for games that stand alike in the same frame."""
        from rules_engine.core.play.clock import records

        return records.key(self._world)

    def replay(self) -> Iterator[tuple[LiveGame, Frame]]:
        """Play the game again, with events: a copy of it after each tick, and that frame."""
        again = LiveGame(self._opening, self._first, True)
        for frame in again._redo(oldest_first(self._inputs), self._world.frame):
            yield again.copy(), frame

    def snapshot(self) -> dict[str, Any]:
        """This frame as small JSON data, for `Ruleset.resume`. It holds the seed."""
        from rules_engine.core.play.clock import records

        return records.snapshot(self._world, self.rules)

    def as_dict(self) -> dict[str, Any]:
        """The saved game as JSON data, which `load_game` also accepts."""
        from rules_engine.core.play.clock import records

        return records.describe(self, self._opening, self._first, oldest_first(self._inputs))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the rules, the start and every input to a file, replacing it in one step."""
        from rules_engine.core.play import saves

        saves.write(self.as_dict(), path)

    def __repr__(self) -> str:
        return f"<LiveGame {self.rules.name!r} frame={self.frame} scores={self.scores}>"

    def __copy__(self) -> LiveGame:
        return self.copy()

    def __deepcopy__(self, memo: object) -> LiveGame:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        from rules_engine.core.play.clock import records

        played = records.record(self, self._first, oldest_first(self._inputs))
        return records.restore, (self._opening, played, self._events)

    def _player(self, player: object) -> i64:
        number = whole_number(player, "a player")
        if not 0 <= number < self._world.state.book.players:
            raise RulesEngineError(f"there is no player {quote(player)}")
        return i64(number)

    def _as_it_stands(self, player: i64) -> Game:
        return Game(self.rules, seated(self._world.state, player), None, False)

    def _redo(self, inputs: list[Input], last: int) -> Iterator[Frame]:
        held = self._world.held
        for each in [*inputs, Input(None, last, -1, ())]:
            while self.frame < each.frame and not self.over:
                yield self.tick(*held)
            if each.player < 0:
                held = each.numbers
            else:
                self.play(each.numbers, each.player)


def shown_game(live: LiveGame, player: int) -> Game:
    """As it stands in this frame, to be read only."""
    return live._as_it_stands(player)  # noqa: SLF001


def redo(live: LiveGame, inputs: list[Input], last: int) -> None:
    for _ in live._redo(inputs, last):  # noqa: SLF001
        allow_interrupt()
