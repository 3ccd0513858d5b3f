"""Stepping through a saved game."""

from __future__ import annotations

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from rules_engine import Game
from rules_engine.interaction.scene import Scene
from rules_engine.interaction.wording import move_text, state_text
from rules_engine.terminal.screens.table import TableApp, lasting_matches

_MOVE_SECONDS = 0.4


class ReplayApp(TableApp):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,enter", "toggle_running"),
        Binding("right", "step(1)"),
        Binding("left", "step(-1)"),
        Binding("home", "seek(0)"),
        Binding("end", "seek(1)"),
    ]

    def __init__(self, game: Game) -> None:
        super().__init__(game.rules)
        self.played = 0
        self.playing = True
        self._turns = list(game.replay())
        self._games = [*(before for before, _, _ in self._turns), game]

    def at_rest(self) -> tuple[Game, Scene]:
        game = self._games[self.played]
        result = self._turns[self.played - 1][2] if self.played else None
        return game, Scene(game.board, marked=lasting_matches(result))

    def status(self) -> Text:
        text = Text(f"Move {self.played} of {len(self._turns)}")
        if self.played:
            move = self._turns[self.played - 1][1]
            text.append(f": {'the host' if move is None else move_text(move)}")
        if self._games[self.played].over and self.showing is None:
            text.append("  ").append(f" {state_text(self._games[-1])} ", "bold reverse")
        return text

    def keys(self) -> list[tuple[str, str]]:
        return [
            ("space, enter", "pause or go on"),
            ("← →", "a move back or forward"),
            ("home, end", "the start or the end"),
        ]

    def reminder(self) -> list[str]:
        return [f"space {'pauses' if self.playing else 'plays'}", "← → step", "q quit"]

    def on_mount(self) -> None:
        self.set_interval(_MOVE_SECONDS, self._tick)

    def action_toggle_running(self) -> None:
        self.playing = not self.playing
        if self.playing and self.played == len(self._turns):
            self._go_to(0)
        self.redraw()

    def action_step(self, step: int) -> None:
        self.playing = False
        self._go_to(self.played + step)

    def action_seek(self, end: int) -> None:
        self.playing = False
        self._go_to(end * len(self._turns))

    def _tick(self) -> None:
        if self.playing and self.showing is None and len(self.screen_stack) == 1:
            self.playing = self.played + 1 < len(self._turns)
            self._go_to(self.played + 1)

    def _go_to(self, played: int) -> None:
        self.skip_animation()
        last, self.played = self.played, max(0, min(played, len(self._turns)))
        if self.played == last + 1:
            before, _, result = self._turns[last]
            self.animate_turn(before, result)
        self.redraw()
