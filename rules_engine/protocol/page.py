"""What a page needs beyond the protocol to play a game, in the studio or in a published site.

These methods are named `studio.*` and are UNSTABLE: they change whenever the pages do.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from rules_engine import Game, IllegalMoveError, LimitError, RulesEngineError, Ruleset
from rules_engine.protocol import describe
from rules_engine.protocol.hand import Action, Hand
from rules_engine.protocol.rpc import Json
from rules_engine.protocol.session import Cell, Session
from rules_engine.toolkit import Catalog, quote

_MOST_CELLS = 64 * 64  # more would make the browser crawl


class PageSession(Session):
    def __init__(self, catalog: Catalog) -> None:
        super().__init__(catalog)
        self._hands: dict[int, Hand] = {}

    def methods(self) -> dict[str, Callable[..., object]]:
        return super().methods() | {f"studio.{each.__name__}": each for each in self.unstable()}

    def unstable(self) -> list[Callable[..., object]]:
        return [self.gesture, self.move, self.take_back]

    def close(self, handle: int) -> Json:
        self._hands.pop(handle, None)
        return super().close(handle)

    def gesture(self, game: int, action: Action, pair: Cell = (0, 0)) -> Json:
        if game not in self._hands:
            self._hands[game] = Hand(self.held(game, Game))
        return self._hands[game].do(action, pair)

    def move(self, game: int, move: list[int]) -> Json:
        playing = self.held(game, Game)
        return playing.play(move).as_dict() | describe.page_state(playing)

    def take_back(self, game: int, people: list[int]) -> Json:
        """Back to the start of a turn that is not a bot's, or the bot would just play again."""
        playing = self.held(game, Game)
        with suppress(IllegalMoveError):
            playing.undo()
            while playing.mid_turn or (people and playing.player not in people):
                playing.undo()
        return describe.page_state(playing)

    def shown_after(self, game: Game, moves: list[list[int]]) -> Json:
        """Hold a game, once it has had as many of these moves as its rules allow."""
        with suppress(RulesEngineError):
            for move in moves:
                game.play(move)
        state = describe.page_state(game) | {"game": self.hold(game)}
        return {"rules": describe.page_ruleset(game.rules), "state": state}


def read_seed(typed: int | str | None) -> int | None:
    try:
        return None if typed is None or not str(typed).strip() else int(typed)
    except ValueError:
        raise RulesEngineError(f"a seed is a whole number, not {quote(typed)}") from None


def drawable(rules: Ruleset, where: str) -> Ruleset:
    if rules.width * rules.height > _MOST_CELLS:
        raise LimitError(
            f"a {rules.width}x{rules.height} board is too large for {where}, "
            f"which draws at most {_MOST_CELLS:,} cells"
        )
    return rules
