"""A game as arrays of fixed shapes."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from rules_engine import Board, Game
from rules_engine.toolkit import limits, preview_of, source_of, split_piece

Observation = dict[str, NDArray[Any]]

_UNBOUNDED = ("scores", "counters")
_INT64 = np.iinfo(np.int64)


class Observer:
    """Takes its shapes from a sample game. Empty arrays are left out: libraries trip on them."""

    def __init__(self, sample: Game) -> None:
        self._rules = rules = sample.rules
        self._codes = {tile.symbol: tile.code for tile in rules.tiles} | {".": 0}
        self._rivals = len(sample.boards) - 1
        self._one_hot = np.eye(len(rules.tiles) + 1, dtype=np.int8)
        self._layers = len(sample.board.layers)
        self._counters = len(sample.counters)
        self._previewed = len(sample.preview)
        self._traces = any(move.gesture == "path" for move in source_of(rules).profile.moves)

    def space(self) -> spaces.Dict:
        rules = self._rules
        highest = np.array(
            [1] * len(self._one_hot) + [limits.MAX_LAYER_VALUE] * self._layers, np.int8
        )
        parts: dict[str, spaces.Space[Any]] = {
            "observation": spaces.Box(
                0, np.tile(highest, (rules.height, rules.width, 1)), dtype=np.int8
            ),
            "action_mask": _flags(len(rules.moves)),
            "scores": _numbers(rules.players),
        }
        if self._previewed:
            parts["preview"] = _flags(self._previewed, rules.piece_size, len(self._one_hot))
        if self._counters:
            parts["counters"] = _numbers(self._counters)
        if self._rivals:
            shape = (self._rivals, rules.height, rules.width, 1)
            parts["rivals"] = spaces.Box(0, np.tile(highest, shape), dtype=np.int8)
        if self._traces:
            parts["path"] = _flags(rules.height, rules.width, 2)
        if rules.players > 1:
            parts["player"] = _flags(rules.players)
        return spaces.Dict(parts)

    def observe(self, game: Game, player: int, mask: NDArray[np.int8]) -> Observation:
        boards = game.boards
        own, *others = boards[player:] + boards[:player]
        seen: Observation = {
            "observation": self._planes(own),
            "action_mask": mask,
            "scores": np.array(game.scores, np.int64),
        }
        if self._previewed:
            seen["preview"] = self._pieces(preview_of(game, player))
        if self._counters:
            seen["counters"] = np.array(list(game.counters.values()), np.int64)
        if others:
            seen["rivals"] = np.array([self._planes(board) for board in others])
        if self._traces:
            seen["path"] = self._path(game.path)
        if self._rules.players > 1:
            seen["player"] = np.eye(self._rules.players, dtype=np.int8)[player]
        return seen

    def _planes(self, board: Board) -> NDArray[np.int8]:
        tiles = self._one_hot.take(board.array(), axis=0)
        if not self._layers:
            return tiles
        return np.dstack([tiles, *np.array(list(board.layers.values()), np.int8)])

    def _path(self, path: list[tuple[int, int]]) -> NDArray[np.int8]:
        planes = np.zeros((self._rules.height, self._rules.width, 2), np.int8)
        for x, y in path:
            planes[y, x] = 1, (x, y) == path[-1]
        return planes

    def _pieces(self, preview: list[str]) -> NDArray[np.int8]:
        codes = [
            [self._codes[symbol] for symbol in split_piece(text, self._rules.piece_size)]
            for text in preview
        ]
        codes += [[0] * self._rules.piece_size] * (self._previewed - len(codes))  # a queue ran out
        return self._one_hot.take(codes, axis=0)


def flat_space(space: spaces.Dict) -> spaces.Box:
    boxes: dict[str, Any] = dict(space.spaces)
    low, high = ({key: getattr(box, end) for key, box in boxes.items()} for end in ("low", "high"))
    return spaces.Box(flatten(low), flatten(high), dtype=np.float32)


def flatten(seen: Observation) -> NDArray[np.float32]:
    """All but the mask, in the order of the keys. Large numbers would swamp a network."""
    parts = {
        key: seen[key].astype(np.float32).ravel() for key in sorted(seen) if key != "action_mask"
    }
    return np.concatenate([np.arcsinh(p) if key in _UNBOUNDED else p for key, p in parts.items()])


def _flags(*shape: int) -> spaces.Box:
    return spaces.Box(0, 1, shape, np.int8)


def _numbers(count: int) -> spaces.Box:
    return spaces.Box(_INT64.min, _INT64.max, (count,), np.int64)
