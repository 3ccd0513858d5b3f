"""The controls for each of a game's moves.

A move part may name its gesture. If it does not, the controls are chosen by what its moves
look like, so a plugin's move gets the same ones as a built-in move of its shape.
"""

from __future__ import annotations

from collections.abc import Callable

from rules_engine import Game
from rules_engine.interaction.controls.aiming import Aiming
from rules_engine.interaction.controls.base import Controls, neighbour
from rules_engine.interaction.controls.choosing import Choosing
from rules_engine.interaction.controls.dropping import Dropping, Steering
from rules_engine.interaction.controls.fitting import Fitting
from rules_engine.interaction.controls.linking import Linking, Pairing
from rules_engine.interaction.controls.pointing import Pointing
from rules_engine.interaction.controls.swiping import Swiping
from rules_engine.interaction.controls.tracing import Tracing
from rules_engine.interaction.wording import Move
from rules_engine.toolkit import printable, source_of

_GESTURES: dict[str | None, list[type[Controls]]] = {
    "point": [Pointing], "link": [Pairing, Linking], "drop": [Dropping], "path": [Tracing],
    "swipe": [Swiping], "choose": [Choosing], "steer": [Steering], "fit": [Fitting],
    "aim": [Aiming],
}  # fmt: skip
_GUESSES: list[type[Controls]] = [Pointing, Linking, Dropping]
_SAMPLE = 64


class Repertoire:
    """`controls` are those in hand. Call `look` when the game changes.

    `play` tries a move and says whether it was played; `take_back` undoes an unfinished turn.
    """

    def __init__(
        self, game: Game, play: Callable[[Move], bool], take_back: Callable[[], object]
    ) -> None:
        self._game = game
        self._names: dict[Controls, str] = {}
        for kind in source_of(game.rules).profile.moves:
            moves = kind.all()
            controls = _controls_for(game, moves, kind.gesture)(game, moves, play, take_back)
            self._names[controls] = printable(kind.name)
        self.controls = self._usable()[0]

    def look(self) -> None:
        for controls in self._names:
            controls.look()
        self._take(self._usable()[0])

    @property
    def alternative(self) -> str | None:
        """The name of the move that `switch` would take up."""
        following = self._following()
        return None if following is self.controls else self._names[following]

    @property
    def prompt(self) -> str:
        if self.alternative is None:
            return self.controls.prompt
        return f"{self._names[self.controls]}: {self.controls.prompt} · m {self.alternative}"

    @property
    def keys(self) -> list[tuple[str, str]]:
        switch = ("m", f"choose a move: {', '.join(self._names.values())}")
        return [*self.controls.keys, *[switch] * (len(self._names) > 1)]

    @property
    def sky(self) -> int:
        return max(controls.sky for controls in self._names)

    def switch(self) -> None:
        self._take(self._following())

    def show(self, move: Move) -> None:
        """Line up a legal move."""
        self._take(next(controls for controls in self._names if move in controls.legal))
        self.controls.show(move)

    def browse(self, step: int) -> None:
        """Line up the next legal move, or the one before."""
        self.show(neighbour(self._game.legal_moves(), self.controls.choice, step))

    def _usable(self) -> list[Controls]:
        return [controls for controls in self._names if controls.legal] or list(self._names)[:1]

    def _following(self) -> Controls:
        usable = self._usable()
        return usable[(usable.index(self.controls) + 1) % len(usable)]

    def _take(self, controls: Controls) -> None:
        if controls is not self.controls:
            self.controls.cancel()
            controls.cursor = self.controls.cursor
            self.controls = controls


def _controls_for(game: Game, moves: list[Move], gesture: str | None) -> type[Controls]:
    for named in _GESTURES.get(gesture, []):
        if moves and named.fit(game.board, moves):
            return named
    start = next((before for before, _, _ in game.replay()), game)
    legal = sorted(set(moves).intersection(start.legal_moves()))
    sample = legal[:: 1 + len(legal) // _SAMPLE]
    fitting = (each for each in _GUESSES if sample and each.fit(start.board, moves))
    return next((each for each in fitting if each.suit(start, sample)), Choosing)
