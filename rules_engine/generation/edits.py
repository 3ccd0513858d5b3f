"""Small random changes to a position. They know no game: play shows which were of use."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from rules_engine import Board, Random, Ruleset
from rules_engine.toolkit import game_on, state_of

Cell = tuple[int, int]
Tiles = dict[Cell, str]  # never changed in place, once it is handed on
Piece = tuple[int, ...]  # of tile codes

_UPWARDS = {"down": (0, -1), "up": (0, 1), "left": (1, 0), "right": (-1, 0)}
_SIDES = [(1, 0), (-1, 0), (0, 1), (0, -1)]
_SAMPLES = 40


class Edits:
    """`blank` has only what is never edited: holes and layers. `named` is the goal's text."""

    def __init__(self, rules: Ruleset, blank: Board, named: str) -> None:
        self._rules, self._blank = rules, blank
        self._up = _UPWARDS.get(rules.gravity or "")
        cells = [(x, y) for y in range(rules.hidden_rows, rules.height) for x in range(rules.width)]
        self._cells = [cell for cell in cells if blank[cell] == "."]
        self._open = set(self._cells)
        self._plain = {tile.symbol: tile.base for tile in rules.tiles}
        self._codes = {tile.symbol: tile.code for tile in rules.tiles}
        starts = [rules.new_game(seed, events=False) for seed in range(3)]
        seen = {game.board[cell] for game in starts for cell in self._cells}
        self._symbols = [
            tile.symbol
            for tile in rules.tiles
            if not (tile.hole or tile.links or tile.fuse)
            and (tile.weight or tile.symbol in seen or f'"{tile.symbol}"' in named)
        ]
        games = [
            game_on(rules, seed, rules.board(), [])
            for seed in range(_SAMPLES * bool(rules.piece_size))
        ]
        self._pieces = [state_of(game).piece[: rules.piece_size] for game in games]
        self._covered = max(
            (len(game.cells(game.legal_moves()[0])) for game in games if not game.over), default=0
        )
        self._groups = self._small_matches()

    def board(self, tiles: Tiles, blank: Board | None = None) -> Board:
        board = (blank or self._blank).copy()
        for cell, symbol in tiles.items():
            board[cell] = symbol
        return board

    def tiles(self, board: Board) -> Tiles:
        return {cell: symbol for cell in self._cells if (symbol := board[cell]) != "."}

    def any_change(self, tiles: Tiles, random: Random) -> Tiles:
        ways: list[Callable[[Tiles, Random], Tiles]] = [self._with_tile, self.with_group]
        if tiles:
            ways += [
                self._with_tile,
                self._swapped,
                self._swapped,
                self._moved,
                self._recoloured,
                self._thinned,
            ]
        return random.choice(ways)(tiles, random)

    def with_group(self, tiles: Tiles, random: Random) -> Tiles:
        """With a match pushed in, which parts whatever lay there until it clears."""
        if not self._groups:
            return self._with_tile(tiles, random)
        group = random.choice(self._groups)
        (x, y), (own_x, own_y) = self._near(tiles, random), random.choice(list(group))
        return self._pushed_in(
            tiles, {(a + x - own_x, b + y - own_y): s for (a, b), s in group.items()}
        )

    def lifted(self, tiles: Tiles, random: Random) -> tuple[Tiles, Piece]:
        """Without some tiles that a piece may have left on top, and that piece."""
        tiles, piece = dict(tiles), list(random.choice(self._pieces))
        up_x, up_y = self._up or (self._rules.width, 0)
        places, last = list(range(len(piece))), None
        for _ in range(self._covered if random.below(4) else random.below(self._covered + 1)):
            tops = [(x, y) for x, y in tiles if (x + up_x, y + up_y) not in tiles]
            if last:
                tops = [
                    (x, y) for x, y in tops if abs((x - last[0]) * up_y + (y - last[1]) * up_x) < 2
                ]
            if tops:
                code = self._codes[self._plain[tiles.pop(last := random.choice(tops))]]
                if len(piece) == self._covered:  # else it is a shape of one tile
                    piece[places.pop(random.below(len(places)))] = code
        return tiles, tuple(piece)

    def _small_matches(self) -> list[Tiles]:
        """As the detectors find them on boards of a few random tiles."""
        random, found = Random(0), list[Tiles]()
        for _ in range(_SAMPLES * bool(self._symbols)):
            few = [random.choice(self._symbols) for _ in range(1 + random.below(5))]
            few += [s for s in self._symbols if self._plain[s] in few and s not in few]
            tiles = {cell: random.choice(few) for cell in self._cells}
            for match in self._rules.detect(self.board(tiles)):
                found.append({cell: tiles[cell] for cell in match.cells if cell in tiles})
        least = min(map(len, found), default=0)
        return [group for group in found if 0 < len(group) <= least + 1]

    def _above(self, cell: Cell) -> Cell | None:
        return self._up and (cell[0] + self._up[0], cell[1] + self._up[1])

    def _near(self, tiles: Tiles, random: Random) -> Cell:
        if not tiles:
            return max(random.choice(self._cells), random.choice(self._cells), key=self._depth)
        (x, y), (dx, dy) = random.choice(list(tiles)), random.choice([(0, 0), *_SIDES])
        return x + dx, y + dy

    def _depth(self, cell: Cell) -> int:
        return -(cell[0] * self._up[0] + cell[1] * self._up[1]) if self._up else 0

    def _pushed_in(self, tiles: Tiles, new: Tiles) -> Tiles:
        edited = dict(tiles)
        for first in sorted(new, key=self._depth, reverse=True):
            cell: Cell | None = first
            carried: str | None = new[first]
            while cell and carried:
                if cell not in self._open:
                    return tiles
                displaced, edited[cell] = edited.get(cell), carried
                cell, carried = self._above(cell), displaced
        return edited

    def _any_symbol(self, tiles: Tiles, random: Random) -> str:
        return random.choice([*tiles.values()] if tiles and random.below(2) else self._symbols)

    def _with_tile(self, tiles: Tiles, random: Random) -> Tiles:
        return self._pushed_in(tiles, {self._near(tiles, random): self._any_symbol(tiles, random)})

    def _recoloured(self, tiles: Tiles, random: Random) -> Tiles:
        return tiles | {random.choice(list(tiles)): self._any_symbol(tiles, random)}

    def _thinned(self, tiles: Tiles, random: Random) -> Tiles:
        return without(tiles, [random.choice(list(tiles))])

    def _swapped(self, tiles: Tiles, random: Random) -> Tiles:
        (x, y), (dx, dy) = random.choice(list(tiles)), random.choice(_SIDES)
        if (other := (x + dx, y + dy)) not in self._open:
            return tiles
        back = {(x, y): tiles[other]} if other in tiles else {}
        return without(tiles, [(x, y)]) | back | {other: tiles[x, y]}

    def _moved(self, tiles: Tiles, random: Random) -> Tiles:
        """It is taken out of its line, which closes up, and pushed into the next."""
        (x, y), (dx, dy) = random.choice(list(tiles)), random.choice(_SIDES)
        rise, (up_x, up_y) = random.below(3), self._up or (0, 0)
        to = x + dx + rise * up_x, y + dy + rise * up_y
        return self._pushed_in(without(tiles, [(x, y)]), {to: tiles[x, y]})


def without(tiles: Tiles, cells: Iterable[Cell]) -> Tiles:
    return {cell: symbol for cell, symbol in tiles.items() if cell not in cells}
