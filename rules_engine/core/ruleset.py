"""A loaded ruleset: the fixed description of a game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any, Final, SupportsIndex, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine.core import board_input, referee
from rules_engine.core.board import Board, make_board
from rules_engine.core.board_text import read_piece
from rules_engine.core.chance import seed_from
from rules_engine.core.deal import deal
from rules_engine.core.errors import BoardError, LimitError, RulesetError
from rules_engine.core.future import Future
from rules_engine.core.game import Game
from rules_engine.core.match import Match
from rules_engine.core.origin import Origin
from rules_engine.core.parts import Bot
from rules_engine.core.position import Position
from rules_engine.core.result import Result
from rules_engine.core.rulebook import Rulebook
from rules_engine.core.tally import LARGEST
from rules_engine.core.text import quote, unknown
from rules_engine.core.tile import Tile


@final
class Ruleset:
    """The rules of a game, made by `load`. It never changes, so games and threads can share it.

    `name`, `width`, `height`, `hidden_rows`, `players` (how many), `piece_size` (0 without
    pieces) and `tiles` describe it.
    """

    def __init__(self, name: str, book: Rulebook, origin: Origin) -> None:
        self.name: Final = name
        self.width: Final[int] = book.layout.width
        self.height: Final[int] = book.layout.height
        self.hidden_rows: Final[int] = book.layout.hidden_rows
        self.players: Final[int] = book.players
        self.piece_size: Final[int] = book.piece_size
        self.tiles: Final[tuple[Tile, ...]] = book.layout._tiles.tiles
        self._book: Final = book
        self._origin: Final = origin
        self._no_future: Final = Future(0, [], 0, True)

    @property
    def moves(self) -> list[tuple[int, ...]]:
        """Every move that could ever be legal, in a fixed order; none without a `[move]`."""
        return [] if self._book.move is None else list(self._book.moves())

    @property
    def plugins(self) -> list[str]:
        """The names of the outside plugins that it uses."""
        return list(self._origin.plugins_used)

    def board(
        self,
        source: object = None,
        values: Mapping[Any, str] | None = None,
        layers: Mapping[str, Any] | None = None,
    ) -> Board:
        """A board from text, a link, a list of rows or a 2-D array; by default the layout.

        `values` maps your own numbers to symbols, such as {-1: ".", 0: "R"}. Layers start
        as the ruleset draws them, unless `layers` gives their rows.
        """
        if layers is not None and not isinstance(layers, Mapping):
            raise BoardError(f"layers maps each layer's name to its rows, not {quote(layers)}")
        if isinstance(source, Board):
            layers = {**source.layers, **(layers or {})}
            source = source.rows()
        elif isinstance(source, str):
            puzzle = self._origin.read_puzzle(source)
            if puzzle is not None:
                source = puzzle.rows
        layout = self._book.layout
        cells = bytes(layout._cells) if source is None else self._read_cells(source, values)
        under = bytearray(bytes(layout._layers))
        for name, rows in (layers or {}).items():
            start = layout._tiles.layer(name) * layout.size
            layer = board_input.read_layer(name, rows, self.width, self.height)
            under[start : start + layout.size] = layer
        shape = (self.width, self.height, self.hidden_rows)
        return make_board(layout._tiles, *shape, cells, bytes(under))

    def detect(self, board: object, at: object = None) -> list[Match]:
        """The matches on a board as it stands; with `at`, only those through that cell."""
        own = self._copy_of(board)
        own._in_play = True
        if at is None:
            return self._book.detect(own)
        return self._book.detect_through(own, vec[i64]([own._id(at)]), 1)

    def resolve(
        self,
        board: object,
        seed: SupportsIndex | None = None,
        events: object = True,
        counters: Mapping[str, Any] | None = None,
        put: Mapping[Any, str] | None = None,
        hit: Iterable[Any] | None = None,
    ) -> Result:
        """Run the loop on a copy of `board` until it comes to rest.

        `put` places tiles and `hit` strikes cells first. `counters` carries on from an
        earlier result's. `seed` fixes the refills.
        """
        book = self._book
        future = self._no_future if seed is None else Future(seed_from(seed), [], 0, True)
        position = Position(book, self._copy_of(board), book.memory[:], future)
        if counters is not None:
            self._set_counters(position, counters)
        change = None
        if put is not None or hit is not None:
            change = referee.HostChange(position.board, put, hit)
            if not change.put and not change.hit:
                change = None
        turn = referee.begin(position, bool(events))
        if seed is None:
            turn.random._start = turn._entropy._next()
        referee.host(turn, change, False)
        position.board._in_play = False
        return referee.finish(turn)

    def new_game(
        self,
        seed: SupportsIndex | None = None,
        board: object = None,
        pieces: Iterable[str] | None = None,
        events: object = True,
    ) -> Game:
        """Start a game, on a dealt board or on `board` as it is.

        `pieces` is a fixed queue such as ["RG", "BB"]. A puzzle link as `board` brings its
        own pieces and goal.
        """
        book = self._book
        book.mover()
        puzzle = self._origin.read_puzzle(board) if isinstance(board, str) else None
        if puzzle is not None:
            if puzzle.unplayable:
                raise BoardError(puzzle.unplayable)
            rules = self._origin.with_goal(puzzle.goal) if puzzle.goal else self
            queue = puzzle.pieces if pieces is None else pieces
            return rules.new_game(seed, list(puzzle.rows), queue, events)
        known = [] if pieces is None else self._read_pieces(pieces)
        future = Future(seed_from(seed), known, 0, pieces is None)
        start = book.layout.copy() if board is None else self._copy_of(board)
        position = Position(book, start, book.memory[:], future)
        position.piece = future.piece(book, 0)
        position._settled = board is None and book.starts_empty
        if board is None:
            deal(position)
        referee.end_if_stuck(position)
        return Game(self, position, bool(events))

    def bot(self, /, type: str, **options: Any) -> Bot:
        """A bot by name, for `Game.suggest` and `Game.autoplay`."""
        return self._origin.bot(type, options)

    def as_dict(self) -> dict[str, Any]:
        """The ruleset as data, with `extends` and overrides resolved. `load` accepts it."""
        return deepcopy(self._origin.data)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ruleset) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash((self.width, self.height, self.tiles))

    def __repr__(self) -> str:
        return f"<Ruleset {self.name!r} {self.width}x{self.height}>"

    def __copy__(self) -> Ruleset:
        return self

    def __deepcopy__(self, memo: object) -> Ruleset:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return self._origin.recipe()

    def _content(self) -> tuple[object, ...]:
        # Tables compare without their order, which matters for these two.
        return self._origin.data, self.tiles, list(self._book.counters)

    def _copy_of(self, board: object) -> Board:
        if isinstance(board, Board) and board._tiles is self._book.layout._tiles:
            return board.copy()
        if board is None:
            raise BoardError("a board is needed, not None")
        return self.board(board)

    def _read_cells(self, source: object, values: Mapping[Any, str] | None) -> bytes:
        rows = board_input.read_cells(source, values, self._book.layout._tiles, self.width)
        missing = self.height - len(rows)
        if missing < 0 or (missing and not self._book.falls_down):
            raise BoardError(f"this has {len(rows)} rows, but the board is {self.height} high")
        layout = self._book.layout
        top = bytes(layout._cells)[: missing * self.width]
        only_holes = bytes([code if hole else 0 for code, hole in enumerate(layout._tiles.holes)])
        return top.translate(only_holes.ljust(256, b"\0")) + b"".join(rows)

    def _read_pieces(self, pieces: object) -> list[tuple[int, ...]]:
        book = self._book
        if not book.piece_size:
            raise BoardError("this game has no pieces")
        if isinstance(pieces, str) or not isinstance(pieces, Iterable):
            raise BoardError(f'pieces is a list, like ["RG", "BB"], not {quote(pieces)}')
        return [read_piece(text, book.layout._tiles, book.piece_size) for text in pieces]

    def _set_counters(self, position: Position, counters: object) -> None:
        if not isinstance(counters, Mapping):
            raise RulesetError(f"counters maps names to numbers, not {quote(counters)}")
        for name, value in counters.items():
            if name not in self._book.counters:
                raise RulesetError(unknown("counter", name, self._book.counters))
            number = board_input.whole_numbers([value])
            if number is None:
                raise RulesetError(f"counter {name!r} is a whole number, not {quote(value)}")
            if abs(number[0]) > LARGEST:
                raise LimitError(f"counter {name!r} is beyond 64-bit integers")
            position.memory[self._book.counters[name]] = number[0]
