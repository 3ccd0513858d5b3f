"""One ruleset file as plain data, and the line that each of its keys is on."""

from __future__ import annotations

import math
import operator
import os
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules_engine.loading.formats.options import Key
from rules_engine.loading.formats.spec import is_tile_data
from rules_engine.loading.formats.syntax_hints import newer_toml_hint, syntax_hint
from rules_engine.loading.formats.toml_lines import find_lines
from rules_engine.support import limits
from rules_engine.support.errors import LimitError, Problem, RulesetError
from rules_engine.support.files import read_text
from rules_engine.support.wording import quote


@dataclass
class Document:
    data: dict[str, Any]
    file: str | None = None
    locate: Callable[[], Mapping[Key, int]] = dict  # called only when there is a fault to place
    needs: Sequence[str] | None = None  # the plugins that it was made with, if that is known

    @cached_property
    def lines(self) -> Mapping[Key, int]:
        return self.locate()


def dotted(key: Key) -> str:
    return ".".join(str(part)[:60] for part in key)


def read_ruleset(path: str | os.PathLike[str]) -> str:
    return read_text(path, limits.MAX_RULESET_BYTES, RulesetError)


def read_document(path: str | os.PathLike[str]) -> Document:
    return parse_document(read_ruleset(path), os.fspath(path))


def parse_document(text: str, file: str) -> Document:
    """YAML or JSON if the file's name says so, else TOML."""
    if len(text) > limits.MAX_RULESET_BYTES:
        raise LimitError(f"{file}: larger than the limit of {limits.MAX_RULESET_BYTES:,} bytes")
    if file.lower().endswith((".yaml", ".yml")):
        from rules_engine.loading.formats.yaml_reader import parse_yaml  # PyYAML is slow to import

        data, lines = parse_yaml(text, file)
        return checked_document(data, file, lambda: lines)
    if file.lower().endswith(".json"):
        return checked_document(_parse_json(text, file), file)
    return checked_document(_parse_toml(text, file), file, lambda: find_lines(text))


def _too_deep(file: str | None) -> LimitError:
    return LimitError(f"{file or 'ruleset'}: nested deeper than the limit of {limits.MAX_NESTING}")


def _parse_json(text: str, file: str) -> object:
    import json

    def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for name, count in Counter(name for name, _ in pairs).items():
            if count > 1:
                raise RulesetError(Problem("this key is given twice", name, file))
        return dict(pairs)

    try:
        return json.loads(text, object_pairs_hook=table)
    except RecursionError:
        raise _too_deep(file) from None
    except ValueError as error:
        line = getattr(error, "lineno", None)
        raise RulesetError(Problem(f"not valid JSON: {error}", "", file, line)) from None


def _parse_toml(text: str, file: str) -> dict[str, Any]:
    # tomllib takes quadratic time over the parts of one dotted key.
    part = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
    if re.search(rf"(?m)(?:^|[\[{{,])[ \t]*+(?:{part}){{{limits.MAX_NESTING * 16}}}", text):
        raise _too_deep(file)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise _too_deep(file) from None
    except ValueError as error:
        place = re.search(r" \(at (?:line (\d+), column (\d+)|end of document)\)$", str(error))
        message = str(error)[: place.start()] if place else str(error).split(";")[0]
        rows = text.split("\n")
        line = int(place[1]) if place and place[1] else len(text.rstrip().split("\n"))
        if place and place[2]:
            message += f" at column {place[2]}"
        hint = syntax_hint(rows[line - 1]) or newer_toml_hint(rows[line - 1])
        if not hint and message.startswith("Invalid value"):
            hint = "; text needs quotes, true and false are lower case, and no number starts with 0"
        message += hint
        raise RulesetError(Problem(f"not valid TOML: {message}", "", file, line)) from None


def checked_document(
    data: object, file: str | None = None, locate: Callable[[], Mapping[Key, int]] = dict
) -> Document:
    """A copy of `data`, if it holds only what TOML, YAML and JSON can all express."""
    if not isinstance(data, Mapping):
        raise RulesetError(Problem(f"a ruleset is a table of keys, not {quote(data)}", "", file, 1))
    if "saved_game" in data:
        why = "this is a saved game, not a ruleset; `play` and `replay` open it"
        raise RulesetError(Problem(why, "", file))
    copier = _Copier(file)
    document = Document(copier.copy(data, ()), file, locate)
    if copier.faults:
        faults, lines = copier.faults[:50], document.lines
        raise RulesetError(*(Problem(why, dotted(k), file, lines.get(k)) for k, why in faults))
    return document


class _Copier:
    def __init__(self, file: str | None) -> None:
        self.faults: list[tuple[Key, str]] = []
        self._file = file
        self._values = 0

    def copy(self, value: Any, key: Key) -> Any:
        self._values += 1
        if self._values > limits.MAX_RULESET_VALUES:
            most = limits.MAX_RULESET_VALUES
            raise LimitError(f"{self._file or 'ruleset'}: more than {most:,} values")
        if len(key) > limits.MAX_NESTING:
            raise _too_deep(self._file)
        if isinstance(value, Mapping):
            names = [self._text(str(name), key) for name in value]
            return {n: self.copy(v, (*key, n)) for n, v in zip(names, value.values(), strict=True)}
        if isinstance(value, list | tuple):
            return [self.copy(item, (*key, i)) for i, item in enumerate(value)]
        if isinstance(value, str):
            return self._text(str(value), key)
        if isinstance(value, bool) or (isinstance(value, float) and math.isfinite(value)):
            return value if isinstance(value, bool) else float(value)
        if hasattr(value, "tolist"):  # NumPy
            return self.copy(value.tolist(), key)
        if isinstance(value, int):
            if abs(value) >= 2**63:
                self.faults.append((key, "this number is beyond 64-bit integers"))
            return operator.index(value)
        if value is not None:
            why = f"a ruleset cannot hold {quote(value)}; quote it if it is text"
            self.faults.append((key, why))
        elif not is_tile_data(key):
            why = "this has no value. In YAML a # starts a comment unless quoted"
            self.faults.append((key, why))
        return None

    def _text(self, text: str, key: Key) -> str:
        if not text.isascii() and re.search("[\ud800-\udfff]", text):
            self.faults.append((key, "this text is not valid Unicode"))
        return text
