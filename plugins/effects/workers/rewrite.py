"""Changing the board wherever a drawing fits."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from rules_engine import Board, Effect, Turn

from ...workers.exchange import exchange
from ...workers.template import Template
from .choice import Choice, Lottery

KEPT: Final = -1


@final
class Plan:
    """What becomes of a drawing's cells, by index: tiles are removed, moved, then written.

    A cell is written with the tile that was at its `sources`, or else with what its table in
    `codes` gives for the tile that was there.
    """

    def __init__(
        self,
        removed: list[int],
        moves: list[tuple[int, int]],
        sources: list[int],
        codes: list[list[int]],
    ) -> None:
        self.removed: Final = vec[i64](removed)
        self.swaps: Final = _as_swaps(moves)
        self.sources: Final = vec[i64](sources)
        self.codes: Final = vec[vec[i64]]([vec[i64](table) for table in codes])

    def carry_out(self, turn: Turn, cells: vec[i64]) -> None:
        board = turn.board
        written = cells[:]
        for index in range(len(cells)):
            if self.sources[index] == KEPT:
                written[index] = self.codes[index][board.code(cells[index])]
            else:
                written[index] = board.code(cells[self.sources[index]])
        for index in self.removed:
            turn.remove(cells[index])
        for start, end in self.swaps:
            exchange(turn, cells[start], cells[end])
        for index in range(len(cells)):
            if written[index]:
                turn.put(cells[index], written[index])


def _as_swaps(moves: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Exchanges, one after another, that come to these moves all at once."""
    swaps: list[tuple[int, int]] = []
    for start, end in moves:
        for a, b in swaps:
            start = b if start == a else a if start == b else start
        if start != end:
            swaps.append((start, end))
    return swaps


@final
class Rewriting(Effect):
    def __init__(
        self, forms: list[Template], plans: list[Plan], ways: list[int], choice: Choice,
        anchors: list[bool], each: bool, otherwise: i64,
    ) -> None:  # fmt: skip
        self.forms: Final = forms
        self.plans: Final = plans  # one for each form
        self.ways: Final = vec[i64](ways)  # forms with the same are together, longest first
        self.choice: Final = choice
        self.anchors: Final = vec[bool](anchors)
        self.each: Final = each
        self.otherwise: Final = otherwise

    def apply(self, turn: Turn) -> None:
        anchors = self.choice.cells(turn, self.anchors)
        if self.each:
            for anchor in anchors:
                self._rewrite_once(turn, anchor)
            return
        places = vec[i64]()
        for anchor in anchors:
            places = self._add_places(turn.board, anchor, places)
        wanted = self.choice.wanted(turn, len(places))
        lottery = Lottery(places) if wanted < len(places) else None
        for index in range(len(places)):
            if wanted > 0:  # an earlier rewrite may have spoilt a place
                place = places[index] if lottery is None else lottery.draw(turn.random)
                wanted -= i64(self._rewrite(turn, place))

    def _rewrite_once(self, turn: Turn, anchor: i64) -> None:
        places = self._add_places(turn.board, anchor, vec[i64]())
        if len(places):
            self._rewrite(turn, places[turn.random.below(len(places))])
        elif self.otherwise and self.anchors[turn.board.code(anchor)]:
            turn.put(anchor, self.otherwise)

    def _add_places(self, board: Board, anchor: i64, places: vec[i64]) -> vec[i64]:
        """A place is an anchor and a form, as one number."""
        x, y = anchor % board.width, anchor // board.width
        way: i64 = -1  # the latest that had a form to fit
        for index in range(len(self.forms)):
            if self.ways[index] != way and self.forms[index].colours_at(board, x, y) >= 0:
                way = self.ways[index]
                places = append(places, anchor * len(self.forms) + index)
        return places

    def _rewrite(self, turn: Turn, place: i64) -> bool:
        board, index, anchor = turn.board, place % len(self.forms), place // len(self.forms)
        form = self.forms[index]
        x, y = anchor % board.width, anchor // board.width
        if form.colours_at(board, x, y) < 0:
            return False
        self.plans[index].carry_out(
            turn, vec[i64]([form.cell(board, x, y, i) for i in range(len(form.roles))])
        )
        return True
