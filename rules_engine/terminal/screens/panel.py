"""What stands beside the board: scores, coming pieces, counters and goals."""

from __future__ import annotations

from typing import Any

from rich.text import Text

from rules_engine import Game, Ruleset
from rules_engine.interaction.controls import Controls
from rules_engine.interaction.pieces import coming_pieces, hand_size, piece_tiles
from rules_engine.interaction.scene import Cell
from rules_engine.interaction.wording import counter_texts, goal_texts, player_name, tip_of
from rules_engine.terminal.screens.tiles import Look, State, draw, scales
from rules_engine.toolkit import printable

WIDTH = 22
ACCENT = "#7aa2f7"
MUTED = "#8089a8"


class Panel:
    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self._tiles = {tile.symbol: tile for tile in rules.tiles}
        self._scale = scales(rules)[-1]
        self.title = Text.assemble((printable(rules.name), f"bold {ACCENT}"))
        self.tip = Text(tip_of(rules))
        if self.tip:
            self.title.append("  ").append(self.tip)
        elif rules.description:
            self.title.append(f"  {printable(rules.description)}", MUTED)
        self._goals = goal_texts(rules)

    def tall(
        self, game: Game, points: int, controls: Controls | None, live: dict[str, Any] | None = None
    ) -> Text:
        """`points` are not in the game's score yet. A piece has a shape if it hovers."""
        shape, slot = (controls.piece_shape(), controls.slot) if controls else ([], None)
        sections = [self._scores(game, points)]
        hand, coming = self._queue(game, live)
        if hand and (hand_size(self._rules) > 1 or not shape):
            sections.append([Text("In hand", MUTED), *self._pieces(hand, shape, slot)])
        if coming:
            sections.append([Text("Next", MUTED), *self._pieces(coming, shape, None)])
        if game.held is not None:
            sections.append([Text("Held", MUTED), *self._pieces([game.held], shape, None)])
        counters = game.counters if live is None else live["counters"]
        sections.append([_entry(*each) for each in counter_texts(game.rules, counters)])
        if live is not None and live["cursor"] and live["beat"]:
            sections.append([Text("━" * round(WIDTH * live["beat"]), ACCENT)])
        if self._goals:
            sections.append([Text("To win", MUTED), *map(Text, self._goals)])
        return Text("\n\n").join(Text("\n").join(lines) for lines in sections if lines)

    def flat(self, game: Game, points: int, live: dict[str, Any] | None = None) -> Text:
        """The same in one line, for a narrow terminal."""
        scores = ":".join(f"{score:,}" for score in self._running_scores(game, points))
        facts = [f"next {printable(piece)}" for piece in self._queue(game, live)[1][:1]]
        facts += [f"held {printable(game.held)}"] if game.held else []
        facts += [f"{name} {value}" for name, value in counter_texts(game.rules, game.counters)]
        return Text.assemble(
            (f"Score {scores}", "bold"), *((f" · {fact}", MUTED) for fact in facts)
        )

    def _queue(self, game: Game, live: dict[str, Any] | None) -> tuple[list[str], list[str]]:
        """The pieces in hand, and those to come."""
        if live is not None:  # the piece in hand is in the air
            return [], [" ".join(piece) for piece in coming_pieces(self._rules, live)]
        pieces, hand = [] if game.over else game.preview, hand_size(self._rules)
        return pieces[:hand], pieces[hand:]

    def _running_scores(self, game: Game, points: int) -> list[int]:
        # Among several players, a step does not say whose its points are.
        return [game.scores[0] + points] if self._rules.players == 1 else game.scores

    def _scores(self, game: Game, points: int) -> list[Text]:
        scores = self._running_scores(game, points)
        if len(scores) == 1:
            return [_entry("Score", f"{scores[0]:,}", f"bold {ACCENT}")]
        lines = []
        for player, score in enumerate(scores):
            active = player == (game.winner if game.over else game.player)
            name = f"{'▸' if active else ' '} {player_name(self._rules, player)}"
            colors = [tile.color for tile in self._rules.tiles if tile.owner == player]
            lines.append(_entry(name, f"{score:,}", f"{'bold ' * active}{(colors or [ACCENT])[0]}"))
        return lines

    def _pieces(self, pieces: list[str], shape: list[Cell], slot: int | None) -> list[Text]:
        """As many as fit side by side; a hand, with its `slot` marked, goes on below."""
        done: list[Text] = []
        lines: list[Text] = []
        used = 0
        for index, piece in enumerate(pieces):
            rows = self._picture(piece_tiles(self._rules, piece, shape), index == slot)
            if used and rows and used + rows[0].cell_len > WIDTH:
                if slot is None:
                    break
                done, lines, used = [*done, *lines, Text()], [], 0
            lines += [Text() for _ in range(len(rows) - len(lines))]
            for line, row in zip(lines, rows, strict=False):
                line.append(" " * (used - line.cell_len)).append(row)
            used += rows[0].cell_len + 2 if rows else 0
        return done + lines

    def _picture(self, placed: dict[Cell, str], held: bool) -> list[Text]:
        if not placed:
            return []
        columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*placed, strict=True))
        lines = [Text() for _ in rows]
        for line, y in zip(lines, rows, strict=True):
            for x in columns:
                tile = self._tiles.get(placed.get((x, y), ""))
                look = Look(tile, State.HELD if held and tile else State.PLAIN, outside=True)
                for segment in draw(look, self._scale)[0]:
                    line.append(segment.text, segment.style)
        return lines


def _entry(name: str, value: str, style: str = MUTED) -> Text:
    label, number = Text(name, style), f" {value}"
    label.truncate(max(1, WIDTH - len(number)), overflow="ellipsis", pad=True)
    return Text.assemble(label, (number, "bold"))
