"""Arguments and output that the verbs share."""

from __future__ import annotations

import argparse
import os
import sys
import tomllib
from contextlib import suppress
from typing import Any

import rules_engine
from rules_engine import Board, BoardError, LimitError, RulesEngineError, Ruleset
from rules_engine.toolkit import (
    FileKind,
    check_writable,
    decode,
    limits,
    printable,
    read_text,
    source_of,
    split_boards,
)

BOARD_HELP = "- for standard input, a link, a file, or rows joined by /"


def add_ruleset(parser: argparse.ArgumentParser, nargs: str | None = None) -> None:
    """RULESET, with `--plugin` and `--set`."""
    parser.add_argument(
        "ruleset", metavar="RULESET", nargs=nargs, help="a bundled name, or a TOML or YAML file"
    )
    add_plugin(parser)
    parser.add_argument(
        "--set", metavar="KEY=VALUE", type=setting, action="append", default=[],
        help="override one value, like detectors.0.min=5",
    )  # fmt: skip


def add_plugin(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--plugin",
        metavar="FILE",
        action="append",
        default=[],
        help="load a Python file as a plugin",
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def setting(text: str) -> tuple[str, Any]:
    key, equals, value = text.partition("=")
    if not (key.strip() and equals):
        raise argparse.ArgumentTypeError(f"expected KEY=VALUE, not {text!r}")
    return key.strip(), toml_or_text(value)


def toml_or_text(text: str) -> Any:
    if "#" in text and not text.lstrip().startswith(("[", "{", '"', "'")):
        return text  # TOML would drop the rest as a comment
    try:
        (value,) = tomllib.loads(f"value = {text}").values()
    except (ValueError, RecursionError):
        return text
    return value


def bot(text: str) -> dict[str, Any]:
    """`beam:width=8,depth=2` as a table with a `type`."""
    name, _, options = text.partition(":")
    return dict(setting(option) for option in options.split(",") if options) | {"type": name}


def pieces(text: str) -> list[str]:
    """Commas part pieces whose own symbols stand apart; otherwise spaces will do."""
    return [piece.strip() for piece in text.split("," if "," in text else None) if piece.strip()]


def count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 20 and 1 <= int(text) <= 10**14):
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 to 10^14, not {text!r}")
    return int(text)


def percents(text: str) -> list[float]:
    with suppress(ValueError):
        numbers = [float(word.removesuffix("%")) for word in text.split(",")]
        if len(numbers) <= 2 and all(1 <= number <= 100 for number in numbers):
            return numbers
    raise argparse.ArgumentTypeError(f"expected a percentage from 1 to 100, not {text!r}")


def cell(text: str) -> tuple[int, int]:
    try:
        x, y = text.split(",")
        return int(x), int(y)
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected X,Y, not {text!r}") from None


def load_rules(args: argparse.Namespace, name: str | None = None) -> Ruleset:
    return rules_engine.load(
        name or args.ruleset, plugins=args.plugin, overrides=overrides_of(args)
    )


def overrides_of(args: argparse.Namespace) -> dict[str, Any]:
    """A later value replaces an earlier one, but tables that are appended all count."""
    merged: dict[str, Any] = {}
    for key, value in args.set:
        if key.endswith(".+") and key in merged and isinstance(value, dict):
            earlier = merged[key]
            value = [*(earlier if isinstance(earlier, list) else [earlier]), value]
        merged[key] = value
    return merged


def read_board(rules: Ruleset, argument: str) -> Board:
    return _read_boards(rules, argument, 1)[0][0]


def starting_board(rules: Ruleset, argument: str) -> str:
    """The checked text, from which `new_game` also takes a link's puzzle."""
    count = rules.players if source_of(rules).profile.boards_each else 1
    return _read_boards(rules, argument, count)[1]


def _read_boards(rules: Ruleset, argument: str, count: int) -> tuple[list[Board], str]:
    if argument == "-":
        source, text = "<stdin>", read_stdin()
    elif source_of(rules).read_puzzle(argument) is None and os.path.isfile(argument):
        source, text = argument, read_text(argument, limits.MAX_FILE_BYTES, BoardError)
    else:
        source, text = "<board>", argument
    if not text or text.isspace():  # it would pass for an empty board, and hide a failed export
        raise BoardError(f"{source}:1: this is empty; write an empty board as a row of dots")
    boards, start, end = [], 0, 0
    try:
        for part in split_boards(text, count) if count > 1 else [text]:
            if isinstance(part, str) and (found := text.find(part[:10_000], end)) >= 0:
                start, end = found, found + len(part)
            boards.append(rules.board(part))
        return boards, text
    except BoardError as error:
        extension = os.path.splitext(argument)[1][1:]
        like_a_file = extension.isalpha() and extension.islower() and "://" not in text
        if source == "<board>" and like_a_file:
            raise BoardError(f"{argument}: no such file, and as rows: {error.message}") from None
        line = text.count("\n", 0, start) + (error.line or 1)
        raise BoardError(f"{source}:{line}: {error.message}") from None


def read_stdin() -> str:
    data = sys.stdin.buffer.read(limits.MAX_FILE_BYTES + 1)
    if len(data) > limits.MAX_FILE_BYTES:
        raise LimitError(f"<stdin>: larger than the limit of {limits.MAX_FILE_BYTES:,} bytes")
    try:
        return decode(data)
    except ValueError as error:
        raise RulesEngineError(f"<stdin>: {error}") from None


def check_output(path: str, kind: FileKind | None = None) -> None:
    """Refuse a file before the work that would fill it."""
    try:
        check_writable(path, kind)
    except OSError as error:
        raise RulesEngineError(f"{path}: cannot write: {error.strerror}") from None


def print_json(data: object) -> None:
    import json

    print(json.dumps(data))


def complain(error: object) -> None:
    for line in str(error).split("\n"):
        print(printable(line), file=sys.stderr)


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('ch') else 's'}"
