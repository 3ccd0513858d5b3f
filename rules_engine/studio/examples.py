"""Adding or mending an example in a ruleset's text, and leaving the rest as it is."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from rules_engine import Board, RulesEngineError, Ruleset
from rules_engine.authoring.editing import json_value, toml_value, with_value
from rules_engine.studio.starts import Start
from rules_engine.toolkit import parse_document, run_examples, source_of, vary

Example = dict[str, Any]


def example_of(rules: Ruleset, source: object, name: str) -> Example:
    """An example that expects whatever a board does today. A link is kept as it is."""
    board = rules.board(source)
    result = rules.resolve(board, seed=0, events=False)
    is_link = Start(source).is_link(rules)
    return {
        "name": name,
        "board": str(source).strip() if is_link else _board_text(rules, board),
        "matches": len(rules.detect(board)),
        "chains": result.chains,
        "score": result.score,
        "after": _board_text(rules, result.board),
    }


def add_example(text: str, file: str, example: Example) -> str:
    data = parse_document(text, file).data
    examples = [*(data.get("examples") or []), example]
    if len(examples) == 1:  # an empty list gives way, though not its comment
        text = re.sub(r"(?m)^examples *[=:] *(\[\s*\])? *(?=#|$)", "", text)
    for attempt in _attempts(text.rstrip("\n") + "\n", example):
        with suppress(RulesEngineError):
            if parse_document(attempt, file).data == data | {"examples": examples}:
                return attempt
    return with_value(text, file, ("examples",), examples)


def accept_example(rules: Ruleset, text: str, file: str, index: int) -> str:
    """Make an example expect what it now gives."""
    for verdict in run_examples(rules)[index : index + 1]:
        for key, value in verdict.found.items():
            text = with_value(text, file, ("examples", index, *key), value)
    return text


def keep_examples(old: Ruleset, new: Ruleset, text: str, file: str, keys: Iterable[str]) -> str:
    """An example that a new layout would break gets the old one in its overrides."""
    was, pins = source_of(old).data, {}
    for section, _, name in (key.partition(".") for key in keys):
        value = (
            was.get(section, {}).get(name, {"layout": "", "portals": []}.get(name))
            if name
            else None
        )
        if section in ("board", "layers", "gravity") and value is not None:
            pins[f"{section}.{name}"] = value
    for index, example in enumerate(source_of(new).examples if pins else []):
        pinned = example | {"overrides": pins | example.get("overrides", {})}
        if "board" in example and not _passes(new, example) and _passes(new, pinned):
            text = with_value(text, file, ("examples", index, "overrides"), pinned["overrides"])
    return text


def _passes(rules: Ruleset, example: Example) -> bool:
    with suppress(RulesEngineError):
        return not run_examples(vary(rules, {"examples": [example]}))[0].failures
    return False


def _attempts(text: str, example: Example) -> Iterator[str]:
    """The ways to write one more example. The parser tells which of them fits this file."""
    entries = "".join(f"{key} = {toml_value(value)}\n" for key, value in example.items())
    yield f"{text}\n[[examples]]\n{entries}"
    listed = re.search(r"(?m)^examples:.*\n(?:(?:[ #-].*)?\n)*", text)
    if listed is None:
        yield f"{text}\nexamples:\n{_yaml_item(example, '  ')}"
    elif dash := re.search(r"(?m)^( *)-", listed[0]):
        # Comments at the margin after the last item belong to the next key.
        end = listed.start() + len(re.sub(r"(?m)(?:^(?:#.*)?\n)*\Z", "", listed[0]))
        yield text[:end] + _yaml_item(example, dash[1]) + text[end:]


def _board_text(rules: Ruleset, board: Board) -> str:
    """Without the empty rows on top, where the ruleset reads it the same."""
    rows = board.rows()
    top = next((y for y, row in enumerate(rows) if row.strip(". ")), len(rows) - 1)
    with suppress(RulesEngineError):
        if rules.board(rows[top:]) == board:
            rows = rows[top:]
    return "".join(f"{row}\n" for row in rows)


def _yaml_item(example: Example, indent: str) -> str:
    lines = []
    for key, value in example.items():
        if isinstance(value, str) and value.endswith("\n"):
            lines += [f"{key}: |", *(f"  {row}" for row in value.splitlines())]
        else:
            lines.append(f"{key}: {json_value(value)}")
    return f"{indent}- " + f"\n{indent}  ".join(lines) + "\n"
