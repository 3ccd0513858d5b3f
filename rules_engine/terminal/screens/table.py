"""The screen that playing and replaying share: a board, a panel, and turns shown in motion."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import Any, ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.geometry import Size
from textual.theme import Theme
from textual.timer import Timer
from textual.widgets import Static

from rules_engine import Game, Result, RulesEngineError, Ruleset
from rules_engine.interaction.controls import Repertoire
from rules_engine.interaction.scene import Cell, Scene
from rules_engine.interaction.wording import board_title
from rules_engine.terminal.animation import Frame, falls_down, frames
from rules_engine.terminal.screens import panel, tiles
from rules_engine.terminal.screens.board_view import BORDER, BoardView
from rules_engine.terminal.screens.help import Help
from rules_engine.terminal.screens.panel import ACCENT, MUTED, Panel
from rules_engine.toolkit import source_of

_PANEL_ROOM = panel.WIDTH + 2
_LINES_OF_TEXT = 3
_THEME = Theme("table", ACCENT, background=tiles.BACKGROUND.hex, foreground="#d5daf0")


class TableApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "help"),
        Binding("q", "quit"),
        Binding("ctrl+c", "quit", priority=True),
    ]
    CSS = """
    #heading, #status, #keys { height: 1; text-align: center; text-wrap: nowrap; }
    #heading, #status, #keys { text-overflow: ellipsis; }
    #table { height: 1fr; align: center middle; }
    #panel { height: auto; max-height: 100%; padding: 1 0 0 2; }
    BoardView { border: round #4a5274; border-subtitle-color: $primary; }
    BoardView { border-title-color: $foreground; }
    BoardView.mover { border: round $primary; }
    """
    repertoire: Repertoire | None = None  # a replay has no controls

    def __init__(self, rules: Ruleset) -> None:
        super().__init__()
        self.rules = rules
        self.views = [
            BoardView(rules)
            for _ in range(rules.players if source_of(rules).profile.boards_each else 1)
        ]
        self.view = self.views[0]  # the mover's
        self.showing: tuple[Game, Frame] | None = None
        self._panel = Panel(rules)
        self._texts = {name: Static(id=name) for name in ("heading", "panel", "status", "keys")}
        self._from_above = falls_down(rules)
        self._frames: Iterator[tuple[Game, Frame]] = iter(())
        self._frame_timer: Timer | None = None
        self._failure: RulesEngineError | None = None
        self.register_theme(_THEME)
        self.theme = _THEME.name

    def at_rest(self) -> tuple[Game, Scene]:
        """What to show when nothing is in motion."""
        raise NotImplementedError

    def status(self) -> Text:
        raise NotImplementedError

    def keys(self) -> list[tuple[str, str]]:
        """The keys for the help."""
        raise NotImplementedError

    def reminder(self) -> list[str]:
        """The keys for the bottom line. Those in the middle give way in a narrow terminal."""
        raise NotImplementedError

    @property
    def sky(self) -> int:
        """The rows to show above the board."""
        return self.repertoire.sky if self.repertoire else 0

    def scene_of(self, player: int) -> Scene | None:
        """What is in motion on a board that is not the mover's."""
        return None

    def live_view(self) -> dict[str, Any] | None:
        """The first player's, if the game is live."""
        return None

    def came_to_rest(self) -> None:
        """The last frame has been shown."""

    def run_to_end(self) -> None:
        self.run()
        if self._failure is not None:
            raise self._failure
        if self.return_code:
            raise SystemExit(self.return_code)

    def compose(self) -> ComposeResult:
        yield self._texts["heading"]
        yield Horizontal(*self.views, self._texts["panel"], id="table")
        yield self._texts["status"]
        yield self._texts["keys"]

    def on_mount(self) -> None:
        self._texts["panel"].styles.width = _PANEL_ROOM
        self.came_to_rest()
        self.redraw()

    def on_resize(self) -> None:
        self.call_later(self.redraw)

    def action_help(self) -> None:
        self.push_screen(Help(self.rules, [*self.keys(), ("?", "help"), ("q", "quit")]))

    def animate_turn(self, before: Game, result: Result, landed: bool = False) -> None:
        """Queue a turn to be shown. With `landed`, its piece has been seen to fall already."""
        if self.animation_level != "none":
            turn = frames(before.board, result, self._from_above, landed)
            self._frames = chain(self._frames, ((before, frame) for frame in turn))
        if self.showing is None:
            self._next_frame()

    def skip_animation(self) -> None:
        if self._frame_timer is not None:
            self._frame_timer.stop()
        self._frames, self.showing = iter(()), None

    def redraw(self) -> None:
        before, frame = self.showing or (None, None)
        try:
            game, scene = (before, frame.scene) if before and frame else self.at_rest()
            status, reminder = self.status(), self.reminder()
        except RulesEngineError as error:  # a plugin that cannot say what its moves concern
            self._failure = error
            self.exit()
            return
        points = frame.points if frame else 0
        if frame and frame.chain:
            status = Text(f"Chain {frame.chain}   {points:+,}", "bold #f5d02e")
        wide = self.size.width >= len(self.views) * self.view.least_width + _PANEL_ROOM
        # For a tall board, the sky gives way first, and then the title or the keys.
        lines = self.size.height - _LINES_OF_TEXT
        is_tight = lines + 1 == self.rules.height + BORDER
        self._texts["heading"].display = not (is_tight and wide)
        self._texts["keys"].display = wide or not is_tight
        self._present(game, scene, Size(self.size.width - wide * _PANEL_ROOM, lines + is_tight))
        self._texts["panel"].display = wide
        live = self.live_view()
        self._write("heading", self._panel.title if wide else self._panel.flat(game, points, live))
        controls = self.repertoire.controls if self.repertoire else None
        self._write("panel", self._panel.tall(game, points, controls, live))
        self._write("status", status if status or (wide and not is_tight) else self._panel.tip)
        self._write("keys", Text(_fitted([*reminder, "? help"], self.size.width), MUTED))

    def _present(self, game: Game, scene: Scene, size: Size) -> None:
        room = Size(size.width // len(self.views), size.height)
        spare = room.height - BORDER - self.rules.height
        sky = min(self.sky, spare) if spare >= 0 else self.sky
        self.view = self.views[game.player % len(self.views)]
        for player, (view, board) in enumerate(zip(self.views, game.boards, strict=True)):
            shown = scene if view is self.view else self.scene_of(player) or Scene(board)
            view.present(shown, room, sky)
            if len(self.views) > 1:
                view.border_title = Text(board_title(game, player))
                view.set_class(view is self.view, "mover")

    def _write(self, name: str, text: Text) -> None:
        if self._texts[name].content != text:
            self._texts[name].update(text, layout=name == "panel")

    def _next_frame(self) -> None:
        self.showing = next(self._frames, None)
        if self.showing is None:
            self.came_to_rest()
        else:
            self._frame_timer = self.set_timer(self.showing[1].seconds, self._next_frame)
        self.redraw()


def lasting_matches(result: Result | None) -> set[Cell]:
    """The matches of a turn's last step if they are still there, such as a winning line."""
    if result is None or not result.steps or result.steps[-1].events:
        return set()
    return {cell for match in result.steps[-1].matches for cell in match.cells}


def _fitted(parts: list[str], width: int) -> str:
    while len(parts) > 1 and len(" · ".join(parts)) > width:
        del parts[-2]
    return " · ".join(parts)
