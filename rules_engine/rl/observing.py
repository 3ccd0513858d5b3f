"""A game as arrays of fixed shapes."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from rules_engine import Game
from rules_engine.rl.workers.sheets import Sheets
from rules_engine.toolkit import limits, source_of, state_of

Observation = dict[str, NDArray[Any]]

_UNBOUNDED = ("scores", "counters")
_INT64 = np.iinfo(np.int64)


class Observer:
    """Takes its shapes from a sample game. Empty arrays are left out: libraries trip on them."""

    def __init__(self, sample: Game) -> None:
        rules, codes = sample.rules, len(sample.rules.tiles) + 1
        self._highest = [1] * codes + [limits.MAX_LAYER_VALUE] * len(sample.board.layers)
        board = rules.height, rules.width, len(self._highest)
        moves = source_of(rules).profile.moves
        traces = any(move.gesture == "path" for move in moves)
        holds = any("hold" in move.buttons for move in moves)
        shapes: dict[str, tuple[int, ...]] = {
            "observation": board,
            "action_mask": (len(rules.moves),),
            "preview": (len(sample.preview), rules.piece_size, codes),
            "held": (rules.piece_size * holds, codes),
            "rivals": (len(sample.boards) - 1, *board),
            "path": (rules.height, rules.width, 2 * traces),
            "player": (rules.players * (rules.players > 1),),
        }
        self._shapes = {key: shape for key, shape in shapes.items() if all(shape)}
        self._players = rules.players
        self._slots = [*range(rules.players), *state_of(sample).book.memory.named.values()]

    def space(self) -> spaces.Dict:
        parts: dict[str, spaces.Space[Any]] = {"scores": _numbers(self._players)}
        for key, shape in self._shapes.items():
            highest = self._highest if key in ("observation", "rivals") else 1
            parts[key] = spaces.Box(0, np.full(shape, highest, np.int8), dtype=np.int8)
        if len(self._slots) > self._players:
            parts["counters"] = _numbers(len(self._slots) - self._players)
        return spaces.Dict(parts)

    def blank(self, games: int) -> Sheets:
        return Sheets(self._shapes, games, self._slots)

    def read(self, sheets: Sheets, batch: tuple[int, ...]) -> Observation:
        """`batch` comes before each array's own shape."""
        seen = {
            key: array(sheet.data, np.int8).reshape(batch + self._shapes[key])
            for key, sheet in sheets.by_key.items()
        }
        numbers = array(sheets.numbers, np.int64).reshape(*batch, -1)
        seen["scores"] = numbers[..., : self._players].copy()
        if len(self._slots) > self._players:
            seen["counters"] = numbers[..., self._players :].copy()
        return seen


def array(vector: Any, dtype: type) -> NDArray[Any]:
    """A copy, since a vector lends its memory only to be read."""
    return np.frombuffer(vector, dtype).copy()


def flat_space(space: spaces.Dict) -> spaces.Box:
    boxes: dict[str, Any] = dict(space.spaces)
    low, high = ({key: getattr(box, end) for key, box in boxes.items()} for end in ("low", "high"))
    return spaces.Box(flatten(low), flatten(high), dtype=np.float32)


def flatten(seen: Observation, batch: tuple[int, ...] = ()) -> NDArray[np.float32]:
    """All but the mask, in the order of the keys. Large numbers would swamp a network."""
    keys = sorted(seen.keys() - {"action_mask"})
    parts = {key: seen[key].astype(np.float32).reshape(*batch, -1) for key in keys}
    squashed = [np.arcsinh(part) if key in _UNBOUNDED else part for key, part in parts.items()]
    return np.concatenate(squashed, axis=-1)


def _numbers(count: int) -> spaces.Box:
    return spaces.Box(_INT64.min, _INT64.max, (count,), np.int64)
