"""Union-find (after Perukii): unite equal neighbours, count per root, keep the large clusters."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, u8

from rules_engine import Board, Detector, Match

from .forest import find, unite
from .wild import wild_table

_ID_BITS: Final = 32
_ID: Final = (1 << _ID_BITS) - 1
_FEW: Final = 64  # up to here, searching a vector beats hashing


@final
class UnionFind(Detector):
    def __init__(
        self, smallest: i64, neighbours: list[tuple[int, int]], wild_keys: list[int]
    ) -> None:
        self.smallest: Final = smallest
        self.diagonals: Final = (1, 1) in neighbours
        self.wild: Final = wild_table(wild_keys)
        self.has_wild: Final = len(wild_keys) > 0
        self.dx: Final = vec[i64]([dx for dx, _ in neighbours])
        self.dy: Final = vec[i64]([dy for _, dy in neighbours])

    def detect(self, board: Board) -> list[Match]:
        keys = board.keys()
        first = board.hidden_rows * board.width
        while first < len(keys) and not keys[first]:
            first += 1
        top = first // board.width  # where tiles fall, the rows above are often most of the board
        parents = self._unite_neighbours(keys, board.width, top, board.height)
        if self.has_wild:
            return self._clusters_with_wild(board, keys, parents)
        return self._clusters(board, keys, parents, first)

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
            return len(self.detect_at(board, x, y)) > 0
        if not key:
            return False
        count: i64 = 1
        for i in range(len(self.dx)):
            other = board.key(x + self.dx[i], y + self.dy[i])
            count += i64(other == key) | i64(self.wild[other])
        if count == 1 or count >= self.smallest:  # the neighbours alone usually settle it
            return count >= self.smallest
        return len(self._flood(board, x, y, self.smallest)) >= self.smallest

    # The next two methods count with booleans instead of branching on them: on a random board
    # the processor guesses such branches wrong, which costs more than all the rest.

    def _unite_neighbours(self, keys: vec[u8], width: i64, top: i64, height: i64) -> vec[i64]:
        """A forest in which every cell's parent comes no later than the cell."""
        parents = vec[i64]([0] * len(keys))
        meetings = vec[i64]([0] * width)  # the cells of a row that equal both neighbours
        for y in range(top, height):
            left: i64 = -1
            parent: i64 = 0
            count: i64 = 0
            for cell in range(y * width, (y + 1) * width):
                key = i64(keys[cell])
                as_left = i64(key == left)
                as_above = i64(key == i64(keys[cell - width])) if y else i64(0)
                parent = cell + as_left * (parent - cell)
                parent += (as_above & ~as_left) * (cell - width - parent)
                parents[cell] = parent
                meetings[count] = cell
                count += as_left & as_above & i64(key != 0)
                left = key
            for i in range(count):
                unite(parents, meetings[i], meetings[i] - width)
        if self.diagonals:
            _unite_corners(parents, keys, width, height)
        return parents

    def _clusters(self, board: Board, keys: vec[u8], parents: vec[i64], first: i64) -> list[Match]:
        """This uses `parents` up: on a large board, fresh memory is the main cost."""
        table = parents  # in each entry a cell id, and above that a root's size
        for cell in range(first, len(keys)):
            root = table[table[cell]] & _ID
            table[cell] = root
            table[root] += i64(keys[cell] != 0) << _ID_BITS
        kept = vec[i32]([0] * len(keys))
        count: i64 = 0
        enough = self.smallest << _ID_BITS
        for cell in range(first, len(keys)):
            kept[count] = i32(cell)
            count += i64(table[table[cell] & _ID] >= enough)

        # From the last cell back, slip each in behind its root, so that the ids lead from a
        # root through its cluster in reading order.
        for i in range(count - 1, -1, -1):
            cell = i64(kept[i])
            root = table[cell] & _ID
            if table[cell] < enough:
                table[cell] = table[root] & _ID
                table[root] = table[root] & ~_ID | cell
        found: list[Match] = []
        for i in range(count):
            cell = i64(kept[i])
            if table[cell] >= enough:
                ids = vec[i64]([0] * (table[cell] >> _ID_BITS))
                for j in range(len(ids)):
                    ids[j] = cell
                    cell = table[cell] & _ID
                found.append(board.match_ids(ids, i64(keys[ids[0]])))
        return found

    def _clusters_with_wild(self, board: Board, keys: vec[u8], parents: vec[i64]) -> list[Match]:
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
        members: dict[int, list[int]] = {}
        for cell in range(len(keys)):
            if keys[cell]:
                members.setdefault(find(parents, cell), []).append(cell)
        for (patch, _), linked in links.items():
            members[find(parents, linked)].extend(members[patch])
        return [
            board.match_ids(vec[i64](sorted(cells)), i64(keys[root]))
            for root, cells in members.items()
            if len(cells) >= self.smallest and not self.wild[i64(keys[root])]
        ]

    def _neighbours(self, board: Board, cell: i64) -> list[int]:
        x, y = cell % board.width, cell // board.width
        return [
            cell + self.dy[i] * board.width + self.dx[i]
            for i in range(len(self.dx))
            if board.contains(x + self.dx[i], y + self.dy[i])
        ]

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
                other = board.key(x + self.dx[i], y + self.dy[i])
                if other == key or self.wild[other]:
                    cell = cells[done] + self.dy[i] * board.width + self.dx[i]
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


def _unite_corners(parents: vec[i64], keys: vec[u8], width: i64, height: i64) -> None:
    for y in range(height - 1):
        for cell in range(y * width, (y + 1) * width - 1):
            if keys[cell] and keys[cell] == keys[cell + width + 1]:
                unite(parents, cell, cell + width + 1)
            if keys[cell + 1] and keys[cell + 1] == keys[cell + width]:
                unite(parents, cell + 1, cell + width)


def _sorted(cells: vec[i64]) -> vec[i64]:
    if len(cells) > _FEW:
        return vec[i64](sorted(cells))
    for end in range(len(cells)):
        i: i64 = end
        while i and cells[i - 1] > cells[i]:
            cells[i - 1], cells[i] = cells[i], cells[i - 1]
            i -= 1
    return cells
