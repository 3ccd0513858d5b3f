"""The legal moves as data, each with its picture, for a page to aim among without asking.

The page plays the very option that it has drawn, so the two cannot disagree.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rules_engine import Game
from rules_engine.interaction.controls.aiming import Aiming, route_of
from rules_engine.interaction.controls.choosing import Choosing
from rules_engine.interaction.controls.dropping import Dropping, Steering
from rules_engine.interaction.controls.fitting import Fitting
from rules_engine.interaction.controls.linking import Linking, Pairing
from rules_engine.interaction.controls.pointing import Pointing
from rules_engine.interaction.controls.repertoire import controls_for
from rules_engine.interaction.controls.swiping import Swiping
from rules_engine.interaction.controls.tracing import Tracing
from rules_engine.interaction.journeys import foresee
from rules_engine.interaction.pieces import hand_size, lifted
from rules_engine.interaction.scene import Cell
from rules_engine.interaction.wording import Move
from rules_engine.toolkit import MoveProfile, source_of

Json = dict[str, Any]

_FAMILIES = {
    Pointing: "point", Linking: "link", Pairing: "link", Dropping: "drop", Steering: "drop",
    Tracing: "path", Swiping: "swipe", Fitting: "fit", Aiming: "aim", Choosing: "choose",
}  # fmt: skip


class Offer:
    """`kinds` says how each kind of move is made. It holds for the whole game."""

    def __init__(self, game: Game) -> None:
        source = source_of(game.rules)
        self.kinds: list[Json] = []
        self.buttons: list[Json] = []
        self._kind_of: dict[Move, int] = {}
        self._lead = int(hand_size(game.rules) > 1)
        for kind in source.profile.moves:
            if moves := [move for move in kind.all() if move not in kind.buttons.values()]:
                self._kind_of |= dict.fromkeys(moves, len(self.kinds))
                is_named = source.catalog.find("move", kind.name) is None
                self.kinds.append(
                    {"name": kind.name, "named": is_named} | self._described(game, kind, moves)
                )
            for name, move in kind.buttons.items():
                self.buttons.append({"name": name if moves else kind.name, "move": move})

    def at(self, game: Game) -> Json:
        """The options of each kind, and which buttons may be pushed."""
        legal = game.legal_moves()
        options: list[list[Json]] = [[] for _ in self.kinds]
        for move in legal:
            if (index := self._kind_of.get(move)) is not None:
                options[index].append({"move": move} | self._picture(game, self.kinds[index], move))
        return {"options": options, "buttons": [each["move"] in legal for each in self.buttons]}

    def _described(self, game: Game, kind: MoveProfile, moves: list[Move]) -> Json:
        controls = controls_for(game, moves, kind.gesture)
        family = _FAMILIES[controls]
        if family == "point":
            return {"family": "carry" if _carries(game, moves) else family, "rest": moves[0][2:]}
        if family == "link":
            ways = {(x2 - x, y2 - y) for x, y, x2, y2 in moves}
            is_near = all(abs(dx) <= 1 and abs(dy) <= 1 for dx, dy in ways)
            return {"family": family, "ways": sorted(ways) if is_near else None}
        if kind.gesture == "slide" and all(len(move) == 3 for move in moves):
            return {"family": "slide", "wraps": all(n > 0 for _, _, n in moves)}
        if family in ("drop", "fit"):
            place = 1 if controls is Dropping else 2
            turns = {move[self._lead + place :] for move in moves}
            return {"family": family, "place": place, "turns": len(turns) > 1}
        return {"family": family}

    def _picture(self, game: Game, kind: Json, move: Move) -> Json:
        family = kind["family"]
        if family in ("link", "swipe", "slide", "carry"):
            return {}  # the tuple says it all
        cells = game.cells(move)
        if family == "path":
            return {"cells": cells}
        seen = foresee(game, move)
        picture: Json = {"cells": cells, "hit": seen.hit, "ghosts": placed(seen.arrivals)}
        if family == "aim":
            picture["route"] = route_of(game, move)
        elif family == "choose":
            trips = [trip for trip in seen.journeys if trip.start not in (None, trip.end)]
            picture["trips"] = [(trip.start, trip.end, trip.symbol) for trip in trips]
        elif family in ("drop", "fit"):
            piece, columns = lifted(game.rules, seen.arrivals), [x for x, _ in cells]
            is_whole = source_of(game.rules).profile.pieces is not None and columns
            picture |= {
                "slot": move[0] if self._lead else 0,
                "turn": move[self._lead + kind["place"] :],
                "piece": placed(piece),
                "column": (min(columns) + max(columns)) / 2 if is_whole else move[self._lead],
            }
        return picture


def placed(tiles: Mapping[Cell, str]) -> list[tuple[int, int, str]]:
    return [(x, y, symbol) for (x, y), symbol in tiles.items()]


def _carries(game: Game, moves: list[Move]) -> bool:
    """Whether a move picks a tile up, for the next ones to take from cell to cell."""
    trial = game.copy()
    if not trial.mid_turn:
        first = min(set(moves).intersection(game.legal_moves()), default=None)
        if first is None or not foresee(game, first).holds_the_turn:
            return False
        trial.play(first)
    following = trial.legal_moves()
    spans = [max(along) - min(along) for along in zip(*following, strict=False)]
    return len(spans) == 2 and max(spans) <= 2
