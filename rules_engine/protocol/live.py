"""The protocol's methods for live games, some of which serve games by turns too."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any, Literal

from msgspec import Meta

from rules_engine import Button, Game, LiveGame, Ruleset
from rules_engine.protocol.rpc import Json, ProtocolError
from rules_engine.protocol.session import Session
from rules_engine.toolkit import unknown

Held = int | list[str]
_MOST_FRAMES = 36_000


class LiveSession(Session):
    def methods(self) -> dict[str, Callable[..., object]]:
        return super().methods() | {"new_live_game": self.new_live_game, "tick": self.tick}

    def new_live_game(
        self,
        rules: int,
        seed: int | None = None,
        board: str | list[Any] | None = None,
        pieces: list[str] | None = None,
        events: bool = True,
        player: int | Literal["auto"] | None = None,
        scores: list[int] | None = None,
        counters: dict[str, int] | None = None,
    ) -> Json:
        live = self.held(rules, Ruleset).new_live_game(
            seed, board, pieces, events, player=player, scores=scores, counters=counters
        )
        return self.state(self.hold(live))

    def tick(
        self,
        game: int,
        buttons: list[Held] | None = None,
        frames: Annotated[int, Meta(ge=1, le=_MOST_FRAMES)] = 1,
        player: int = 0,
    ) -> Json:
        live, held = self.held(game, LiveGame).copy(), [*map(_buttons, buttons or [])]
        happened = []
        for _ in range(frames):
            frame = live.tick(*held).as_dict()
            if any(frame.values()):
                happened.append({"frame": live.frame} | frame)
        seen = live.view(player)
        self.replace(game, live)  # only now, so that a fault changes nothing
        return {"game": game, "happened": happened} | seen

    def state(self, game: int, player: int | None = None) -> Json:
        live = self._live(game)
        return (
            super().state(game, player) if live is None else {"game": game} | live.view(player or 0)
        )

    def play(self, game: int, move: list[int], player: int = 0) -> Json:
        live = self._live(game)
        if live is None:
            return super().play(game, move)
        live.play(move, player)
        return self.state(game, player)

    def legal_moves(self, game: int, player: int = 0) -> Json:
        return {"moves": self.by_turns(game, player).legal_moves()}

    def suggest(
        self, game: int, bot: str, options: dict[str, Any] | None = None, seed: int | None = None,
        player: int = 0,
    ) -> Json:  # fmt: skip
        return self.suggestion(self.by_turns(game, player), bot, options, seed)

    def copy(self, game: int, seed: int | None = None) -> Json:
        live = self._live(game)
        if live is None:
            return super().copy(game, seed)
        if seed is not None:
            raise ProtocolError("a live game is copied as it is, with no seed")
        return self.state(self.hold(live.copy()))

    def _live(self, handle: int) -> LiveGame | None:
        game = self.either(handle)
        return game if isinstance(game, LiveGame) else None

    def by_turns(self, handle: int, player: int) -> Game:
        game = self.either(handle)
        return game.game(player) if isinstance(game, LiveGame) else game


def _buttons(held: Held) -> int:
    if isinstance(held, int):
        return held
    for name in held:
        if name.upper() not in Button.__members__:
            raise ProtocolError(unknown("button", name, Button.__members__))
    return sum({Button[name.upper()] for name in held})
