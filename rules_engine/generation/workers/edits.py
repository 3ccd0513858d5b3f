"""Small random changes to a position. They know no game: play shows which were of use."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from rules_engine import Board, Random, Ruleset
from rules_engine.toolkit import game_on, state_of, with_codes

Tiles = bytes  # the code in each cell
Piece = tuple[int, ...]  # of tile codes
Group = list[tuple[int, int, int]]  # of an x, a y and a code

_UPWARDS: Final = {"down": (0, -1), "up": (0, 1), "left": (1, 0), "right": (-1, 0)}
_SIDES: Final = [(1, 0), (-1, 0), (0, 1), (0, -1)]
_SAMPLES: Final = 40


@final
class Edits:
    """`blank` has only what is never edited: holes and layers. `named` is the goal's text."""

    def __init__(self, rules: Ruleset, blank: Board, named: str) -> None:
        self.bare: Final = blank.codes()
        self._grid: Final = blank.grid
        self._up_x: Final[i64] = _UPWARDS.get(rules.gravity or "", (0, 0))[0]
        self._up_y: Final[i64] = _UPWARDS.get(rules.gravity or "", (0, 0))[1]
        first = blank.hidden_rows * blank.width
        self._open: Final = vec[bool]([c >= first and not blank.code(c) for c in range(blank.size)])
        self._cells: Final = [int(cell) for cell in range(blank.size) if self._open[cell]]
        codes = {tile.symbol: tile.code for tile in rules.tiles}
        self._plain: Final = [0] + [codes[tile.base] for tile in rules.tiles]
        starts = [rules.new_game(seed, events=False).board for seed in range(3)]
        seen = {int(board.code(cell)) for board in starts for cell in self._cells}
        self._codes: Final = [
            tile.code
            for tile in rules.tiles
            if not (tile.hole or tile.links or tile.fuse)
            and (tile.weight or tile.code in seen or f'"{tile.symbol}"' in named)
        ]
        samples = _SAMPLES if rules.piece_size else 0
        games = [game_on(rules, seed, rules.board(), []) for seed in range(samples)]
        self._pieces: Final = [state_of(game).piece[: rules.piece_size] for game in games]
        sizes = [len(game.cells(game.legal_moves()[0])) for game in games if not game.over]
        self._covered: Final[i64] = max(sizes, default=0)
        self._groups: list[Group] = []
        self._groups = self._small_matches(rules, blank)
        self.least_match: Final = min([len(group) for group in self._groups], default=0)

    def filled(self, tiles: Tiles) -> list[int]:
        """The cells that have a tile, in reading order."""
        codes = vec[u8](tiles)
        return [cell for cell in range(len(codes)) if codes[cell] != 0 and self._open[cell]]

    def any_change(self, tiles: Tiles, random: Random) -> Tiles:
        filled = self.filled(tiles)
        way = random.below(8 if filled else 2)
        if way == 0:
            return self.with_group(tiles, random)
        if way < 3:
            return self._with_tile(tiles, random)
        cell = random.choice(filled)
        if way < 5:
            return self._swapped(tiles, cell, random)
        if way == 5:
            return self._moved(tiles, cell, random)
        return put(tiles, cell, self._any_code(tiles, random) if way == 6 else i64(0))

    def with_group(self, tiles: Tiles, random: Random) -> Tiles:
        """With a match pushed in, which parts whatever lay there until it clears."""
        if not self._groups:
            return self._with_tile(tiles, random)
        group = random.choice(self._groups)
        x, y = self._near(tiles, random)
        own_x, own_y, _ = random.choice(group)
        return self._pushed_in(tiles, [(a + x - own_x, b + y - own_y, c) for a, b, c in group])

    def lifted(self, tiles: Tiles, random: Random, whole: bool) -> tuple[Tiles, Piece]:
        """Without some tiles that a piece may have left on top, and that piece.

        Unless it is `whole`, the piece may have other tiles too.
        """
        piece = list(random.choice(self._pieces))
        places, last = list(range(len(piece))), i64(-1)
        count = self._covered if whole or random.below(4) else random.below(self._covered + 1)
        filled = self.filled(tiles)
        for _tile in range(count):
            tops = [
                cell for cell in filled if tiles[cell] > 0 and self._is_on_top(tiles, cell, last)
            ]
            if tops:
                last = random.choice(tops)
                if len(piece) == self._covered:  # else it is a shape of one tile
                    piece[places.pop(random.below(len(places)))] = self._plain[tiles[last]]
                tiles = put(tiles, last, 0)
        return tiles, tuple(piece)

    def _is_on_top(self, tiles: Tiles, cell: i64, beside: i64) -> bool:
        """Of its lane, which is that of another cell or the next. With no gravity, all are."""
        grid, up_x, up_y = self._grid, self._up_x, self._up_y
        x, y = grid.xy(cell)
        above = grid.cell(x + up_x, y + up_y)
        if above >= 0 and above != cell and self._open[above] and tiles[above]:
            return False
        other_x, other_y = grid.xy(cell if beside < 0 else beside)
        return -2 < ((x - other_x) if up_y else (y - other_y)) < 2

    def _small_matches(self, rules: Ruleset, blank: Board) -> list[Group]:
        """As the detectors find them on boards of a few random tiles, each from its foot up."""
        random, found = Random(0), list[Group]()
        for _sample in range(_SAMPLES if self._codes else 0):
            few = [random.choice(self._codes) for _ in range(1 + random.below(5))]
            few += [code for code in self._codes if self._plain[code] in few and code not in few]
            tiles = vec[u8](self.bare)
            for cell in self._cells:
                tiles[cell] = u8(random.choice(few))
            for match in rules.detect(with_codes(blank, bytes(tiles))):
                cells = sorted([int(c) for c in match.ids if self._open[c]], key=self._height)
                places = [self._grid.xy(cell) for cell in cells]
                found.append([(x, y, int(tiles[self._grid.cell(x, y)])) for x, y in places])
        least = min([len(group) for group in found], default=0)
        return [group for group in found if 0 < len(group) <= least + 1]

    def _near(self, tiles: Tiles, random: Random) -> tuple[int, int]:
        filled = self.filled(tiles)
        if not filled:
            one, other = random.choice(self._cells), random.choice(self._cells)
            return self._grid.xy(one if self._height(one) <= self._height(other) else other)
        x, y = self._grid.xy(random.choice(filled))
        dx, dy = random.choice(_SIDES) if random.below(5) else (0, 0)
        return x + dx, y + dy

    def _height(self, cell: int) -> int:
        x, y = self._grid.xy(cell)
        return int(x * self._up_x + y * self._up_y)

    def _pushed_in(self, tiles: Tiles, new: Group) -> Tiles:
        """Each lifts what is over it. If there is no room, nothing changes."""
        edited = vec[u8](tiles)
        for x, y, code in new:
            carried = u8(code)
            while carried:
                cell = self._grid.cell(x, y)
                if cell < 0 or not self._open[cell]:
                    return tiles
                displaced, edited[cell] = edited[cell], carried
                carried = displaced if self._up_x or self._up_y else u8(0)
                x, y = x + int(self._up_x), y + int(self._up_y)
        return bytes(edited)

    def _any_code(self, tiles: Tiles, random: Random) -> i64:
        filled = self.filled(tiles)
        if filled and random.below(2):
            return tiles[random.choice(filled)]
        return random.choice(self._codes)

    def _with_tile(self, tiles: Tiles, random: Random) -> Tiles:
        x, y = self._near(tiles, random)
        return self._pushed_in(tiles, [(x, y, int(self._any_code(tiles, random)))])

    def _swapped(self, tiles: Tiles, cell: i64, random: Random) -> Tiles:
        (x, y), (dx, dy) = self._grid.xy(cell), random.choice(_SIDES)
        other = self._grid.cell(x + dx, y + dy)
        if other < 0 or not self._open[other]:
            return tiles
        return put(put(tiles, cell, tiles[other]), other, tiles[cell])

    def _moved(self, tiles: Tiles, cell: i64, random: Random) -> Tiles:
        """It is taken out of its line, which closes up, and pushed into the next."""
        (x, y), (dx, dy) = self._grid.xy(cell), random.choice(_SIDES)
        rise = random.below(3)
        x, y = x + dx + int(rise * self._up_x), y + dy + int(rise * self._up_y)
        return self._pushed_in(put(tiles, cell, 0), [(x, y, tiles[cell])])


def put(tiles: Tiles, cell: i64, code: i64) -> Tiles:
    edited = vec[u8](tiles)
    edited[cell] = u8(code)
    return bytes(edited)
