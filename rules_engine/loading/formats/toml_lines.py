"""The line of each key in valid TOML, which no parser reports."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator

from rules_engine.loading.formats.options import Key

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5} | \'\'\'.*?\'{3,5} | "(?:\\.|[^"\\])*+" | '[^']*+'
    | \#[^\n]* | [\[\]{}=,\n] | [^\s\[\]{}=,"'\#]+''',
    re.VERBOSE | re.DOTALL,
)


def find_lines(text: str) -> dict[Key, int]:
    """For a multi-line string, the line is where its text begins."""
    finder = _Finder(text)
    finder.document()
    return finder.lines


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for found in _TOKEN.finditer(text):
        token = found[0]
        if not token.startswith("#"):
            yield token, line
        line += token.count("\n")


class _Finder:
    def __init__(self, text: str) -> None:
        self.lines: dict[Key, int] = {}
        self._tokens = _tokens(text)
        self._lengths: dict[Key, int] = {}  # of the arrays of tables so far
        self._token, self._line = "\n", 1

    def document(self) -> None:
        table: Key = ()
        while self._skip("\n"):
            if self._token == "[":
                table = self._header()
            else:
                self._pair(table)

    def _advance(self) -> None:
        self._token, self._line = next(self._tokens, ("", self._line))

    def _skip(self, *tokens: str) -> str:
        while self._token in tokens:
            self._advance()
        return self._token

    def _names(self, until: str) -> list[str]:
        text = ""
        while self._token not in (until, ""):
            text += self._token
            self._advance()
        if "'" not in text and '"' not in text:
            return text.split(".")
        names, table = [], tomllib.loads(f"{text} = 0")
        while isinstance(table, dict):
            ((name, table),) = table.items()
            names.append(name)
        return names

    def _header(self) -> Key:
        self._advance()
        is_array = self._token == "["
        self._skip("[")
        names = self._names("]")
        key: Key = ()
        for depth, name in enumerate(names, 1):
            key = (*key, name)
            self.lines.setdefault(key, self._line)
            if is_array and depth == len(names):
                self._lengths[key] = self._lengths.get(key, 0) + 1
            if key in self._lengths:
                key = (*key, self._lengths[key] - 1)
        self.lines[key] = self._line
        self._skip("]")
        return key

    def _pair(self, key: Key) -> None:
        for name in self._names("="):
            key = (*key, name)
            self.lines.setdefault(key, self._line)
        self._advance()
        self._value(key)

    def _value(self, key: Key) -> None:
        self.lines[key] = self._line + self._token.startswith(('"""\n', "'''\n"))
        opening = self._token
        self._advance()
        if opening == "[":
            index = 0
            while self._skip("\n", ",") not in ("]", ""):
                self._value((*key, index))
                index += 1
            self._advance()
        elif opening == "{":
            while self._skip("\n", ",") not in ("}", ""):
                self._pair(key)
            self._advance()
        while self._token not in ("\n", ",", "]", "}", ""):  # a date and time has two words
            self._advance()
