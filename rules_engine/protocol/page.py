"""What a page needs beyond the protocol to play a game, in the studio or in a published site.

These methods are named `studio.*` and are UNSTABLE: they change whenever the pages do.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from rules_engine import Game, IllegalMoveError, LimitError, LiveGame, RulesEngineError, Ruleset
from rules_engine.interaction.advice import hinted_turn
from rules_engine.interaction.offer import Offer
from rules_engine.protocol import page_data
from rules_engine.protocol.live import LiveSession
from rules_engine.protocol.rpc import Json
from rules_engine.toolkit import Catalog, quote

_MOST_CELLS = 64 * 64  # more would make the browser crawl


class PageSession(LiveSession):
    def __init__(self, catalog: Catalog) -> None:
        super().__init__(catalog)
        self._offers: dict[int, Offer] = {}

    def methods(self) -> dict[str, Callable[..., object]]:
        return super().methods() | {f"studio.{each.__name__}": each for each in self.unstable()}

    def unstable(self) -> list[Callable[..., object]]:
        return [self.offer, self.move, self.hint, self.take_back, self.advance]

    def close(self, handle: int) -> Json:
        self._offers.pop(handle, None)
        return super().close(handle)

    def offer(self, game: int, player: int = 0) -> Json:
        position = self.by_turns(game, player)
        return self._offers[game].at(position)

    def move(self, game: int, move: list[int]) -> Json:
        playing = self.held(game, Game)
        try:
            return playing.play(move).as_dict() | page_data.state(playing)
        except IllegalMoveError as error:
            return {"refused": str(error)}

    def hint(self, game: int) -> Json:
        return {"moves": hinted_turn(self.held(game, Game))}

    def take_back(self, game: int, people: list[int]) -> Json:
        """Back to the start of a turn that is not a bot's, or the bot would just play again."""
        playing = self.held(game, Game)
        with suppress(IllegalMoveError):
            playing.undo()
            while playing.mid_turn or (people and playing.player not in people):
                playing.undo()
        return page_data.state(playing)

    def advance(
        self, game: int, frames: list[list[int]], moves: list[tuple[int, list[int]]]
    ) -> Json:
        """A live game: begin these players' moves, then tick with each frame's buttons."""
        live = self.held(game, LiveGame).copy()
        told: Json = {"events": [], "steps": [], "refused": []}
        for player, move in moves:
            try:
                live.play(move, player)
            except IllegalMoveError as error:
                told["refused"].append([player, str(error)])
        for buttons in frames:
            for key, news in live.tick(*buttons).as_dict().items():
                told[key] += news
        told |= page_data.live_state(live)
        self.replace(game, live)
        return told

    def shown_after(self, game: Game, moves: list[list[int]]) -> Json:
        """Hold a game, once it has had as many of these moves as its rules allow."""
        offer = Offer(game)
        with suppress(RulesEngineError):
            for move in moves:
                game.play(move)
        return self._opened(game, offer, page_data.state(game))

    def shown_live(self, live: LiveGame) -> Json:
        return self._opened(live, Offer(live.game()), page_data.live_state(live))

    def _opened(self, game: Game | LiveGame, offer: Offer, state: Json) -> Json:
        handle = self.hold(game)
        self._offers[handle] = offer
        rules = page_data.ruleset(game.rules) | {"kinds": offer.kinds, "buttons": offer.buttons}
        return {"rules": rules, "state": state | {"game": handle}}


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
