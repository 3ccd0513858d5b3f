"""Union-find (after Perukii): unite equal neighbours, count per root, keep the large clusters."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, u8

from rules_engine import Board, Detector, Match

from .forest import find, unite
from .wild import wild_table

_FEW: Final = 32  # up to here, searching a vector beats hashing


@final
class UnionFind(Detector):
    def __init__(self, smallest: i64, diagonals: bool, wild_keys: list[int]) -> None:
        self.smallest: Final = smallest
        self.diagonals: Final = diagonals
        self.wild: Final = wild_table(wild_keys)
        self.has_wild: Final = len(wild_keys) > 0
        self.dx: Final = vec[i64]([0, -1, 1, 0, -1, 1, -1, 1] if diagonals else [0, -1, 1, 0])
        self.dy: Final = vec[i64]([-1, 0, 0, 1, -1, -1, 1, 1] if diagonals else [-1, 0, 0, 1])

    def detect(self, board: Board) -> list[Match]:
        keys = board.keys()
        parents = self._unite_neighbours(keys, board.width, board.height)
        if self.has_wild:
            return self._clusters_with_wild(board, keys, parents)
        return self._clusters(board, keys, parents)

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
        return key != 0 and len(self._flood(board, x, y, self.smallest)) >= self.smallest

    def _unite_neighbours(self, keys: vec[u8], width: i64, height: i64) -> vec[i64]:
        """A forest in which every cell's parent comes no later than the cell."""
        parents = vec[i64]([0] * len(keys))
        for y in range(height):
            for x in range(width):
                cell = y * width + x
                key = keys[cell]
                parents[cell] = cell
                if not key:
                    continue
                if x and keys[cell - 1] == key:
                    parents[cell] = parents[cell - 1]
                if y and keys[cell - width] == key:
                    unite(parents, cell, cell - width)
                if y and self.diagonals:
                    if x and keys[cell - width - 1] == key:
                        unite(parents, cell, cell - width - 1)
                    if x + 1 < width and keys[cell - width + 1] == key:
                        unite(parents, cell, cell - width + 1)
        return parents

    def _clusters(self, board: Board, keys: vec[u8], parents: vec[i64]) -> list[Match]:
        sizes = vec[i64]([0] * len(keys))
        following = vec[i64]([0] * len(keys))  # each cluster's cells, as a linked list
        for cell in range(len(keys)):
            parents[cell] = parents[parents[cell]]
            sizes[parents[cell]] += 1
        for cell in range(len(keys) - 1, -1, -1):
            root = parents[cell]
            later = following[root]
            following[root] = cell
            following[cell] = later
        found: list[Match] = []
        for root in range(len(keys)):
            if sizes[root] >= self.smallest and keys[root]:
                ids = vec[i64]([0] * sizes[root])
                cell = root
                for i in range(len(ids)):
                    ids[i] = cell
                    cell = following[cell]
                found.append(board.match_ids(ids, i64(keys[root])))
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
                    if seen is None and len(cells) > _FEW:
                        seen = set(cells)
                    if cell not in cells if seen is None else cell not in seen:
                        cells = append(cells, cell)
                        if seen is not None:
                            seen.add(cell)
            done += 1
        return cells


def _sorted(cells: vec[i64]) -> vec[i64]:
    if len(cells) > _FEW:
        return vec[i64](sorted(cells))
    for end in range(len(cells)):
        i: i64 = end
        while i and cells[i - 1] > cells[i]:
            cells[i - 1], cells[i] = cells[i], cells[i - 1]
            i -= 1
    return cells
