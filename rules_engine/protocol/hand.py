"""A page's gestures on one game, through the same controls as the terminal's."""

from __future__ import annotations

from typing import Literal

from rules_engine import Game, RulesEngineError
from rules_engine.interaction.controls import Repertoire
from rules_engine.interaction.pieces import hand_size, known_pieces, piece_tiles
from rules_engine.interaction.scene import Cell
from rules_engine.interaction.wording import Move
from rules_engine.protocol import describe
from rules_engine.protocol.rpc import Json

Action = Literal[
    "look", "point", "press", "touch", "drag", "drop_at", "steer", "turn", "confirm", "cancel",
    "switch", "choose", "push",
]  # fmt: skip


class Hand:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._repertoire = Repertoire(game, self._play, self._take_back)
        self._seen = game.key()
        self._turns: list[Json] = []
        self._refusal: str | None = None

    def do(self, action: Action, pair: Cell) -> Json:
        """The turns that a gesture played, and what to show. `pair` is a cell or a direction."""
        self._turns, self._refusal = [], None
        if self._seen != self._game.key():  # a bot moved, or a move was undone
            self._look()
        controls = self._repertoire.controls
        if self._game.over or action == "look":
            pass
        elif action == "switch":
            self._repertoire.switch()
        elif action == "push":
            self._repertoire.push(pair[0])
        elif action == "steer":
            controls.steer(*pair)
        elif action in ("turn", "choose"):
            getattr(controls, action)(pair[0])
        elif action in ("confirm", "cancel"):
            getattr(controls, action)()
        else:
            getattr(controls, action)(pair)
        return {"turns": self._turns, "refusal": self._refusal, "aim": self._aim()}

    def _look(self) -> None:
        self._seen = self._game.key()
        self._repertoire.look()

    def _play(self, move: Move) -> bool:
        try:
            result = self._game.play(move)
        except RulesEngineError as error:
            self._refusal = str(error)
            return False
        self._turns.append({"move": move} | result.as_dict() | describe.page_state(self._game))
        self._look()
        return True

    def _take_back(self) -> None:
        while self._game.mid_turn:
            self._game.undo()
        self._turns.append({"undone": True} | describe.page_state(self._game))
        self._look()

    def _aim(self) -> Json | None:
        if self._game.over:
            return None
        controls = self._repertoire.controls
        scene, rules, shape = controls.scene(0), self._game.rules, controls.piece_shape()
        pieces, held = known_pieces(self._game), self._game.held
        return {
            "cursor": [cell for cell in (scene.cursor, scene.partner) if cell],
            "held": scene.held,
            "marked": list(scene.marked),
            "ghosts": list(scene.ghosts.items()),
            "path": scene.path,
            "prompt": self._repertoire.prompt,
            "alternative": self._repertoire.alternative,
            "mouse": dict(controls.keys)["mouse"],
            "has_variants": controls.has_variants,
            "route": scene.route,
            "slot": controls.slot,
            "buttons": self._repertoire.buttons,
            "on_hold": [*piece_tiles(rules, held).items()] if held else [],
            "hand": hand_size(rules),
            "pieces": [[*piece_tiles(rules, piece, shape).items()] for piece in pieces],
        }
