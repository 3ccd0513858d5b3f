"""Running a ruleset's `[[examples]]`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from rules_engine.core.grid.board import Board
from rules_engine.core.grid.board_input import split_boards
from rules_engine.core.play.ruleset import Ruleset, plain_game
from rules_engine.loading.formats.options import Key, check
from rules_engine.loading.formats.spec import ExampleSpec
from rules_engine.loading.load import source_of, vary
from rules_engine.support.errors import BoardError, IllegalMoveError, Problem, RulesetError
from rules_engine.support.wording import unknown

_EXPECTATIONS = (
    "matches", "chains", "score", "after", "counters", "scores", "over", "winner", "player",
    "illegal", "layers",
)  # fmt: skip
_MOST_ROWS = 60


@dataclass
class Verdict:
    name: str
    failures: list[Problem]
    found: dict[Key, Any] = field(default_factory=dict)  # in place of what was wrongly expected


class _Malformed(Exception):
    def __init__(self, key: str, message: str, row: int | None = None) -> None:
        self.key, self.message, self.row = key, message, row


def run_examples(rules: Ruleset) -> list[Verdict]:
    """A verdict on each example. Examples that cannot be run at all raise RulesetError."""
    resolved = source_of(rules).resolved
    verdicts, faults = [], []
    for index, table in enumerate(source_of(rules).examples):
        example: ExampleSpec = check(table, ExampleSpec, (), lambda key, message: None)
        found: dict[Key, Any] = {}
        try:
            failures = [
                resolved.problem(("examples", index, key), message)
                for key, message in _failures(rules, example, found)
            ]
        except _Malformed as error:
            faults.append(
                resolved.problem(("examples", index, error.key), error.message, error.row)
            )
        else:
            verdicts.append(Verdict(example.name or f"example {index + 1}", failures, found))
    if faults:
        raise RulesetError(*faults)
    return verdicts


def _failures(
    rules: Ruleset, example: ExampleSpec, found: dict[Key, Any]
) -> Iterator[tuple[str, str]]:
    expected = {key: getattr(example, key) for key in _EXPECTATIONS}
    expected = {key: value for key, value in expected.items() if value is not None}
    if not expected:
        raise _Malformed("name", f"it expects nothing; give one of {', '.join(_EXPECTATIONS)}")
    try:
        rules = vary(rules, example.overrides) if example.overrides else rules
    except RulesetError as error:
        raise _Malformed("overrides", str(error).replace("override: ", "")) from None
    try:
        actual = _outcome(rules, example)
    except IllegalMoveError as error:
        yield "moves", str(error)
        return
    end: Board = actual["after"]
    if expected.pop("after", None) is not None:
        ends = actual["game"].boards if "game" in actual else [end]
        for wanted, got in zip(
            _boards(rules, example.after, "after", len(ends)), ends, strict=True
        ):
            if wanted.rows() != got.rows():
                texts = [_text(board.rows()) for board in ends]
                found["after",] = texts if len(texts) > 1 else texts[0]
                yield "after", _side_by_side(wanted.rows(), got.rows())
    for name, rows in expected.pop("layers", {}).items():
        try:
            drawn = rules.board(layers={name: rows}).layers[name]
        except BoardError as error:
            raise _Malformed("layers", error.message) from None
        if drawn != end.layers[name]:
            found["layers", name] = _text(_digits(end.layers[name]))
            yield "layers", f"{name}: " + _side_by_side(_digits(drawn), _digits(end.layers[name]))
    if "illegal" in expected and "game" in actual:
        for move in expected.pop("illegal"):
            if all(len(move) != len(listed) for listed in rules.moves):
                raise _Malformed("illegal", f"no move of this game has {len(move)} numbers")
            with suppress(IllegalMoveError):
                actual["game"].cells(move)
                yield "illegal", f"{move} is legal"
    for name in example.counters or {}:
        if name not in actual["counters"]:
            raise _Malformed("counters", unknown("counter", name, actual["counters"]))
    actual["counters"] = {name: actual["counters"][name] for name in example.counters or {}}
    for key, value in expected.items():
        if key not in actual:
            raise _Malformed(key, "only an example with moves can expect this")
        if actual[key] != value:
            if key == "counters":
                found |= {(key, name): number for name, number in actual[key].items()}
            else:
                found[key,] = actual[key]
            yield key, f"expected {value}, got {actual[key]}"


def _text(rows: list[str]) -> str:
    return "".join(f"{row}\n" for row in rows)


def _side_by_side(expected: list[str], actual: list[str]) -> str:
    """From the first row that has anything in it, with the rows that differ marked."""
    pairs = list(zip(expected, actual, strict=True))
    pairs = pairs[next((y for y, pair in enumerate(pairs) if "".join(pair).strip(". ")), 0) :]
    width = max(len("expected"), *map(len, expected))
    rows = [
        f"  {a:<{width}}  {b}{'  <' if a.replace(' ', '') != b.replace(' ', '') else ''}"
        for a, b in pairs
    ]
    return "\n".join(["they differ", f"  {'expected':<{width}}  got", *rows[:_MOST_ROWS]])


def _digits(layer: list[list[int]]) -> list[str]:
    return ["".join(str(value or ".") for value in row) for row in layer]


def _outcome(rules: Ruleset, example: ExampleSpec) -> dict[str, Any]:
    is_game = example.moves is not None or example.illegal is not None
    several = is_game and source_of(rules).profile.boards_each and example.board is not None
    boards = _boards(rules, example.board, "board", rules.players if several else 1)
    board = boards[0]
    try:
        if not is_game:
            result = rules.resolve(board, example.seed, False, hit=example.hit)
            results, outcome = [result], dict[str, Any](counters=result.counters)
            end = result.board
        else:
            start = boards if several else _rows(example.board)
            game = plain_game(rules, example.seed, start, example.pieces)
            board = game.board
            results = [game.play(move) for move in example.moves or []]
            if example.hit is not None:
                results.append(game.apply(hit=example.hit))
            outcome = {"counters": game.counters, "scores": game.scores, "over": game.over}
            outcome |= {"player": game.player, "game": game}
            outcome["winner"] = "none" if game.winner is None else game.winner
            end = game.board
    except BoardError as error:
        raise _Malformed("pieces" if example.pieces else "hit", error.message) from None
    return outcome | {
        "matches": len(rules.detect(board)),
        "chains": results[-1].chains if results else 0,
        "score": sum(result.score for result in results),
        "after": end,
    }


def _rows(board: object) -> object:
    """Lines, since a whole text's first row might be taken for a header. A link is one line."""
    return board.split("\n") if isinstance(board, str) and "\n" in board.strip() else board


def _boards(rules: Ruleset, given: object, key: str, count: int) -> list[Board]:
    try:
        return [
            rules.board(_rows(b)) for b in (split_boards(given, count) if count > 1 else [given])
        ]
    except BoardError as error:
        raise _Malformed(key, error.message, error.line) from None
