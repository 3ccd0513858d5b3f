"""A turn's events as frames to show, one after another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from rules_engine import Board, Event, Result, Ruleset
from rules_engine.interaction.journeys import follow
from rules_engine.interaction.scene import Cell, Scene

_MATCH_SECONDS = 0.25
_BURST_SECONDS = 0.15
_CHANGE_SECONDS = 0.1
_FALL_SECONDS = 0.035
_MOST_FALL_FRAMES = 6


@dataclass
class Frame:
    """`chain` is 0 during the move itself; `points` are the turn's so far."""

    scene: Scene
    seconds: float
    chain: int = 0
    points: int = 0


def falls_down(rules: Ruleset) -> bool:
    """Tiles of a gravity that names no direction are drawn so too."""
    return rules.gravity in ("down", "other")


def frames(before: Board, result: Result, from_above: bool, landed: bool) -> Iterator[Frame]:
    """With `from_above`, new tiles fall in from the top, but for a piece that has `landed`."""
    board, points = before.copy(), 0
    for scene, seconds in _scenes(board, result.opening, from_above and not landed):
        yield Frame(scene, seconds)
    for chain, step in enumerate(result.steps, 1):
        points += step.points
        matched = {cell for match in step.matches for cell in match.cells}
        if matched:
            yield Frame(Scene(board.copy(), marked=matched), _MATCH_SECONDS, chain, points)
        for scene, seconds in _scenes(board, step.events, from_above):
            yield Frame(scene, seconds, chain, points)


def _scenes(board: Board, events: list[Event], from_above: bool) -> Iterator[tuple[Scene, float]]:
    """Carry `events` out on `board`, a run of like ones at a time."""
    for travelling, run in groupby(events, lambda event: event.type in ("move", "spawn")):
        phase = list(run)
        hit = {event.cell for event in phase if event.cause or event.type == "clear"}
        if travelling:
            yield from ((Scene(seen), _FALL_SECONDS) for seen in _fall(board, phase, from_above))
        elif hit:
            yield Scene(board.copy(), bursting=hit), _BURST_SECONDS
        for event in phase:
            board.apply(event)
        yield Scene(board.copy()), _CHANGE_SECONDS


def _fall(board: Board, events: list[Event], from_above: bool) -> Iterator[Board]:
    """The boards between the start and the end, with every tile going at the same speed."""
    still, queued = board.copy(), Counter[int]()
    paths: list[tuple[str, Cell, Cell]] = []
    for journey in sorted(follow(board, events), key=lambda journey: -journey.end[1]):
        x = journey.end[0]
        if journey.start is not None:
            still[journey.start] = "."
            paths.append((journey.symbol, journey.start, journey.end))
        elif from_above:
            queued[x] += 1
            paths.append((journey.symbol, (x, -queued[x]), journey.end))
    longest = max((max(abs(a[0] - b[0]), abs(a[1] - b[1])) for _, a, b in paths), default=0)
    for distance in range(1, longest, 1 + longest // (_MOST_FALL_FRAMES + 1)):
        seen = still.copy()
        for symbol, start, end in paths:
            x, y = (
                a + max(-distance, min(distance, b - a)) for a, b in zip(start, end, strict=True)
            )
            if y >= 0 and seen[x, y] == ".":
                seen[x, y] = symbol
        yield seen
