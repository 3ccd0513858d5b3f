"""The help: keys, and what each tile is."""

from __future__ import annotations

from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from rules_engine import Ruleset
from rules_engine.interaction.wording import portal_ends, tip_of
from rules_engine.terminal.screens.panel import ACCENT, MUTED
from rules_engine.toolkit import printable


class Help(ModalScreen[None]):
    BINDINGS: ClassVar = [("escape,question_mark,q,space,enter", "dismiss")]
    DEFAULT_CSS = """
    Help { align: center middle; }
    Help VerticalScroll {
        width: 72; max-width: 100%; height: auto; max-height: 100%;
        padding: 0 1; border: round $primary; background: $background;
    }
    """

    def __init__(self, rules: Ruleset, keys: list[tuple[str, str]]) -> None:
        super().__init__()
        self._rules = rules
        self._keys = keys

    def compose(self) -> ComposeResult:
        keys = Table.grid(padding=(0, 2))
        for key, meaning in self._keys:
            keys.add_row(Text(key, f"bold {ACCENT}"), Text(meaning))
        description = printable(self._rules.description or self._rules.name)
        with VerticalScroll() as page:
            page.border_title, page.border_subtitle = "Help", "esc closes"
            yield Static(Text(f"{description}\n", "bold"))
            if tip := tip_of(self._rules):
                yield Static(Text(f"{tip}\n"))
            yield Static(keys)
            yield Static(self._legend())

    def on_click(self) -> None:
        self.dismiss()

    def _legend(self) -> Text:
        """Plain tiles by name, and one example of each kind."""
        legend, kinds = Text("\n"), set()
        for tile in self._rules.tiles:
            if not tile.hole and tile.kind not in kinds:
                legend.append(printable(tile.symbol), f"bold {tile.color}")
                name = tile.kind or (tile.name if tile.name != tile.symbol else "")
                legend.append(printable(f" {name}").replace(" ", "\xa0") + "  ", MUTED)
                kinds |= {tile.kind} - {None}
        for name in self._rules.board().layers:
            legend.append("₁", "bold").append(f"\xa0{printable(name)}  ", MUTED)
        if portal_ends(self._rules):
            legend.append("ᵃ", "bold").append("\xa0a\xa0portal's\xa0two\xa0ends", MUTED)
        return legend
