"""A loaded ruleset: the fixed description of a game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import deepcopy
from functools import partial
from typing import Any, Final, SupportsIndex, final

from mypy_extensions import mypyc_attr

from rules_engine.core.grid.board import Board, set_in_play, tiles_of
from rules_engine.core.grid.board_input import read_board, split_boards
from rules_engine.core.grid.board_text import read_piece
from rules_engine.core.grid.geometry import cell_id
from rules_engine.core.grid.match import Match
from rules_engine.core.grid.shape import Shape
from rules_engine.core.grid.tile import Tile
from rules_engine.core.play.bot import Bot
from rules_engine.core.play.clock.live import LiveGame
from rules_engine.core.play.clock.world import first_world
from rules_engine.core.play.deal import Given, deal, start, start_counters
from rules_engine.core.play.game import Game, state_of
from rules_engine.core.play.given import give, take_up
from rules_engine.core.play.history import Resumed
from rules_engine.core.play.source import Source, without_looks
from rules_engine.core.play.stepping import carry_on, run_steps
from rules_engine.core.resolution.future import Future
from rules_engine.core.resolution.host_change import checked_change
from rules_engine.core.resolution.loop import advance
from rules_engine.core.resolution.phases import begin
from rules_engine.core.resolution.progress import Phase
from rules_engine.core.resolution.result import Result
from rules_engine.core.resolution.rulebook import Rulebook
from rules_engine.core.resolution.state import State, new_state
from rules_engine.support.annotations import Loose
from rules_engine.support.chance import entropy, seed_from
from rules_engine.support.errors import BoardError, RulesEngineError
from rules_engine.support.integers import whole_number
from rules_engine.support.limits import MAX_STEPS
from rules_engine.support.wording import quote


@final
@mypyc_attr(weakrefs=True)
class Ruleset:
    """The rules of a game, made by `load`. It never changes, so games and threads can share it.

    `name`, `description`, `width`, `height`, `hidden_rows`, `players` (how many), `piece_size`
    (0 without pieces) and `tiles` describe it. `gravity` is the way that tiles fall: "down", "up",
    "left", "right", "other" or None. It is `playable` if it has a move, `live` if it has a clock
    too, and `winnable` if an ending might give it a winner; `goals` say how, as far as the
    endings do.
    """

    def __init__(self, book: Rulebook, source: Source) -> None:
        profile, dealer = source.profile, book.dealer
        self.name: Final = profile.name
        self.description: Final = profile.description
        self.width: Final[int] = book.grid.width
        self.height: Final[int] = book.grid.height
        self.hidden_rows: Final[int] = book.grid.hidden_rows
        self.players: Final[int] = book.players
        self.piece_size: Final[int] = 0 if dealer is None else dealer.size
        self.tiles: Final[tuple[Tile, ...]] = book.tiles.tiles
        self.gravity: Final = profile.gravity
        self.playable: Final = book.moves is not None
        self.live: Final = book.timings is not None and self.playable
        self.winnable: Final = profile.winnable
        self.goals: Final = tuple(profile.goals)
        self._book: Final = book
        self._source: Final = source
        self._no_future: Final = Future(0, [], 0, True)

    @property
    def moves(self) -> list[tuple[int, ...]]:
        """Every move that could ever be legal, in a fixed order; none without a `[move]`."""
        return list(self._book.required_moves().all()) if self.playable else []

    @property
    def plugins(self) -> list[str]:
        """The names of the outside plugins that it uses."""
        return list(self._source.profile.plugins)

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
            puzzle = self._source.read_puzzle(source)
            if puzzle is not None:
                source = puzzle.rows
        return read_board(self._book.layout, self._book.falls_down, source, values, layers or {})

    def detect(self, board: object, at: object = None) -> list[Match]:
        """The matches on a board as it stands; with `at`, only those through that cell."""
        state = new_state(self._book, self._as_board(board), self._no_future)
        return state.detect() if at is None else state.detect_at(cell_id(self._book.grid, at))

    def resolve(
        self,
        board: object,
        seed: SupportsIndex | None = None,
        events: object = True,
        counters: Mapping[str, Any] | None = None,
        put: Mapping[Any, str] | None = None,
        hit: Iterable[Any] | None = None,
        *,
        steps: SupportsIndex | None = None,
        resume: Loose[Result | None] = None,
    ) -> Result:
        """Run the loop on a copy of `board` until it comes to rest, or for at most `steps`.

        `put` places tiles and `hit` strikes cells first. `counters` carries on from an
        earlier result's. `seed` fixes the refills. `resume` takes a result that had `steps`,
        and carries on its chain, its counters and its refills.
        """
        book = self._book
        future = Future(entropy() if seed is None else seed_from(seed), [], 0, True)
        state = new_state(book, self._as_board(board), future)
        edited = None if resume is None else carry_on(state, resume, self._source.fingerprint)
        if edited is None:
            start_counters(state)
        if counters is not None:
            book.memory.write(state.memory, counters)
        change = None if put is None and hit is None else checked_change(state.board, put, hit)
        if change is not None and not change.put and not change.hit:
            change = None
        if steps is None and edited is None:
            phases = begin(state, None, change, bool(events))
            advance(phases, Phase.PASS)
            result = phases.finish()
        else:
            allowed = MAX_STEPS + 1 if steps is None else whole_number(steps, "steps")
            if allowed < 1:
                raise RulesEngineError(f"steps is 1 or more, not {quote(steps)}")
            rules = self._source.fingerprint
            result = run_steps(state, change, edited or [], allowed, bool(events), rules)
        set_in_play(state.board, False)
        return result

    def new_game(
        self,
        seed: SupportsIndex | None = None,
        board: object = None,
        pieces: Iterable[str] | None = None,
        events: object = True,
        *,
        player: Loose[SupportsIndex | str | None] = None,
        scores: Iterable[SupportsIndex] | None = None,
        counters: Mapping[str, Any] | None = None,
    ) -> Game:
        """Start a game, on a dealt board or on `board` as it is. A won board is over at once.

        `pieces` is a fixed queue such as ["RG", "BB"]. A puzzle link as `board` brings its
        own pieces and goal. Where each player has a board, `board` is a list of them.

        `player` moves first. By default the marks on the board say who; "auto" also refuses a
        board that cannot arise.
        `scores` and `counters` replace those that the rules start with.
        """
        rules, state = self._opening(seed, board, pieces)
        plain = board is None and player is None and scores is None and counters is None
        player = state.player if player is None and board is None else player
        changed = not plain and take_up(state, player, scores, counters)
        if changed and rules._book.dealer is not None and rules._book.dealer.ruled:
            rules, state = self._opening(
                state.future.seed, board, pieces, partial(give, scores, counters)
            )
            take_up(state, player, scores, counters)
        rules._end_if_stuck(state)
        root = Resumed(state.copy()) if changed else None
        return Game(rules, state, root, bool(events))

    def new_live_game(
        self,
        seed: SupportsIndex | None = None,
        board: object = None,
        pieces: Iterable[str] | None = None,
        events: object = True,
        *,
        player: Loose[SupportsIndex | str | None] = None,
        scores: Iterable[SupportsIndex] | None = None,
        counters: Mapping[str, Any] | None = None,
    ) -> LiveGame:
        """Start a game in real time, as `new_game` does by turns. It needs a `[clock]`."""
        opening = self.new_game(
            seed, board, pieces, False, player=player, scores=scores, counters=counters
        )
        return LiveGame(opening, first_world(state_of(opening)), bool(events))

    def resume(self, snapshot: object, events: object = True) -> Loose[Game]:
        """The game of a snapshot, which plays on as that did: a `LiveGame`, if it was of one."""
        from rules_engine.core.play import snapshots  # msgspec and hashlib are slow to import

        snapshot = self._source.upgraded(snapshot, self)
        state, moves, moving = snapshots.read(snapshot, self._book, self._source.fingerprint)
        if moving:
            from rules_engine.core.play.clock import records

            live: Any = records.resumed(self, state, moving, bool(events))
            return live  # type: ignore[no-any-return, unused-ignore]
        return Game(self, state, Resumed(state.copy(), moves), bool(events))

    def shape(self, piece: Loose[str]) -> Shape | None:
        """How a piece of `Game.preview`, or a mark, enters and turns; None if none is steered."""
        codes = read_piece(piece, self._book.tiles, self.piece_size or 1)
        self._need_a_shape(codes)
        makers = [move.shape_of for move in self._source.profile.moves if move.shape_of]
        return makers[0](codes) if makers else None

    def bot(self, /, type: Loose[str], **options: Any) -> Bot:
        """A bot by name, for `Game.suggest` and `Game.autoplay`."""
        return self._source.bot(type, options)

    def as_dict(self) -> dict[str, Any]:
        """The ruleset as data, with `extends` and overrides resolved. `load` accepts it."""
        return deepcopy(self._source.data)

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
        return self._source.recipe()

    def _opening(
        self, seed: object, board: object, pieces: object, given: Given = None
    ) -> tuple[Ruleset, State]:
        """A puzzle's goal makes other rules."""
        book = self._book
        book.required_moves()
        puzzle = self._source.read_puzzle(board) if isinstance(board, str) else None
        if puzzle is not None:
            if puzzle.unplayable:
                raise BoardError(puzzle.unplayable)
            rules = self._source.with_goal(puzzle) if puzzle.goal else self
            queue = puzzle.pieces if pieces is None else pieces
            return rules._opening(seed, list(puzzle.rows), queue, given)
        level = self._source.profile.level
        if level is not None:
            seed = level.seed if seed is None else seed
            pieces = level.pieces if pieces is None else pieces
        known = [] if pieces is None else self._read_pieces(pieces)
        future = Future(seed_from(seed), known, 0, pieces is None)
        if board is None:
            return self, deal(book, future, given)
        boards = split_boards(board, self.players) if book.boards_each else [board]
        return self, start(book, [self._as_board(each) for each in boards], future, given)

    def _end_if_stuck(self, state: State) -> None:
        has_no_piece = self.piece_size and not state.piece
        if state.outcome is None and (has_no_piece or not state.can_move()):
            phases = begin(state, phase=Phase.JUDGE)
            advance(phases)
            phases.release()

    def _content(self) -> tuple[object, ...]:
        # Tables compare without their order, which matters for these two.
        return without_looks(self._source.data), self.tiles, list(self._book.memory.slots)

    def _as_board(self, board: object) -> Board:
        if isinstance(board, Board) and tiles_of(board) is self._book.tiles:
            return board
        if board is None:
            raise BoardError("a board is needed, not None")
        return self.board(board)

    def _read_pieces(self, pieces: object) -> list[tuple[int, ...]]:
        if not self.piece_size:
            raise BoardError("this game has no pieces")
        if isinstance(pieces, str) or not isinstance(pieces, Iterable):
            raise BoardError(f'pieces is a list, like ["RG", "BB"], not {quote(pieces)}')
        queue = [read_piece(text, self._book.tiles, self.piece_size) for text in pieces]
        for piece in queue:
            self._need_a_shape(piece)
        return queue

    def _need_a_shape(self, piece: tuple[int, ...]) -> None:
        shaped = self._source.profile.pieces
        if shaped is not None and piece[0] not in shaped.shapes:
            raise BoardError(f"piece {self._book.tiles.spell(piece)!r} has no shape")


def plain_game(rules: Ruleset, seed: object, board: object, pieces: object) -> Game:
    """`new_game` as examples and saves mean it: a given board is judged only once it is played."""
    rules, state = rules._opening(seed, board, pieces)
    rules._end_if_stuck(state)
    return Game(rules, state, None, False)


def game_on(rules: Ruleset, seed: int, board: Board, pieces: list[tuple[int, ...]]) -> Game:
    """The same, from one of its own boards and the codes of any pieces, for a search."""
    state = start(rules._book, [board], Future(seed, pieces, 0, not pieces))
    rules._end_if_stuck(state)
    return Game(rules, state, None, False)


def game_at(rules: Ruleset, root: Resumed) -> Game:
    rules._end_if_stuck(root.before)
    return Game(rules, root.before.copy(), root, True)


def book_of(rules: Ruleset) -> Rulebook:
    return rules._book


def made_from(rules: Ruleset) -> Source:
    return rules._source
