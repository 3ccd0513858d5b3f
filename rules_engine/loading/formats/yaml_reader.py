"""YAML as plain data, without its surprises: `NO` stays text, and `012` keeps its zero."""

from __future__ import annotations

import re
from typing import Any

import yaml

from rules_engine.loading.formats.options import Key
from rules_engine.loading.formats.spec import is_tile_data
from rules_engine.loading.formats.syntax_hints import syntax_hint
from rules_engine.support import limits
from rules_engine.support.errors import LimitError, Problem, RulesetError
from rules_engine.support.wording import quote

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WORDS = {"true": True, "True": True, "TRUE": True, "false": False, "False": False, "FALSE": False}
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,18}")
_DECIMAL = re.compile(r"-?[0-9]+\.[0-9]+(e[-+][0-9]+)?")
_NUMBER = re.compile(r"[-+]?([0-9]+|(?P<real>([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?))")
_CURLY = re.compile("[“”‘’„].+", re.DOTALL)


def parse_yaml(text: str, file: str) -> tuple[Any, dict[Key, int]]:
    """The data, and the line of each key."""
    try:
        _check_size(text, file)
        root = yaml.compose(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        # The mistake may be on the line before the one where the parser gave up.
        near = text.split("\n")[max(0, line - 2) : line] if line else []
        hint = next(filter(None, map(syntax_hint, reversed(near))), "")
        message = f"not valid YAML: {error.problem}{hint}"
        raise RulesetError(Problem(message, "", file, line)) from None
    except (yaml.YAMLError, ValueError) as error:
        raise RulesetError(
            Problem(f"not valid YAML: {str(error).splitlines()[0]}", "", file)
        ) from None
    reader = _Reader(file)
    return (reader.read(root, ()) if root else {}), reader.lines


def _check_size(text: str, file: str) -> None:
    """Measure the document as its aliases would expand it, before anything recurses into it."""
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    total = 0
    for event in yaml.parse(text, _LOADER):
        tag = getattr(event, "tag", None)
        if tag and event.start_mark:
            message = f"the YAML tag {quote(tag)} is not allowed; quote text that starts with !"
            raise RulesetError(Problem(message, "", file, event.start_mark.line + 1))
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, total))
            total += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = total - before
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = 1 + len(event.value) // 16
            total += sizes[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            total += sizes.get(event.anchor, 1)
        if len(opened) > limits.MAX_NESTING:
            raise LimitError(f"{file}: nested deeper than the limit of {limits.MAX_NESTING}")
        if total > limits.MAX_RULESET_VALUES:
            raise LimitError(
                f"{file}: more than {limits.MAX_RULESET_VALUES:,} values, with aliases"
            )


class _Reader:
    def __init__(self, file: str) -> None:
        self.lines: dict[Key, int] = {}
        self._file = file
        self._open: list[yaml.Node] = []

    def read(self, node: yaml.Node, key: Key) -> Any:
        self.lines.setdefault(key, node.start_mark.line + 1)
        if isinstance(node, yaml.ScalarNode):
            self.lines[key] += node.style in ("|", ">")
            return node.value if node.style else self._plain(node, key)
        if node in self._open or len(self._open) > limits.MAX_NESTING:
            raise LimitError(
                f"{self._file}: aliases nest deeper than the limit of {limits.MAX_NESTING}"
            )
        self._open.append(node)
        if isinstance(node, yaml.SequenceNode):
            value: Any = [self.read(item, (*key, i)) for i, item in enumerate(node.value)]
        else:
            value = self._table(node, key)
        self._open.pop()
        return value

    def _plain(self, node: yaml.Node, key: Key) -> Any:
        text = node.value
        if _CURLY.match(text):
            if not (is_tile_data(key) or key[-1:] in (("name",), ("description",))):
                raise self._fault(node, f"{text} has curly quotes; use straight quotes", key)
            return text[1:-1] if _CURLY.fullmatch(text[-1] + text[0]) else text
        if not is_tile_data(key):
            return _plain_value(text)
        if not text:
            raise self._fault(node, "this has no value. A # starts a comment unless quoted", key)
        return _free_value(text)

    def _fault(self, node: yaml.Node, message: str, key: Key) -> RulesetError:
        place = ".".join(map(str, key))
        return RulesetError(Problem(message, place, self._file, node.start_mark.line + 1))

    def _table(self, node: yaml.Node, key: Key) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for name, value in node.value:
            if not isinstance(name, yaml.ScalarNode):
                raise self._fault(name, "a key must be text", ())
            if not name.style and _CURLY.match(name.value):
                raise self._fault(name, f"{name.value} has curly quotes; use straight quotes", key)
            if name.value in table:
                raise self._fault(name, "this key is given twice", (name.value,))
            self.lines[(*key, name.value)] = name.start_mark.line + 1
            table[name.value] = self.read(value, (*key, name.value))
        merges = any(name.value == "<<" and not name.style for name, _ in node.value)
        merged = table.pop("<<") if merges else []
        for defaults in merged if isinstance(merged, list) else [merged]:
            if not isinstance(defaults, dict):
                line = self.lines[(*key, "<<")]
                raise RulesetError(Problem("only tables can be merged", "<<", self._file, line))
            table = defaults | table
        return table


def _free_value(text: str) -> Any:
    """In a tile's data no key says what is wanted, so whatever looks like a number is one."""
    if text in ("null", "Null", "NULL", "~"):
        return None
    number = _NUMBER.fullmatch(text)
    if number is None:
        return _WORDS.get(text, text)
    return float(text) if number["real"] else _plain_value(text.removeprefix("+"))


def _plain_value(text: str) -> Any:
    """Only a number that prints back as the same text is one, so no spelling is ever lost."""
    if _INTEGER.fullmatch(text) and abs(int(text)) < 2**63:
        return int(text)
    if _DECIMAL.fullmatch(text) and text in (
        repr(float(text)),
        repr(float(text)).replace("e", ".0e"),
    ):
        return float(text)
    return _WORDS.get(text, text) if text else None
