"""Union-find (after Perukii): unite equal neighbours, count per root, keep the large clusters.

The full scan counts with booleans instead of branching on them. On a random board a processor
guesses such branches wrong, which would cost more than all the rest.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, u8

from rules_engine import Board, Detector, Match

from ...workers.forest import find, unite
from ...workers.slant import column
from .wild import wild_table

_FEW: Final = 64  # up to here, searching a vector beats hashing


@final
class Scratch:
    """Tables by cell, kept between scans: on a large board, fresh memory is the main cost."""

    def __init__(self, size: i64) -> None:
        self.parents: Final = vec[i64]([0] * size)
        self.sizes: Final = vec[i64]([0] * size)
        self.work: Final = vec[i64]([0] * size)


@final
class UnionFind(Detector):
    def __init__(
        self, smallest: i64, neighbours: list[tuple[int, int]], wild_keys: list[int], slant: i64
    ) -> None:
        self.smallest_group: Final = smallest
        self.self_contained: Final = True
        self.smallest: Final = smallest
        self.diagonals: Final = (-1, 1) in neighbours
        self.slant: Final = slant
        self.wild: Final = wild_table(wild_keys)
        self.spare: Final[list[Scratch]] = []  # a thread takes one and gives it back
        self.has_wild: Final = len(wild_keys) > 0
        self.dx: Final = vec[i64]([dx for dx, _ in neighbours])
        self.dy: Final = vec[i64]([dy for _, dy in neighbours])

    def detect(self, board: Board) -> list[Match]:
        keys = board.keys()
        first = board.hidden_rows * board.width
        while first < len(keys) and not keys[first]:  # where tiles fall, much of a board is empty
            first += 1
        scratch = self._take_scratch(board.size)
        _unite_sides(scratch, keys, board.width, first // board.width, board.height)
        if self.diagonals:
            _unite_corners(scratch.parents, keys, board.width, board.height, self.slant != 0)
        if self.has_wild or self.smallest == 1:
            found = self._gather_any(board, keys, scratch.parents)
        else:
            found = self._gather_large(board, keys, scratch, first)
        self.spare.append(scratch)
        return found

    def detect_at(self, board: Board, x: i64, y: i64) -> list[Match]:
        found: list[Match] = []
        key = board.key(x, y)
        if self.wild[key]:
            return [match for match in self.detect(board) if y * board.width + x in match.ids]
        if key:
            cells = self._flood(board, x, y, board.size)
            if len(cells) >= self.smallest:
                found.append(board.match_ids(_sorted(cells), key))
        return found

    def has_match_at(self, board: Board, x: i64, y: i64) -> bool:
        key = board.key(x, y)
        if self.wild[key]:
            return self._joins_a_cluster(board, y * board.width + x)
        if not key:
            return False
        count: i64 = 1
        for i in range(len(self.dx)):
            other = board.key(column(self.slant, x, y, self.dx[i], self.dy[i]), y + self.dy[i])
            count += i64(other == key) | i64(self.wild[other])
        if count == 1 or count >= self.smallest:  # the neighbours alone usually settle it
            return count >= self.smallest
        return len(self._flood(board, x, y, self.smallest)) >= self.smallest

    def _joins_a_cluster(self, board: Board, wild_cell: i64) -> bool:
        """Whether any colour round a patch of wild tiles makes a cluster with it."""
        patch, seen = [int(wild_cell)], {int(wild_cell)}
        for cell in patch:  # it grows as it is walked
            for other in self._neighbours(board, cell):
                x, y = other % board.width, other // board.width
                if other not in seen and board.key(x, y):
                    seen.add(other)
                    if self.wild[board.key(x, y)]:
                        patch.append(other)
                    elif self.has_match_at(board, x, y):
                        return True
        return False

    def _take_scratch(self, size: i64) -> Scratch:
        try:
            scratch = self.spare.pop()
        except IndexError:
            return Scratch(size)
        return scratch if len(scratch.work) >= size else Scratch(size)

    def _gather_large(
        self, board: Board, keys: vec[u8], scratch: Scratch, first: i64
    ) -> list[Match]:
        """The common case, which looks twice only at cells that joined another."""
        parents, sizes, work = scratch.parents, scratch.sizes, scratch.work
        joined: i64 = 0
        for cell in range(first, len(keys)):
            sizes[cell] = 1
            work[joined] = cell
            joined += i64(parents[cell] != cell)
        for i in range(joined):
            cell = work[i]
            root = parents[parents[cell]]  # its parent came earlier, so points at the root by now
            parents[cell] = root
            sizes[root] += 1
        kept: i64 = 0
        for i in range(joined):
            cell = work[i]
            work[kept] = cell
            kept += i64(sizes[parents[cell]] >= self.smallest)
        found: list[Match] = []
        if not kept:
            return found

        # From the last cell back, slip each in behind its root. That turns the parents into
        # links that lead from a root through its cluster in reading order.
        links = parents
        for i in range(kept - 1, -1, -1):
            cell = work[i]
            root = parents[cell]
            links[cell] = links[root]
            links[root] = cell
        for root in range(first, work[kept - 1]):
            if sizes[root] >= self.smallest:
                ids = vec[i64]([0] * sizes[root])
                cell = root
                for i in range(len(ids)):
                    ids[i] = cell
                    cell = links[cell]
                found.append(board.match_ids(ids, i64(keys[root])))
        return found

    def _gather_any(self, board: Board, keys: vec[u8], parents: vec[i64]) -> list[Match]:
        """A patch of wild tiles links the cells of each colour round it, and joins each."""
        wild_cells = [cell for cell in range(len(keys)) if self.wild[i64(keys[cell])]]
        for cell in wild_cells:
            for other in self._neighbours(board, cell):
                if self.wild[i64(keys[other])]:
                    unite(parents, cell, other)
        links: dict[tuple[int, int], int] = {}  # (patch, colour): one cell of that colour
        for cell in wild_cells:
            for other in self._neighbours(board, cell):
                key = i64(keys[other])
                if key and not self.wild[key]:
                    unite(parents, other, links.setdefault((find(parents, cell), key), other))
        sizes = vec[i64]([0] * len(keys))
        for cell in range(len(keys)):
            sizes[find(parents, cell)] += i64(keys[cell] != 0)
        joined: dict[int, list[int]] = {}  # by patch, the roots of the clusters that it is in
        for (patch, _), linked in links.items():
            joined.setdefault(patch, []).append(find(parents, linked))
            sizes[find(parents, linked)] += sizes[patch]
        return self._collect(board, keys, parents, sizes, joined)

    def _collect(
        self, board: Board, keys: vec[u8], parents: vec[i64], sizes: vec[i64],
        joined: dict[int, list[int]],
    ) -> list[Match]:  # fmt: skip
        """Lay the large clusters out one after another, each in reading order."""
        ends = vec[i64]([-1] * len(keys))  # by root, where its next cell goes
        total: i64 = 0
        for root in range(len(keys)):
            if sizes[root] >= self.smallest and not self.wild[i64(keys[root])]:
                ends[root] = total
                total += sizes[root]
        laid = vec[i64]([0] * total)
        for cell in range(len(keys)):
            root = find(parents, cell)
            if self.wild[i64(keys[cell])]:
                for cluster in joined.get(root, []):
                    _lay(laid, ends, cluster, cell)
            elif keys[cell]:
                _lay(laid, ends, root, cell)
        return [
            board.match_ids(laid[ends[root] - sizes[root] : ends[root]], i64(keys[root]))
            for root in range(len(keys))
            if ends[root] >= 0
        ]

    def _neighbours(self, board: Board, cell: i64) -> list[int]:
        others = [board.grid.step(cell, self.dx[i], self.dy[i]) for i in range(len(self.dx))]
        return [other for other in others if other >= 0]

    def _flood(self, board: Board, x: i64, y: i64, enough: i64) -> vec[i64]:
        """The cluster round a coloured cell, or `enough` of it."""
        key = board.key(x, y)
        cells = append(vec[i64](capacity=8), y * board.width + x)
        seen: set[int] | None = None
        done: i64 = 0
        while done < len(cells) < enough:
            y = cells[done] // board.width
            x = cells[done] - y * board.width
            for i in range(len(self.dx)):
                across = column(self.slant, x, y, self.dx[i], self.dy[i])
                other = board.key(across, y + self.dy[i])
                if other == key or self.wild[other]:
                    cell = (y + self.dy[i]) * board.width + across
                    if seen is None:
                        if cell not in cells:
                            cells = append(cells, cell)
                    elif cell not in seen:
                        seen.add(cell)
                        cells = append(cells, cell)
            if seen is None and len(cells) > _FEW:
                seen = set(cells)
            done += 1
        return cells


def _unite_sides(scratch: Scratch, keys: vec[u8], width: i64, top: i64, height: i64) -> None:
    """Make a forest, from row `top` down, in which no cell comes before its parent."""
    parents, work = scratch.parents, scratch.work
    meetings: i64 = 0  # cells that equal both neighbours, and so may join two trees
    for y in range(top, height):
        left: i64 = -1
        up = width if y > top else i64(0)
        for cell in range(y * width, (y + 1) * width):
            key = i64(keys[cell])
            as_left = i64(key == left)
            as_above = i64(key == i64(keys[cell - up])) & i64(key != 0)
            parents[cell] = cell - max(as_left, as_above * up)
            work[meetings] = cell
            meetings += as_left & as_above
            left = key | -i64(key == 0)  # -1 after an empty cell, which joins nothing
    for i in range(meetings):
        unite(parents, work[i] - 1, work[i])


def _unite_corners(parents: vec[i64], keys: vec[u8], width: i64, height: i64, hex: bool) -> None:
    """On a hex grid a row has one of the two diagonals, and the next row has the other."""
    for y in range(height - 1):
        rightward, leftward = not hex or y % 2 == 1, not hex or y % 2 == 0
        for cell in range(y * width, (y + 1) * width - 1):
            if rightward and keys[cell] and keys[cell] == keys[cell + width + 1]:
                unite(parents, cell, cell + width + 1)
            if leftward and keys[cell + 1] and keys[cell + 1] == keys[cell + width]:
                unite(parents, cell + 1, cell + width)


def _lay(laid: vec[i64], ends: vec[i64], root: i64, cell: i64) -> None:
    if ends[root] >= 0:
        laid[ends[root]] = cell
        ends[root] += 1


def _sorted(cells: vec[i64]) -> vec[i64]:
    if len(cells) > _FEW:
        return vec[i64](sorted(cells))
    for end in range(len(cells)):
        i: i64 = end
        while i and cells[i - 1] > cells[i]:
            cells[i - 1], cells[i] = cells[i], cells[i - 1]
            i -= 1
    return cells
