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
from rules_engine.interaction.controls.pushing import Pushing
from rules_engine.interaction.controls.swiping import Swiping
from rules_engine.interaction.controls.tracing import Tracing
from rules_engine.interaction.wording import Move
from rules_engine.toolkit import printable, source_of

_GESTURES: dict[str | None, list[type[Controls]]] = {
    "point": [Pointing], "link": [Pairing, Linking], "drop": [Dropping], "path": [Tracing],
    "swipe": [Swiping], "choose": [Choosing], "steer": [Steering], "fit": [Fitting],
    "aim": [Aiming], "slide": [Choosing],
}  # fmt: skip
_GUESSES: list[type[Controls]] = [Pointing, Linking, Dropping]
_SAMPLE = 64
BUTTON_KEYS = "cvb"


class Repertoire:
    """`controls` are those in hand. Call `look` when the game changes.

    `play` tries a move and says whether it was played; `take_back` undoes an unfinished turn.
    """

    def __init__(
        self, game: Game, play: Callable[[Move], bool], take_back: Callable[[], object]
    ) -> None:
        self._game = game
        self._names: dict[Controls, str] = {}
        self._pushed: list[Controls] = []
        for kind in source_of(game.rules).profile.moves:
            if moves := [move for move in kind.all() if move not in kind.buttons.values()]:
                controls = controls_for(game, moves, kind.gesture)(game, moves, play, take_back)
                self._names[controls] = printable(kind.name)
            for name, move in kind.buttons.items():
                self._pushed.append(Pushing(game, [move], play, take_back))
                self._names[self._pushed[-1]] = printable(name if moves else kind.name)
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
    def buttons(self) -> list[tuple[str, bool]]:
        """The name of each, and whether it may be pushed now."""
        return [(self._names[each], bool(each.legal)) for each in self._pushed]

    @property
    def prompt(self) -> str:
        prompt, name = self.controls.prompt, self._names[self.controls]
        if self.alternative is not None:
            prompt = f"{name}: {prompt} · m {self.alternative}"
        buttons = zip(BUTTON_KEYS, self.buttons, strict=False)
        return " · ".join([prompt, *(f"{key} {name}" for key, (name, legal) in buttons if legal)])

    @property
    def keys(self) -> list[tuple[str, str]]:
        names = [name for each, name in self._names.items() if each not in self._pushed]
        switch = ("m", f"choose a move: {', '.join(names)}")
        buttons = zip(BUTTON_KEYS, (name for name, _ in self.buttons), strict=False)
        turning = self.controls.turning_keys * self.controls.has_variants
        return [*self.controls.keys, *turning, *[switch] * (len(names) > 1), *buttons]

    @property
    def sky(self) -> int:
        return max(controls.sky for controls in self._names)

    def switch(self) -> None:
        self._take(self._following())

    def push(self, index: int) -> None:
        """Play the move of one of `buttons`, if there is such a one."""
        if 0 <= index < len(self._pushed):
            self._pushed[index].confirm()

    def show(self, move: Move) -> None:
        """Line up a legal move."""
        self._take(next(controls for controls in self._names if move in controls.legal))
        self.controls.show(move)

    def browse(self, step: int) -> None:
        """Line up the next legal move, or the one before."""
        self.show(neighbour(self._game.legal_moves(), self.controls.choice, step))

    def _usable(self) -> list[Controls]:
        """A button is taken up only if nothing else is left, or to show a hint."""
        usable = [controls for controls in self._names if controls.legal]
        return [each for each in usable if each not in self._pushed] or usable or [*self._names][:1]

    def _following(self) -> Controls:
        usable = self._usable()
        place = usable.index(self.controls) if self.controls in usable else -1
        return usable[(place + 1) % len(usable)]

    def _take(self, controls: Controls) -> None:
        if controls is not self.controls:
            self.controls.cancel()
            controls.cursor = self.controls.cursor
            self.controls = controls


def controls_for(game: Game, moves: list[Move], gesture: str | None) -> type[Controls]:
    for named in _GESTURES.get(gesture, []):
        if moves and named.fit(game.board, moves):
            return named
    start = next((before for before, _, _ in game.replay()), game)
    legal = sorted(set(moves).intersection(start.legal_moves()))
    sample = legal[:: 1 + len(legal) // _SAMPLE]
    fitting = (each for each in _GUESSES if sample and each.fit(start.board, moves))
    return next((each for each in fitting if each.suit(start, sample)), Choosing)
