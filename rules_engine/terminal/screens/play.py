"""Playing on screen."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType

from rules_engine import Bot, Game, Result, RulesEngineError
from rules_engine.interaction.advice import sure_move
from rules_engine.interaction.controls import BUTTON_KEYS, Controls, Repertoire
from rules_engine.interaction.scene import Cell, Scene
from rules_engine.interaction.wording import Move, move_text, player_name, state_text
from rules_engine.terminal.screens.clock import Clock
from rules_engine.terminal.screens.table import TableApp, lasting_matches
from rules_engine.terminal.screens.thinking import Question
from rules_engine.terminal.session import Session, unused_name
from rules_engine.toolkit import printable

_LEFT_BUTTON = 1
_TICK_SECONDS = 0.05
_KEYS = [
    ("tab, shift+tab", "go through every legal move"),
    ("h", "hint"),
    ("u", "undo your last turn"),
    ("s", "save, and keep saving from then on"),
    ("n", "a new game or the next level, once this one is over"),
]


class PlayApp(TableApp):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "steer(-1, 0)"),
        Binding("right", "steer(1, 0)"),
        Binding("up", "steer(0, -1)"),
        Binding("down", "steer(0, 1)"),
        Binding("space,enter", "confirm"),
        Binding("x", "turn(1)"),
        Binding("z", "turn(-1)"),
        Binding("tab", "browse(1)", priority=True),
        Binding("shift+tab", "browse(-1)", priority=True),
        Binding("m", "switch"),
        *(Binding(key, f"push({index})") for index, key in enumerate(BUTTON_KEYS)),
        Binding("escape", "cancel"),
        Binding("h", "hint"),
        Binding("u,backspace", "undo"),
        Binding("s", "save"),
        Binding("p", "pause"),
        Binding("n", "new_game"),
    ]
    repertoire: Repertoire

    def __init__(
        self,
        session: Session,
        another: Callable[[], Game],
        timer: float | None = None,
        resumed_from: str | None = None,
    ) -> None:
        super().__init__(session.game.rules)
        self.session = session
        self.clock = None if timer is None else Clock(timer)
        self.went_on = False
        self._another = another
        self._resumed_from = resumed_from
        self._note = Text()
        self._result: Result | None = None
        self._reply: list[Cell] = []
        self._question: Question | None = None
        self._pressed: Cell | None = None
        self._pointed: Cell | None = None
        self._dragged = False
        self._take_controls()

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def controls(self) -> Controls:
        return self.repertoire.controls

    def at_rest(self) -> tuple[Game, Scene]:
        if self.game.over or self.session.bot_to_move:
            return self.game, Scene(self.game.board, marked=lasting_matches(self._result))
        scene = self.controls.scene(self.clock.used if self.clock else 0)
        scene.marked = {*scene.marked, *self._reply}
        return self.game, scene

    def status(self) -> Text:
        if self._note:
            return self._note
        if self.game.over:
            return Text() if self.showing else Text(f" {state_text(self.game)} ", "bold reverse")
        if self._question is not None:
            return Text("Thinking…", "italic")
        return Text(state_text(self.game) if self.rules.players > 1 else "")

    def keys(self) -> list[tuple[str, str]]:
        return [*self.repertoire.keys, *_KEYS, *[("p", "pause the timer")] * bool(self.clock)]

    def reminder(self) -> list[str]:
        if self.game.over:
            onward = "n next level" if self.session.may_go_on else "n new game"
            return [onward, "u undo", "s save", "q quit"]
        gauge = [self.clock.gauge()] if self.clock else []
        return [*gauge, *self.repertoire.prompt.split(" · "), "h hint", "u undo", "q quit"]

    def came_to_rest(self) -> None:
        if self.session.bot is not None and self.session.bot_to_move and self._question is None:
            self._ask(self.session.bot)

    def on_mount(self) -> None:
        if self.clock is not None:
            self.set_interval(_TICK_SECONDS, partial(self._tick, self.clock))

    def action_steer(self, dx: int, dy: int) -> None:
        self._handle(self.controls.steer, dx, dy)

    def action_turn(self, step: int) -> None:
        self._handle(self.controls.turn, step)

    def action_browse(self, step: int) -> None:
        self._handle(self.repertoire.browse, step)

    def action_switch(self) -> None:
        self._handle(self.repertoire.switch)

    def action_push(self, index: int) -> None:
        self._handle(self.repertoire.push, index)

    def action_confirm(self) -> None:
        if not self._hurried():
            self._handle(self.controls.confirm)

    def action_cancel(self) -> None:
        if self.game.mid_turn:
            self.action_undo()
        else:
            self._handle(self.controls.cancel)

    def action_hint(self) -> None:
        adviser = self.session.bot or ("greedy" if self.rules.players == 1 else "mcts")
        if (
            self._question is None
            and not self.session.bot
            and (known := sure_move(self.session.game))
        ):
            self._handle(self._show_hint, known)
        elif self._question is None:
            self._handle(self._ask, adviser)

    def _show_hint(self, move: Move) -> None:
        self.repertoire.show(move)
        self._note = Text(f"Hint: {move_text(move)}. Space plays it.")

    def action_undo(self) -> None:
        if self._try(self.session.undo):
            self._start_afresh()
        self.redraw()

    def action_new_game(self) -> None:
        kept = self.session.path
        if self.session.may_go_on:
            self.went_on = True
            self.exit()
        elif self.game.over and self._try(self._deal):
            self._start_afresh()
            note = f"{kept} keeps the last game; s saves this one" if kept else ""
            self._note = Text(printable(note))
        self.redraw()

    def action_save(self) -> None:
        kept = self.session.path
        self.session.path = kept or self._resumed_from or unused_name()
        if self._try(self.session.save):
            self._note = Text(printable(f"Saved to {self.session.path}"))
        else:
            self.session.path = kept
        self.redraw()

    def action_pause(self) -> None:
        if self.clock is not None:
            self.clock.paused = not self.clock.paused
            self.redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        cell = self.view.cell_at(event.screen_offset)
        if event.button != _LEFT_BUTTON:
            self.action_turn(1)
        elif cell is not None and self._attended and not self._hurried():
            self._pressed, self._dragged = cell, False
            self._handle(self.controls.press, cell)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        cell = self.view.cell_at(event.screen_offset)
        if cell is not None and cell != self._pointed:
            self._pointed = cell
            self._dragged = self._dragged or cell != self._pressed
            follow = self.controls.point if self._pressed is None else self.controls.drag
            self._handle(follow, cell, keep_note=True)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        cell = self.view.cell_at(event.screen_offset) or self._pointed
        pressed, self._pressed = self._pressed, None
        if pressed is not None and cell is not None and (self._dragged or cell != pressed):
            self._handle(self.controls.drop_at, cell, keep_note=True)

    def on_mouse_scroll_down(self) -> None:
        self.action_turn(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_turn(-1)

    def on_question(self, question: Question) -> None:
        if question is not self._question:
            return  # the game has moved on
        self._question = None
        if isinstance(question.answer, RulesEngineError):
            self._complain(question.answer)
        elif not self.session.bot_to_move:
            self._show_hint(question.answer)
        else:
            self._try(partial(self._play_for_bot, question.answer))
        self.redraw()

    @property
    def _attended(self) -> bool:
        """Whether the board is in front, not the help."""
        return len(self.screen_stack) == 1

    @property
    def _persons_turn(self) -> bool:
        return self._attended and not self.game.over and not self.session.bot_to_move

    def _take_controls(self) -> None:
        self.repertoire = Repertoire(self.game, self._play_by_hand, self.action_undo)

    def _handle(
        self, action: Callable[..., object], *args: object, keep_note: bool = False
    ) -> None:
        if self._persons_turn:
            self._note = self._note if keep_note else Text()
            self._try(partial(action, *args))
            self.redraw()

    def _try(self, action: Callable[[], object]) -> bool:
        try:
            action()
        except RulesEngineError as error:
            self._complain(error)
            return False
        return True

    def _complain(self, error: RulesEngineError) -> None:
        self._note = Text(printable(str(error)), "#ff7a85")

    def _hurried(self) -> bool:
        """Cut an animation short. True if it hid a chain, so the player has not seen the board."""
        if self.showing is None:
            return False
        self.skip_animation()
        self.came_to_rest()
        self.redraw()
        return self._result is not None and self._result.chains > 0

    def _play_by_hand(self, move: Move) -> bool:
        return not self._hurried() and self._play(move)

    def _play_for_bot(self, move: Move) -> None:
        name, cells = player_name(self.rules, self.game.player), self.game.cells(move)
        if self._play(move) and not (self.game.over or self._note):
            self._note = Text(f"{name} played {move_text(move)}")
            self._reply = cells if len(self.views) == 1 else []

    def _play(self, move: Move) -> bool:
        before = self.game.copy()
        try:
            self._result = self.game.play(move)
        except RulesEngineError as error:
            self._complain(error)
            return False
        self._note, self._reply, self._question = Text(), [], None
        self.repertoire.look()
        if self.game.mid_turn:
            self.skip_animation()
            self.came_to_rest()
            return True
        self._try(self.session.save)
        if self.clock is not None:
            self.clock.reset()
        self.animate_turn(before, self._result, landed=self.clock is not None)
        return True

    def _deal(self) -> None:
        # The finished game keeps its file.
        self.session.game, self.session.path, self._resumed_from = self._another(), None, None
        self._take_controls()

    def _start_afresh(self) -> None:
        self.skip_animation()
        self._note, self._reply, self._result, self._question = Text(), [], None, None
        self.repertoire.look()
        if self.clock is not None:
            self.clock.reset()
        self._try(self.session.save)
        self.came_to_rest()

    def _ask(self, bot: Bot | str) -> None:
        self._question = Question(bot, self.game, self.post_message)

    def _tick(self, clock: Clock) -> None:
        running = self._persons_turn and self.showing is None and self._question is None
        if clock.tick(time.monotonic(), running):
            if clock.used >= 1:
                self._handle(self.controls.force)
                clock.paused = clock.used >= 1 and not self.game.mid_turn  # the move failed
            self.redraw()
