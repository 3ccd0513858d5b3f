"""Playing on screen in real time, and watching a live game again."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType

from rules_engine import Bot, Button, Frame, Game, IllegalMoveError, LiveGame, RulesEngineError
from rules_engine.interaction.controls.dropping import Dropping
from rules_engine.interaction.controls.linking import Linking, Pairing
from rules_engine.interaction.controls.pointing import Pointing
from rules_engine.interaction.controls.repertoire import Repertoire
from rules_engine.interaction.controls.swiping import Swiping
from rules_engine.interaction.controls.tracing import Tracing
from rules_engine.interaction.scene import Cell, Scene
from rules_engine.interaction.wording import state_text
from rules_engine.terminal.screens.panel import WIDTH
from rules_engine.terminal.screens.table import TableApp
from rules_engine.terminal.screens.thinking import Question
from rules_engine.terminal.session import unused_name
from rules_engine.toolkit import FRAMES_A_SECOND, book_of, printable, shown_game, source_of

_KEYS = {
    "left": Button.LEFT, "right": Button.RIGHT, "up": Button.UP, "down": Button.DOWN,
    "x": Button.CW, "z": Button.CCW, "space": Button.DROP, "enter": Button.DROP, "c": Button.HOLD,
    "r": Button.RAISE,
}  # fmt: skip
_SECOND_KEYS = {
    "a": Button.LEFT, "d": Button.RIGHT, "w": Button.UP, "s": Button.DOWN, "e": Button.CCW,
    "f": Button.DROP, "g": Button.HOLD,
}  # fmt: skip
_MOST_LATE = 6  # frames; beyond that the game slows down, and does not jump
_MOST_WAITING = 3  # taps
_RAISE_FRAMES = 16
_CALL_OUT_FRAMES = 90


class LiveScreen(TableApp):
    """A subclass says what makes each frame."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("p,escape", "pause")]

    def __init__(self, live: LiveGame) -> None:
        super().__init__(live.rules)
        self.live = live
        self.paused = False
        self.note = Text()
        self._call_out = (0, Text())  # until which frame
        self._due = 0.0  # the time of the next frame
        self._seen: dict[str, Any] = {}
        shapes = [move for move in source_of(live.rules).profile.moves if move.shape_of]
        self.has_pieces = any(move.gesture != "fit" for move in shapes)
        self._sky = max([0, *(-y for _, y, _ in live.piece())])

    @property
    def sky(self) -> int:
        return self._sky

    def take_a_frame(self) -> Frame | None:
        """None if there is no more."""
        raise NotImplementedError

    def at_rest(self) -> tuple[Game, Scene]:
        return shown_game(self.live, 0), self.scene_of(0)

    def scene_of(self, player: int) -> Scene:
        seen = self.live.view(player)
        tiles = {
            key: {(x, y): symbol for x, y, symbol in seen[key]}
            for key in ("piece", "ghost", "clearing")
        }
        board, cursor = self.live.boards[player], [(x, y) for x, y in seen["cursor"]]
        for cell, symbol in tiles["clearing"].items():
            board[cell] = symbol
        scene = Scene(board, ghosts=tiles["ghost"], hovering=tiles["piece"])
        scene.marked = {(x, y) for x, y in seen["marked"]}
        scene.bursting, (scene.cursor, scene.partner) = tiles["clearing"], [*cursor, None, None][:2]
        return scene

    def live_view(self) -> dict[str, Any] | None:
        return self.live.view(0)

    def status(self) -> Text:
        until, call_out = self._call_out
        if self.note:
            return self.note
        if self.live.over or self.paused:
            text = state_text(shown_game(self.live, 0)) if self.live.over else "Paused"
            return Text(f" {text} ", "bold reverse")
        return call_out if self.live.frame < until else Text()

    def on_mount(self) -> None:
        self.set_interval(1 / FRAMES_A_SECOND, self._catch_up)

    def on_app_blur(self) -> None:
        self.paused = not self.live.over
        self.redraw()

    def action_pause(self) -> None:
        self.paused, self.note = not self.paused and not self.live.over, Text()
        self.redraw()

    def complain(self, error: RulesEngineError) -> None:
        self.note, self.paused = Text(printable(str(error)), "#ff7a85"), True
        self.redraw()

    def _catch_up(self) -> None:
        now = time.monotonic()
        self._due = max(self._due, now - _MOST_LATE / FRAMES_A_SECOND)
        if self.paused or len(self.screen_stack) > 1:
            self._due = now
            return
        try:
            while self._due <= now and (frame := self.take_a_frame()) is not None:
                self._due += 1 / FRAMES_A_SECOND
                for step in frame.steps:
                    whose = f"P{step.player + 1}   " * (self.rules.players > 1)
                    text = Text(f"{whose}Chain {step.chain}   {step.points:+,}", "bold #f5d02e")
                    self._call_out = (self.live.frame + _CALL_OUT_FRAMES, text)
        except RulesEngineError as error:
            self.complain(error)
        seen: dict[str, Any] = self.live.view(0) | {"frame": self.live.frame < self._call_out[0]}
        for board in [seen, *seen.get("boards", [])]:
            board["beat"] = round(WIDTH * board["beat"]) * bool(board["cursor"])
        if seen != self._seen:
            self._seen = seen
            self.redraw()


