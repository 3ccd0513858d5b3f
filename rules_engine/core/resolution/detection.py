"""Running detectors: their tile filters, the order of their matches, and the blame for faults."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from rules_engine.core.grid.board import Board, seen_with
from rules_engine.core.grid.known import Known
from rules_engine.core.grid.marked import MarkedCells
from rules_engine.core.grid.match import Match, fits, in_order
from rules_engine.core.grid.tileset import TileSet
from rules_engine.core.resolution.parts import Detector
from rules_engine.core.resolution.progress import Progress
from rules_engine.support.blame import blame
from rules_engine.support.integers import as_vector
from rules_engine.support.wording import quote

_FEW: Final = 3  # touched cells
_SHARE: Final = 32  # cells of a scan cost about as much as a look at one


@final
class Detectors:
    """All of a ruleset's detectors as one."""

    def __init__(self) -> None:
        self.scanners: Final[list[Scanner]] = []
        self.self_contained = True  # all of them

    def scan(
        self, board: Board, progress: Progress, known: Known, only_touched: bool
    ) -> list[Match] | None:
        """The matches of a turn's next step. None is a cheaper way to say that there are none."""
        touched, found = progress.touched, None
        narrow = progress.tracking and (known.wanted if only_touched else known.was_calm())
        if narrow and not only_touched and _FEW < touched.count < board.size // _SHARE:
            found = self.through(board, touched.cells, touched.count)
        elif not narrow or touched.count > _FEW or self.any_through(board, touched):
            filters = only_touched and progress.tracking
            found = self._touching(board, touched) if filters else self.everywhere(board)
        if not found and not only_touched and self.self_contained:
            known.note_calm(board)
        return found

    def everywhere(self, board: Board) -> list[Match]:
        if len(self.scanners) == 1:
            return self.scanners[0].everywhere(board)
        return [match for scanner in self.scanners for match in scanner.everywhere(board)]

    def through(self, board: Board, cells: vec[i64], count: i64) -> list[Match]:
        if len(self.scanners) == 1:
            return self.scanners[0].through(board, cells, count)
        return [m for scanner in self.scanners for m in scanner.through(board, cells, count)]

    def has_match_at(self, board: Board, x: i64, y: i64) -> bool:
        for scanner in self.scanners:  # noqa: SIM110 - hot, and a plain loop compiles best
            if scanner.has_match_at(board, x, y):
                return True
        return False

    def has_match_at_either(self, board: Board, a: i64, b: i64) -> bool:
        for scanner in self.scanners:  # noqa: SIM110
            if scanner.has_match_at_either(board, a, b):
                return True
        return False

    def matching_swaps(self, board: Board, ways: Sequence[tuple[int, int]]) -> vec[i64] | None:
        swaps = vec[i64]()
        for scanner in self.scanners:
            more = scanner.matching_swaps(board, ways)
            if more is None:
                return None
            swaps = extend(swaps, more) if len(swaps) else more
        return swaps

    def any_through(self, board: Board, touched: MarkedCells) -> bool:
        """Most moves fill a cell or two and match nothing, and this finds that out fastest."""
        for i in range(touched.count):
            x, y = board.grid.xy(touched.cells[i])
            if self.has_match_at(board, x, y):
                return True
        return False

    def _touching(self, board: Board, touched: MarkedCells) -> list[Match]:
        if touched.count <= 8:
            return self.through(board, touched.cells, touched.count)
        # Many single-cell checks would each walk the same large group.
        return [m for m in self.everywhere(board) if any(touched.marks[cell] for cell in m.ids)]


@final
class Scanner:
    def __init__(self, detector: Detector, index: i64, tiles: TileSet | None, label: str) -> None:
        self.detector: Final = detector
        self.index: Final = index
        self.tiles: Final = tiles
        self.label: Final = label
        kind = type(detector)
        self._only_detects: Final = (
            kind.has_match_at is Detector.has_match_at
            and kind.detect_at is Detector.detect_at
            and detector.reach is None
        )

    def everywhere(self, board: Board) -> list[Match]:
        try:
            return self._collect(board, self.detector.detect(self.view(board)))
        except Exception as error:
            raise blame(error, self.label)  # noqa: B904 - blame() sets the cause

    def through(self, board: Board, cells: vec[i64], count: i64) -> list[Match]:
        """The matches through any of the first `count` of `cells`, each once."""
        try:
            if count == 1:
                return self._at(board, cells[0])
            found: list[Match] = []
            for i in range(count):
                found.extend(self._at(board, cells[i]))
            return in_order(found, board.size)
        except Exception as error:
            raise blame(error, self.label)  # noqa: B904

    def has_match_at(self, board: Board, x: i64, y: i64) -> bool:
        try:
            return bool(self.detector.has_match_at(self.view(board), x, y))
        except Exception as error:
            raise blame(error, self.label)  # noqa: B904

    def has_match_at_either(self, board: Board, a: i64, b: i64) -> bool:
        if self._only_detects:  # then each question would cost a whole scan
            return any(a in match.ids or b in match.ids for match in self.everywhere(board))
        x, y = board.grid.xy(a)
        x2, y2 = board.grid.xy(b)
        return self.has_match_at(board, x, y) or self.has_match_at(board, x2, y2)

    def matching_swaps(self, board: Board, ways: Sequence[tuple[int, int]]) -> vec[i64] | None:
        try:
            swaps = self.detector.matching_swaps(self.view(board), ways)
            return None if swaps is None else as_vector(swaps)
        except Exception as error:
            raise blame(error, self.label)  # noqa: B904

    def view(self, board: Board) -> Board:
        return board if self.tiles is None else seen_with(board, self.tiles)

    def _at(self, board: Board, cell: i64) -> list[Match]:
        x, y = board.grid.xy(cell)
        return self._collect(board, self.detector.detect_at(self.view(board), x, y))

    def _collect(self, board: Board, found: Iterable[Match]) -> list[Match]:
        matches: list[Any] = found if isinstance(found, list) else list(found)
        for match in matches:
            if not isinstance(match, Match) or not fits(match, board.width):
                raise TypeError(f"it gave {quote(match)}, which did not come from board.match()")
            match.detector = self.index
        return in_order(matches, board.size)
