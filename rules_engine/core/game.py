"""A game: a position, and the way back through every earlier one."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Final, SupportsIndex, final

from librt.vecs import append, vec
from mypy_extensions import i64

from rules_engine.core import history, referee, symbols
from rules_engine.core.blame import blame
from rules_engine.core.board import Board
from rules_engine.core.chance import BOT_STREAM, Random, seed_from, stream, whole_number
from rules_engine.core.errors import IllegalMoveError, PluginError, RulesEngineError
from rules_engine.core.parts import Bot
from rules_engine.core.position import Position
from rules_engine.core.result import Result
from rules_engine.core.signals import allow_interrupt
from rules_engine.core.text import quote
from rules_engine.core.tileset import NOBODY

if TYPE_CHECKING:
    from rules_engine.core.ruleset import Ruleset


@final
class Game:
    """A game in progress, made by `Ruleset.new_game`. Use it from one thread at a time.

    `rules` is its ruleset. While `events` is false, results carry no events, which is
    faster. Whatever raises leaves the game as it was.
    """

    # Every change is made to a copy of the position, which replaces it only on success.

    def __init__(self, rules: Ruleset, position: Position, events: bool) -> None:
        self.rules: Final = rules
        self.events = events
        self._position = position

    @property
    def board(self) -> Board:
        """A snapshot of the board."""
        return self._position.board.copy()

    @property
    def scores(self) -> list[int]:
        """Each player's points."""
        return [self._position.memory[player] for player in range(self._position._book.players)]

    @property
    def counters(self) -> dict[str, int]:
        """The ruleset's counters, by name."""
        position = self._position
        return {name: position.memory[slot] for name, slot in position._book.counters.items()}

    @property
    def player(self) -> int:
        """Who is to move, counted from 0."""
        return self._position.player

    @property
    def mid_turn(self) -> bool:
        """Whether the last move left the player's turn unfinished, as a step of a drag does."""
        return self._position._held is not None

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._position._reason is not None

    @property
    def winner(self) -> int | None:
        """Who won: None while the game goes on, for a draw, and when a lone player failed."""
        return None if self._position._winner == NOBODY else int(self._position._winner)

    @property
    def reason(self) -> str | None:
        """Why the game ended: an ending's name, "no legal move" or "out of pieces"."""
        return self._position._reason

    @property
    def seed(self) -> int:
        """The seed that decides the pieces and refills to come."""
        return self._position._future.seed

    @property
    def preview(self) -> list[str]:
        """The piece in hand, then those that the player can see coming."""
        position = self._position
        names = position.board._tiles.symbols
        pieces = position._future.visible(position._book, position._dealt)
        return [symbols.join([names[code] for code in piece]) for piece in pieces]

    @property
    def moves(self) -> list[tuple[int, ...]]:
        """The moves played so far."""
        return [entry for entry in history.entries(self._position) if isinstance(entry, tuple)]

    def legal_moves(self) -> list[tuple[int, ...]]:
        """The moves that may be played now, in the order of `Ruleset.moves`."""
        return self._position._legal_moves()

    def cells(self, move: Iterable[SupportsIndex]) -> list[tuple[int, int]]:
        """The cells that a legal move concerns, such as where a piece would land."""
        position = self._position
        part, listed = position._book.mover(), referee.check_move(position, move)
        try:
            ids = [position.board._id(cell) for cell in part.cells(position, listed)]
        except Exception as error:
            raise position._book.blame(error, part)  # noqa: B904 - blame() sets the cause
        return [(cell % position.board.width, cell // position.board.width) for cell in ids]

    def play(self, move: Iterable[SupportsIndex]) -> Result:
        """Play a move and resolve it, or raise `IllegalMoveError`."""
        listed = referee.check_move(self._position, move)
        following = self._position._copy(self._position, listed)
        turn = referee.begin(following, self.events)
        referee.play(turn, listed)
        self._position = following
        return referee.finish(turn)

    def apply(
        self, put: Mapping[Any, str] | None = None, hit: Iterable[Any] | None = None
    ) -> Result:
        """Put tiles and hit cells as the host, then resolve. It is nobody's move."""
        return self._apply(referee.HostChange(self._position.board, put, hit))

    def undo(self) -> None:
        """Take back the last move, or the last `apply`."""
        position = self._position
        while position._previous is not None and isinstance(position._entry, int):
            position = position._previous
        previous, entry = position._previous, position._entry
        if previous is None:
            raise IllegalMoveError("there is nothing to undo")
        self._position = previous._copy(previous._previous, previous._entry)
        if isinstance(entry, list):
            for move in entry[:-1]:
                self.play(move)

    def copy(self, seed: SupportsIndex | None = None) -> Game:
        """An independent game. A `seed` redraws the pieces and refills that nobody can see."""
        position = self._position
        if seed is None:
            copy = position._copy(position._previous, position._entry)
        else:
            number = seed_from(seed)
            copy = position._copy(position._copy(position._previous, position._entry), number)
            copy._future = position._future.redrawn(position._book, position._dealt, number)
        return Game(self.rules, copy, self.events)

    def key(self) -> bytes:
        """Equal for equal positions, however they were reached: for search tables."""
        position = self._position
        future = position._future
        state = vec[i64]([position.player, position._winner, i64(position._draws)])
        state = append(state, 2 * i64(self.over) + i64(self.mid_turn))
        state = append(state, position._dealt)
        for piece in future.visible(position._book, position._dealt):
            for code in piece:
                state = append(state, code)
        board = position.board
        return bytes(board._cells) + bytes(board._layers) + bytes(position.memory) + bytes(state)

    def suggest(self, bot: Bot | str, seed: SupportsIndex | None = None) -> tuple[int, ...]:
        """The move that a bot would play. It cannot see future pieces or refills."""
        return self._ask(self._seat(bot), self._position, self._bot_stream(seed))

    def autoplay(
        self,
        bots: Iterable[Bot | str] | Bot | str = (),
        max_moves: SupportsIndex = 1000,
        seed: SupportsIndex | None = None,
    ) -> list[int]:
        """Let bots play until the game ends or `max_moves` are played. Returns each move's chains.

        Players take `bots` (or their names) in turn; with none they play at random. This is much
        faster than calling `play`. Bots draw from `seed`, by default the game's own.
        """
        given: Any = [bots] if isinstance(bots, (Bot, str)) else bots
        seats = [self._seat(bot) for bot in given]
        limit: i64 = max(0, min(whole_number(max_moves, "max_moves"), 2**60))
        random = self._bot_stream(seed)
        played: list[tuple[int, ...]] = []
        chains = vec[i64](capacity=32)
        position = self._position._copy(self._position, played)
        turn = referee.begin(position, False)
        while position._reason is None and len(chains) < limit:
            bot = seats[position.player % len(seats)] if seats else None
            if bot is None or type(bot) is Bot:
                move = position._random_move(random)
            else:
                move = self._ask(bot, position, random)
            referee.play(turn, move)
            played.append(move)
            chains = append(chains, turn.chain)
            if len(chains) % 1024 == 0:
                allow_interrupt()
        referee.release(turn)
        if played:
            self._position = position
        return list(chains)

    def replay(self) -> Iterator[tuple[Game, tuple[int, ...] | None, Result]]:
        """Play the game again, with events: the game before, the move and its result, in turn.

        The move is None for an `apply`.
        """
        game = Game(self.rules, history.start(self._position)._copy(None, None), True)
        for entry in history.entries(self._position):
            before = game.copy()
            result = game._redo(entry)
            if result is not None:
                yield before, entry if isinstance(entry, tuple) else None, result

    def as_dict(self) -> dict[str, Any]:
        """The saved game as JSON data, which `load_game` also accepts."""
        from rules_engine.core import saves  # json and hashlib are slow to import

        return saves.describe(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the rules, the start and every move to a file, replacing it in one step."""
        from rules_engine.core import saves

        saves.write(self, path)

    def __repr__(self) -> str:
        state = f"over ({self.reason})" if self.over else f"player {self.player} to move"
        return f"<Game {self.rules.name!r} scores={self.scores}, {state}>"

    def _repr_svg_(self) -> str | None:
        return self._position.board._repr_svg_()

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        from rules_engine.core import saves

        return saves.restore, (self.rules, saves.record(self), self.events)

    def _apply(self, change: referee.HostChange) -> Result:
        position = self._position
        # A given board that had no move from the start may only need settling or a shuffle.
        if position._reason is not None and not (
            position._reason == referee.STUCK and position._previous is None
        ):
            raise IllegalMoveError(f"the game is over ({position._reason})")
        if self.mid_turn:
            raise IllegalMoveError("the player is in the middle of a turn")
        following = position._copy(position, change)
        following._reason = None
        turn = referee.begin(following, self.events)
        referee.host(turn, change, True)
        self._position = following
        return referee.finish(turn)

    def _redo(self, entry: object) -> Result | None:
        if isinstance(entry, tuple):
            return self.play(entry)
        if isinstance(entry, referee.HostChange):
            return self._apply(entry)
        self._position = self.copy(seed_from(entry))._position
        return None

    def _seat(self, bot: object) -> Bot:
        if isinstance(bot, Bot):
            return bot
        if not isinstance(bot, str):
            raise RulesEngineError(f"a bot is a name or a Bot, not {quote(bot)}")
        return self.rules.bot(bot)

    def _bot_stream(self, seed: object) -> Random:
        return stream(self.seed if seed is None else seed_from(seed), BOT_STREAM)

    def _random_move(self, random: Random) -> tuple[int, ...]:
        if self.over:
            raise IllegalMoveError(f"the game is over ({self.reason})")
        return self._position._random_move(random)

    def _ask(self, bot: Bot, position: Position, random: Random) -> tuple[int, ...]:
        if position._reason is not None:
            raise IllegalMoveError(f"the game is over ({position._reason})")
        # With no history, the copy cannot be undone to where the true seed is. Its entry
        # marks it as no true start, so that it is not saved as one.
        blind = position._copy(None, "a bot's copy")
        blind._future = position._future.redrawn(position._book, position._dealt, random.seed())
        label = f"bot {type(bot).__name__!r}"
        try:
            move = bot.choose(Game(self.rules, blind, False), Random(random.seed()))
            return referee.check_move(position, move)
        except IllegalMoveError as error:
            raise PluginError(f"{label} failed: {error}") from error
        except Exception as error:
            raise blame(error, label)  # noqa: B904
