"""The boards that a designer inspects and plays from."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import msgspec

from rules_engine import Game, IllegalMoveError, LiveGame, Result, RulesEngineError, Ruleset
from rules_engine.interaction.pieces import known_pieces
from rules_engine.protocol import page_data
from rules_engine.protocol.page import drawable
from rules_engine.protocol.rpc import Json
from rules_engine.toolkit import board_view, plain_game, source_of, vary


class Start(msgspec.Struct):
    """A board or a link, and what an example may add to it."""

    board: Any = None
    layers: dict[str, Any] | None = None
    overrides: dict[str, Any] | None = None
    pieces: list[str] | None = None
    moves: list[list[int]] | None = None
    hit: list[list[int]] | None = None
    seed: int = 0

    def varied(self, rules: Ruleset) -> Ruleset:
        return drawable(vary(rules, self.overrides), "the studio") if self.overrides else rules

    def is_link(self, rules: Ruleset) -> bool:
        return isinstance(self.board, str) and source_of(rules).read_puzzle(self.board) is not None

    def boards(self, rules: Ruleset) -> object:
        """As `new_game` takes them."""
        if self.board is None or self.is_link(rules):
            return self.board
        each = source_of(rules).profile.boards_each
        try:
            board = rules.board(self.board, layers=self.layers)
        except RulesEngineError:
            if each:
                return self.board  # there may be one for each player already
            raise
        return [board] * rules.players if each else board

    def new_game(self, rules: Ruleset, seed: int | None, live: bool) -> Game | LiveGame:
        """The marks on the board choose who moves, if they can."""
        rules = self.varied(rules)
        boards, new = self.boards(rules), rules.new_live_game if live else rules.new_game
        with suppress(RulesEngineError):
            if boards is not None:
                return new(seed, boards, self.pieces, player="auto")
        return new(seed, boards, self.pieces, player=0 if boards else None)


def inspect(rules: Ruleset, start: Start) -> Json:
    """What matches on a board, and each turn that follows. A fault in those is only told."""
    rules, game = start.varied(rules), None
    if start.moves is not None:
        game = plain_game(rules, start.seed, start.boards(rules), start.pieces)
        game.events = True
    board = game.board if game else rules.board(start.board, layers=start.layers)
    told: Json = {"rules": page_data.ruleset(rules), "board": board_view(board)}
    told |= {"matches": [], "turns": [], "link": start.is_link(rules)}
    try:
        told["matches"] = [match.as_dict() for match in rules.detect(board)]
        if game is None:
            result = rules.resolve(board, start.seed, hit=start.hit)
            told["turns"] = [_turn(None, told["board"], result)]
        else:
            for move in start.moves or []:
                told["turns"].append(_turn(move, board_view(game.board), game.play(move)))
            if start.hit:
                told["turns"].append(_turn(None, board_view(game.board), game.apply(hit=start.hit)))
        if told["link"] and rules.playable:
            puzzle = rules.new_game(0, start.board)
            given = source_of(rules).read_puzzle(start.board)
            told |= {
                "goals": puzzle.rules.goals,
                "pieces": known_pieces(puzzle) if given and given.pieces else [],
            }
    except RulesEngineError as error:  # an endless chain, say; the board can still be painted
        told["error"] = str(error)
    return told


def rewind(game: Game, moves: list[list[int]]) -> list[list[int]]:
    """Undo a game until these moves can follow on, and return those that are left to play."""
    with suppress(IllegalMoveError):
        while [list(move) for move in game.moves] != moves[: len(game.moves)]:
            game.undo()
    return moves[len(game.moves) :]


def _turn(move: list[int] | None, before: Json, result: Result) -> Json:
    return result.as_dict() | {"move": move, "before": before}
