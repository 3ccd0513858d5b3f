"""Boards as terminal text: in colour where that is wanted, and as readable without."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from rules_engine import Board, Game, Ruleset
from rules_engine.interaction.wording import player_name

_GAP = 2


def wants_color() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (
        sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    )


def text_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # slow to import, and ASCII has no need of it

    return max(0, int(wcswidth(text)))


@dataclass
class Panel:
    """A board under a title, with some cells in brackets."""

    title: str
    board: Board
    marked: Collection[tuple[int, int]] = ()


class Painter:
    def __init__(self, rules: Ruleset) -> None:
        self._color = wants_color()
        self._codes = {tile.symbol: _ansi_color(tile.color) for tile in rules.tiles}
        self._holes = {tile.symbol for tile in rules.tiles if tile.hole}
        self._cell = max(text_width(tile.symbol) for tile in rules.tiles)
        self._half = (self._cell + 3) // 2 if rules.board().grid.hex else 0
        self._cell = 2 * self._half - 2 if self._half else self._cell
        self._width = rules.width * (self._cell + 2) + self._half
        self._trims = rules.gravity is not None

    def bold(self, text: str) -> str:
        return self._styled(text, "1")

    def faint(self, text: str) -> str:
        return self._styled(text, "2")

    def rows(self, board: Board, marked: Collection[tuple[int, int]] = ()) -> list[str]:
        rows, half = [], " " * self._half
        for y in range(board.height):
            row = "".join(self._paint(board[x, y], (x, y) in marked) for x in range(board.width))
            rows.append(half + row if y % 2 else row + half)
        return rows

    def boards(self, game: Game) -> list[str]:
        boards = game.boards
        if len(boards) == 1:
            return self.rows(boards[0])
        panels = [Panel(player_name(game.rules, i), board) for i, board in enumerate(boards)]
        return [line for _, lines in self.bands(panels) for line in lines]

    def bands(self, panels: Sequence[Panel]) -> Iterator[tuple[range, list[str]]]:
        """The panels side by side, as many as fit: their indices and their lines, band by band."""
        width = max(self._width, *(len(panel.title) + 1 for panel in panels)) + _GAP
        across = max(1, (shutil.get_terminal_size().columns + _GAP) // width)
        for start in range(0, len(panels), across):
            band = panels[start : start + across]
            top = min(_first_filled_row(panel.board) for panel in band) if self._trims else 0
            titles = "".join(f" {panel.title}".ljust(width) for panel in band).rstrip()
            rows = zip(*(self.rows(panel.board, panel.marked)[top:] for panel in band), strict=True)
            lines = [(" " * (width - self._width)).join(row).rstrip() for row in rows]
            yield range(start, start + len(band)), [self.bold(titles), *lines]

    def _paint(self, symbol: str, marked: bool) -> str:
        text = symbol + " " * (self._cell - text_width(symbol))
        text = f"[{text}]" if marked else f" {text} "
        if symbol == "." or symbol in self._holes:
            return self.faint(text)
        return self._styled(text, f"1;{'7;' * marked}38;5;{self._codes[symbol]}")

    def _styled(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self._color else text


def _first_filled_row(board: Board) -> int:
    first = next((cell for cell in range(board.size) if board.code(cell)), board.size - 1)
    return first // board.width


def _ansi_color(color: str) -> int:
    """The nearest colour in the 6x6x6 cube, which more terminals show than true colour."""
    levels = (0, 95, 135, 175, 215, 255)
    red, green, blue = (
        min(range(6), key=lambda i: abs(levels[i] - part)) for part in bytes.fromhex(color[1:])
    )
    return 16 + 36 * red + 6 * green + blue
