"""A game: a position, and the way back through every earlier one."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Final, SupportsIndex, final

from mypy_extensions import i64, mypyc_attr, u64

from rules_engine.core.grid.board import Board
from rules_engine.core.play.bot import Bot
from rules_engine.core.play.given import can_lift
from rules_engine.core.play.history import (
    Applied,
    Autoplayed,
    Entry,
    Played,
    Reseeded,
    Resumed,
    length_of,
    moves_of,
    oldest_first,
    root_of,
)
from rules_engine.core.resolution.future import Future
from rules_engine.core.resolution.host_change import HostChange, checked_change
from rules_engine.core.resolution.loop import advance
from rules_engine.core.resolution.moves import Moves
from rules_engine.core.resolution.outcome import STUCK, Outcome
from rules_engine.core.resolution.phases import ask, before_a_move, begin
from rules_engine.core.resolution.progress import Phase
from rules_engine.core.resolution.result import Result
from rules_engine.core.resolution.state import State
from rules_engine.support.annotations import Loose
from rules_engine.support.blame import blame
from rules_engine.support.chance import BOT_STREAM, Random, seed_from, stream
from rules_engine.support.errors import BoardError, IllegalMoveError, PluginError, RulesEngineError
from rules_engine.support.integers import whole_number
from rules_engine.support.wording import quote

if TYPE_CHECKING:
    from rules_engine.core.play.ruleset import Ruleset


_UNDO_BYTES: Final = 50_000_000
_MOST_SKIPPED: Final = 10_000


@final
@mypyc_attr(weakrefs=True)
class Game:
    """A game in progress, made by `Ruleset.new_game`. Use it from one thread at a time.

    `rules` is its ruleset. Whatever raises leaves the game as it was.
    """

    # Every change is made to a copy of the position, which replaces it only on success.

    def __init__(self, rules: Ruleset, state: State, history: Entry | None, events: bool) -> None:
        self.rules: Final = rules
        self._events = events
        self._state = state
        self._history = history

    @property
    def events(self) -> bool:
        """Whether results carry events. Without them, play is faster."""
        return self._events

    @events.setter
    def events(self, wanted: Loose[bool]) -> None:
        self._events = bool(wanted)

    @property
    def board(self) -> Board:
        """A snapshot of the board: the mover's, if each player has their own."""
        return self._state.board.copy()

    @property
    def boards(self) -> list[Board]:
        """A snapshot of each player's board, or of the one that they share."""
        return [side.board.copy() for side in self._state.every_side()]

    @property
    def scores(self) -> list[int]:
        """Each player's points."""
        return [self._state.memory[player] for player in range(self._state.book.players)]

    @property
    def counters(self) -> dict[str, int]:
        """The ruleset's counters, by name."""
        return self._state.book.memory.read(self._state.memory)

    @property
    def player(self) -> int:
        """Who is to move, counted from 0."""
        return self._state.player

    @property
    def mid_turn(self) -> bool:
        """Whether the last move left the player's turn unfinished, as a step of a drag does."""
        return self._state.unfinished is not None

    @property
    def path(self) -> list[tuple[int, int]]:
        """The cells that the player has joined so far in this turn, if the move draws a path."""
        return [self._state.book.grid.xy(cell) for cell in self._state.path]

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._state.outcome is not None

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended; None while it goes on."""
        return self._state.outcome

    @property
    def winner(self) -> int | None:
        """Who won: None while the game goes on, for a draw, and when a lone player failed."""
        outcome = self._state.outcome
        return None if outcome is None else outcome.winner

    @property
    def reason(self) -> str | None:
        """Why the game ended: an ending's name, "no legal move" or "out of pieces"."""
        outcome = self._state.outcome
        return None if outcome is None else outcome.reason

    @property
    def seed(self) -> int:
        """The seed that decides the pieces and refills to come."""
        return self._state.future.seed

    @property
    def preview(self) -> list[str]:
        """The pieces in hand, with "." for an empty slot, then those that can be seen coming."""
        state = self._state
        return [state.book.tiles.spell(piece) for piece in state.preview(state.player)]

    @property
    def held(self) -> str | None:
        """The piece that the mover has put on hold."""
        state = self._state
        return state.book.tiles.spell(state.held_piece(state.piece)) or None

    @property
    def moves(self) -> list[tuple[int, ...]]:
        """The moves played so far."""
        root = root_of(self._history)
        played = [move for entry in oldest_first(self._history) for move in moves_of(entry)]
        return played if root is None else root.recalled + played

    @property
    def unverified(self) -> str | None:
        """Why its moves do not lead here, if it comes from a save that no longer replays."""
        root = root_of(self._history)
        return None if root is None else root.unverified

    @property
    def given(self) -> list[str]:
        """All that did not come from the seed and the moves, such as "board" or "scores"."""
        from rules_engine.core.play.fairness import given

        return given(self.rules, self._state, self._history)

    def legal_moves(self) -> list[tuple[int, ...]]:
        """The moves that may be played now, in the order of `Ruleset.moves`."""
        state = self._state
        return state.book.required_moves().legal(state) if state.outcome is None else []

    def cells(self, move: Iterable[SupportsIndex]) -> list[tuple[int, int]]:
        """The cells that a legal move concerns, such as where a piece would land."""
        return _moves_at(self._state).cells(self._state, self._checked(move))

    def play(self, move: Iterable[SupportsIndex]) -> Result:
        """Play a move and resolve it, or raise `IllegalMoveError`."""
        listed, following = self._checked(move), self._state.copy()
        phases = begin(following, listed, events=self._events)
        advance(phases)
        self._history, self._state = Played(self._history, self._state, listed), following
        return phases.finish()

    def apply(
        self,
        put: Mapping[Any, str] | None = None,
        hit: Iterable[Any] | None = None,
        *,
        counters: Mapping[str, Any] | None = None,
        advance: SupportsIndex = 0,
    ) -> Result:
        """Put tiles and hit cells as the host, then resolve. It is nobody's move.

        `counters` are set first, and can reopen a game that they ended. `advance` uses up so
        many pieces. With no tile put or hit, those two resolve nothing.
        """
        book, pieces = self._state.book, whole_number(advance, "advance")
        if pieces and book.dealer is None:
            raise BoardError("this game has no pieces to advance")
        if not 0 <= pieces <= _MOST_SKIPPED:
            raise BoardError(f"advance is from 0 to {_MOST_SKIPPED:,} pieces, not {quote(pieces)}")
        values = {} if counters is None else book.memory.checked(counters)
        change = checked_change(self._state.board, put, hit)
        return self._apply(HostChange(change.put, change.hit, values, pieces))

    def undo(self) -> None:
        """Take back the last move, or the last `apply`."""
        entry = self._history
        while isinstance(entry, Reseeded):
            entry = entry.earlier
        if entry is None or isinstance(entry, Resumed):
            raise IllegalMoveError("there is nothing to undo")
        self._history, self._state = entry.earlier, entry.before.copy()
        kept = moves_of(entry)[:-1]
        recent = _UNDO_BYTES // self._state.board.size  # whose boards are kept for further undos
        self._play_all(kept[: max(0, len(kept) - recent)])
        for move in kept[max(0, len(kept) - recent) :]:
            self.play(move)

    def copy(self, seed: SupportsIndex | None = None) -> Game:
        """An independent game. A `seed` redraws the pieces and refills that nobody can see.

        Such a copy has no way back to the true ones: it starts here, and has nothing to undo.
        """
        state, history = self._state.copy(), self._history
        if seed is not None:
            state.redraw(seed_from(seed))
            history = Resumed(state, length_of(history), self.moves, self.unverified)
        return Game(self.rules, state, history, self._events)

    def view(self, player: SupportsIndex) -> dict[str, Any]:
        """All that a player may see, as JSON data: no seed, hidden counter or unseen piece."""
        from rules_engine.core.play.view import view

        return view(self, self._player(player))

    def key(self) -> bytes:
        """Equal for equal positions, however they were reached: for search tables."""
        return self._state.key()

    def value(self, player: SupportsIndex) -> int:
        """How well the position stands for a player, as bots judge it: the more the better.

        That is the ruleset's `search.value`, or the progress towards a level's goals, or else the
        player's points less those of the best rival.
        """
        state, formula, index = self._state, self._state.book.value, self._player(player)
        if formula is None:
            rivals = [state.memory[other] for other in range(state.book.players) if other != index]
            return int(state.memory[index]) - (int(max(rivals)) if rivals else 0)
        return ask(formula, state, index)

    def suggest(self, bot: Loose[Bot | str], seed: SupportsIndex | None = None) -> tuple[int, ...]:
        """The move that a bot would play. It cannot see future pieces or refills."""
        return self._ask(self._seat(bot), self._state, self._bot_stream(seed))

    def autoplay(
        self,
        bots: Iterable[Bot | str] | Bot | str = (),
        max_moves: SupportsIndex = 1000,
        seed: SupportsIndex | None = None,
    ) -> list[int]:
        """Let bots play until the game ends or `max_moves` are played. Returns each move's chains.

        Players take `bots` (or their names) in turn; with none they play at random. This is much
        faster than calling `play`. Bots draw from `seed`, or else from the game's own seed and
        the number of moves so far.
        """
        given: Any = [bots] if isinstance(bots, (Bot, str)) else bots
        seats = [self._seat(bot) for bot in given]
        seats = [] if all(type(bot) is Bot for bot in seats) else seats
        limit: i64 = max(0, min(whole_number(max_moves, "max_moves"), 2**60))
        random = self._bot_stream(seed)
        played: list[tuple[int, ...]] = []
        chains: list[int] = []
        state = self._state.copy()
        phases, moves = before_a_move(state), state.book.required_moves()
        while state.outcome is None and len(chains) < limit:
            bot = seats[state.player % len(seats)] if seats else None
            if bot is None or type(bot) is Bot:
                move = moves.at_random(state, random)
            else:
                move = self._ask(bot, state, random)
            phases.begin(state, move)
            advance(phases)
            chains.append(phases.progress.chain)
            played.append(move)
        phases.release()
        if played:
            self._history, self._state = Autoplayed(self._history, self._state, played), state
        return chains

    def replay(self) -> Iterator[tuple[Game, tuple[int, ...] | None, Result]]:
        """Play the game again, with events: the game before, the move and its result, in turn.

        The move is None for an `apply`.
        """
        entries = oldest_first(self._history)
        start = entries[0].before if entries else self._state
        game = Game(self.rules, start.copy(), root_of(self._history), True)
        for entry in entries:
            if isinstance(entry, Reseeded):
                game._reseed(entry.seed)
            elif isinstance(entry, Applied):
                yield game.copy(), None, game._apply(entry.change)
            for move in moves_of(entry):
                yield game.copy(), move, game.play(move)

    def snapshot(self) -> dict[str, Any]:
        """The position as small JSON data, without its history, for `Ruleset.resume`.

        It holds the seed, so whoever reads it can foresee the pieces and refills.
        """
        from rules_engine.core.play import snapshots

        return snapshots.take(self._state, length_of(self._history), self.rules._source.fingerprint)  # noqa: SLF001

    def as_dict(self) -> dict[str, Any]:
        """The saved game as JSON data, which `load_game` also accepts."""
        from rules_engine.core.play import saves  # json and hashlib are slow to import

        return saves.describe(self, self._record())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the rules, the start and every move to a file, replacing it in one step."""
        from rules_engine.core.play import saves

        saves.write(self.as_dict(), path)

    def __repr__(self) -> str:
        state = f"over ({self.reason})" if self.over else f"player {self.player} to move"
        return f"<Game {self.rules.name!r} scores={self.scores}, {state}>"

    def _repr_svg_(self) -> str | None:
        return self._state.board._repr_svg_()

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        from rules_engine.core.play import saves

        return saves.restore, (self.rules, self._record(), self.events)

    def _player(self, player: object) -> i64:
        number = whole_number(player, "a player")
        if not 0 <= number < self._state.book.players:
            raise RulesEngineError(f"there is no player {quote(player)}")
        return i64(number)

    def _checked(self, move: object) -> tuple[int, ...]:
        return _moves_at(self._state).check(self._state, move)

    def _apply(self, change: HostChange) -> Result:
        following = self._state.copy()
        following.outcome = None
        stays_over = self.over and not self._may_reopen(change)
        if stays_over and (self.winner is not None or change.resolves or change.advance):
            raise IllegalMoveError(f"the game is over ({self.reason})")
        if self.mid_turn:
            raise IllegalMoveError("the player is in the middle of a turn")
        phases = begin(following, None, change, self._events)
        advance(phases, Phase.PASS if stays_over else Phase.DONE)
        if stays_over:
            following.outcome = self._state.outcome
        self._history, self._state = Applied(self._history, self._state, change), following
        return phases.finish()

    def _may_reopen(self, change: HostChange) -> bool:
        if self.reason == STUCK:
            # A board that the host left with no move may only need settling or a shuffle.
            by_host = isinstance(self._history, Applied) or not length_of(self._history)
            return by_host or bool(change.counters)
        return bool(change.counters) and self.winner is None and can_lift(self._state, change)

    def _play_all(self, moves: Iterable[object]) -> None:
        """Play moves on one board, keeping none of the boards between."""
        state = self._state.copy()
        phases = before_a_move(state)
        played: list[tuple[int, ...]] = []
        for move in moves:
            played.append(_moves_at(state).check(state, move))
            phases.begin(state, played[-1])
            advance(phases)
        phases.release()
        if played:
            self._history, self._state = Autoplayed(self._history, self._state, played), state

    def _reseed(self, seed: int) -> None:
        self._history = Reseeded(self._history, self._state, seed)
        self._state = self._state.copy()
        future = self._state.future
        self._state.redraw(seed)
        if not future.endless:
            self._state.future = Future(seed, future.known, future.first, False)

    def _record(self) -> dict[str, Any]:
        from rules_engine.core.play import saves

        return saves.record(self.rules, self._state, self._history)

    def _seat(self, bot: object) -> Bot:
        if isinstance(bot, Bot):
            return bot
        if not isinstance(bot, str):
            raise RulesEngineError(f"a bot is a name or a Bot, not {quote(bot)}")
        return self.rules.bot(bot)

    def _bot_stream(self, seed: object) -> Random:
        if seed is not None:
            return stream(seed_from(seed), BOT_STREAM)
        # A stretch of its own for each move, or a bot that is asked each turn would repeat itself.
        return stream(self.seed, BOT_STREAM, u64(length_of(self._history)) << 32)

    def _random_move(self, random: Random) -> tuple[int, ...]:
        return _moves_at(self._state).at_random(self._state, random)

    def _ask(self, bot: Bot, state: State, random: Random) -> tuple[int, ...]:
        moves, blind = _moves_at(state), state.copy()
        blind.redraw(random.seed())
        game = Game(self.rules, blind, Resumed(blind), False)
        label = f"bot {type(bot).__name__!r}"
        try:
            return moves.check(state, bot.choose(game, Random(random.seed())))
        except Exception as error:
            if moves.legal(blind) != moves.legal(state):  # `requires` hangs on chance that it lacks
                return moves.at_random(state, random)
            if isinstance(error, IllegalMoveError):
                raise PluginError(f"{label} failed: {error}") from error
            raise blame(error, label)  # noqa: B904 - blame() sets the cause


def state_of(game: Game) -> State:
    """The live state, to be read only."""
    return game._state  # noqa: SLF001


def _moves_at(state: State) -> Moves:
    outcome = state.outcome
    if outcome is not None:
        raise IllegalMoveError(f"the game is over ({outcome.reason})")
    return state.book.required_moves()