class LiveApp(LiveScreen):
    """A terminal sends no key releases, so each key is a tap."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("n", "new_game"), Binding("ctrl+s", "save")]

    def __init__(
        self, live: LiveGame, another: Callable[[], LiveGame], bot: Bot | None, path: str | None,
        leads_on: bool = False,
    ) -> None:  # fmt: skip
        super().__init__(live)
        controls = Repertoire(live.game(), lambda _move: False, lambda: None).controls
        if not self.has_pieces and not isinstance(controls, Pointing | Linking | Swiping | Tracing):
            raise RulesEngineError("a cursor cannot make this game's move live; use --turns")
        self._controls, timings = controls, book_of(live.rules).timings
        self._turns = not isinstance(controls, Dropping) or controls.ever_turns
        self._holds = timings is not None and timings.hold is not None
        self._hurries = timings is not None and timings.hurry > 0
        self._hard_drop = timings is not None and timings.hard_drop
        self.path = path
        self.went_on = False
        self.paused = live.frame > 0 and not live.over
        self._another, self._bot, self._leads_on = another, bot, leads_on
        self._taps: list[deque[Button]] = [deque() for _ in range(live.rules.players)]
        self._held = [Button(0)] * live.rules.players
        self._questions: dict[Question, int] = {}  # whose move each is about
        self._picked: Cell | None = None

    def keys(self) -> list[tuple[str, str]]:
        keys = self._steering_keys() if self.has_pieces else self._cursor_keys()
        keys += [("r", "bring the next row sooner")] * self._hurries
        if self.rules.players > 1 and self._bot is None:
            keys.append(self._second_players_keys())
        others = [("p", "pause"), ("ctrl+s", "save"), ("n", "a new game, once this one is over")]
        return keys + others

    def reminder(self) -> list[str]:
        if self.live.over:
            return ["n next level" if self._may_go_on else "n new game", "q quit"]
        if self.has_pieces:
            keys = ["← → move", *["↑ turns"] * self._turns, "space drops"]
        else:
            keys = ["arrows slide"] if self._swipes else ["arrows move", "space plays"]
        return [*keys, "p pause", "q quit"]

    def take_a_frame(self) -> Frame | None:
        if self.live.over:
            return None
        for player, taps in enumerate(self._taps):
            # The same button twice needs a frame between, to be pressed again.
            is_again = taps and taps[0] == self._held[player] != Button.RAISE
            self._held[player] = taps.popleft() if taps and not is_again else Button(0)
            if self._bot and player and self.live.ready(player):
                self._ask(self._bot, player)
        return self.live.tick(*self._held)

    def on_key(self, event: events.Key) -> None:
        second = self.rules.players > 1 and self._bot is None and event.key in _SECOND_KEYS
        button = (_SECOND_KEYS if second else _KEYS).get(event.key)
        if button is None or self.paused or len(self._taps[second]) >= _MOST_WAITING:
            return
        if button == Button.DROP and self.has_pieces:
            self._drop(int(second))
        elif button == Button.RAISE:
            self._taps[second].extend([button] * _RAISE_FRAMES)
        else:
            instead = {Button.UP: Button.CW} if self.has_pieces else {Button.DROP: Button.ACT}
            self._taps[second].append(instead.get(button, button))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        cell = self._picked = self.views[0].cell_at(event.screen_offset)
        if cell is not None and self._play(cell):
            self._picked = None

    def on_mouse_move(self, event: events.MouseMove) -> None:
        cell, picked = self.views[0].cell_at(event.screen_offset), self._picked
        if picked is not None and cell is not None and cell != picked:
            self._picked = None
            self._play(picked + cell)

    def on_mouse_up(self) -> None:
        self._picked = None

    def on_question(self, question: Question) -> None:
        player = self._questions.pop(question, None)
        if isinstance(question.answer, RulesEngineError):
            self.complain(question.answer)
        elif player is not None:
            with suppress(IllegalMoveError):  # it was too slow, and is asked again
                self.live.play(question.answer, player)

    def action_save(self) -> None:
        path = self.path or unused_name()
        try:
            self.live.save(path)
        except RulesEngineError as error:
            self.complain(error)
        else:
            self.path, self.paused = path, not self.live.over
            self.note = Text(printable(f"Saved to {path}" + "; p goes on" * self.paused))
            self.redraw()

    def action_new_game(self) -> None:
        if self._may_go_on:
            self.went_on = True
            self.exit()
        elif self.live.over:
            try:
                if self.path is not None:  # the finished game keeps its file
                    self.live.save(self.path)
                self.live, self.path, self.note = self._another(), None, Text()
            except RulesEngineError as error:
                self.complain(error)
            self._questions.clear()
            self._call_out = (0, Text())
            self.redraw()

    @property
    def _may_go_on(self) -> bool:
        return self._leads_on and self.live.outcome is not None and self.live.outcome.winner == 0

    @property
    def _swipes(self) -> bool:
        return isinstance(self._controls, Swiping)

    def _steering_keys(self) -> list[tuple[str, str]]:
        return [
            ("← →", "move the piece"),
            *[("↑, x, z", "turn it; z turns it back")] * self._turns,
            ("↓", "take it down a row"),
            ("space, enter", "drop it"),
            *[("c", "hold it")] * self._holds,
        ]

    def _cursor_keys(self) -> list[tuple[str, str]]:
        if self._swipes:
            return Swiping.keys[:1]
        press, mouse = "play there", "click a tile"
        if isinstance(self._controls, Pairing):
            press, mouse = "swap the two cells under it", "drag a tile"
        elif isinstance(self._controls, Linking):
            press, mouse = "pick a tile, for an arrow to move", "drag a tile"
        return [("arrows", "move the cursor"), ("space, enter", press), ("mouse", mouse)]

    def _second_players_keys(self) -> tuple[str, str]:
        like = {"a d w s": "arrows"}
        like |= {"e": "z"} if self.has_pieces and self._turns else {}
        like |= {} if self._swipes else {"f": "space"}
        like |= {"g": "c"} if self._holds else {}
        return ", ".join(like), f"the same for player 2: {', '.join(like.values())}"

    def _drop(self, player: int) -> None:
        """With no hard drop, DOWN could not be held, so it is tapped all the way."""
        seen = self.live.view(player)
        if self._hard_drop:
            self._taps[player].append(Button.DROP)
        elif seen["piece"]:
            self._taps[player].extend(
                [Button.DOWN] * (1 + seen["ghost"][0][1] - seen["piece"][0][1])
            )

    def _play(self, move: tuple[int, ...]) -> bool:
        with suppress(IllegalMoveError):
            if not self.has_pieces and not self.paused:
                self.live.play(move)
                return True
        return False

    def _ask(self, bot: Bot, player: int) -> None:
        if player not in self._questions.values():
            self._questions[Question(bot, self.live.game(player), self.post_message)] = player


class LiveReplayApp(LiveScreen):
    def __init__(self, live: LiveGame) -> None:
        self._frames_left: Iterator[tuple[LiveGame, Frame]] = live.replay()
        super().__init__(next(self._frames_left, (live, None))[0])

    def take_a_frame(self) -> Frame | None:
        self.live, frame = next(self._frames_left, (self.live, None))
        return frame

    def keys(self) -> list[tuple[str, str]]:
        return [("p", "pause or go on")]

    def reminder(self) -> list[str]:
        return ["p pause", "q quit"]
