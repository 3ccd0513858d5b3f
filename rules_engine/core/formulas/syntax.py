"""Reading a formula's text. Python's parser reads it; Python never runs it."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping

from rules_engine.support.errors import LimitError
from rules_engine.support.limits import MAX_FORMULA_LENGTH, MAX_NESTING
from rules_engine.support.wording import quote

_NUMBER_THEN_WORD = re.compile(r"(?<![\w\"'])\d[\d_]*[^\W\d_]")
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
_MOST_IN_ONE = 5 * MAX_FORMULA_LENGTH
_MOST_IN_ALL = 100_000


class FormulaError(Exception):
    """A fault in a formula's text; or in that of the named formula that it is `within`."""

    within: str | None = None


class ScopeError(FormulaError):
    """A word that would be right in a formula about something else."""


class Named(ast.expr):
    """One use of a named formula."""

    _fields = ("body",)
    name: str
    text: str
    body: ast.expr


def tidy(source: str | int) -> str:
    return " ".join(str(source).split())


class Reader:
    """It writes out a ruleset's named `formulas`, so that every check sees through them."""

    def __init__(self, formulas: Mapping[str, str | int]) -> None:
        self._formulas = formulas
        self._written = 0  # characters, in the whole ruleset
        self._written_before = 0  # the formula that is being read

    def read(self, text: str) -> ast.expr:
        self._written_before = self._written
        return self._written_out(_tree(text), []) if self._formulas else _tree(text)

    def _written_out(self, tree: ast.expr, path: list[str]) -> ast.expr:
        holder = ast.Tuple([tree])
        for parent in list(ast.walk(holder)):  # a long sum is too deep to recurse through
            for field, value in ast.iter_fields(parent):
                if isinstance(value, list):
                    value[:] = [self._use(each, path) for each in value]
                elif field not in ("func", "value"):  # those name a function, and a table
                    setattr(parent, field, self._use(value, path))
        return holder.elts[0]

    def _use(self, tree: ast.expr, path: list[str]) -> ast.expr:
        if not isinstance(tree, ast.Name) or tree.id not in self._formulas:
            return tree
        named = ast.copy_location(Named(body=tree), tree)  # type: ignore[call-arg]
        named.name, named.text = tree.id, tidy(self._formulas[tree.id])
        self._written += len(named.text)
        if self._written > _MOST_IN_ALL:
            raise LimitError(f"named formulas write out to over {_MOST_IN_ALL:,} characters in all")
        try:
            if tree.id in path:
                circle = [*path[path.index(tree.id) :], tree.id]
                raise FormulaError(f"this is circular: {' uses '.join(circle)}")
            if self._written - self._written_before > _MOST_IN_ONE or len(path) >= MAX_NESTING:
                raise FormulaError(
                    f"written out, a formula has at most {_MOST_IN_ONE:,} characters, and "
                    f"names within names {MAX_NESTING} deep"
                )
            named.body = self._written_out(_tree(named.text), [*path, tree.id])
        except FormulaError as error:
            error.within = error.within or tree.id
            raise
        return named


def _tree(text: str) -> ast.expr:
    if len(text) > MAX_FORMULA_LENGTH:
        raise FormulaError(f"a formula has at most {MAX_FORMULA_LENGTH:,} characters")
    # Python's parser would print a warning for these two, and drop what follows a #.
    if "\\" in text or _NUMBER_THEN_WORD.search(_QUOTED.sub("", text)):
        raise FormulaError(f"cannot read {quote(text)}: a stray backslash, or a letter in a number")
    if "#" in _QUOTED.sub("", text):
        raise FormulaError('a tile in a formula is quoted, as in count("#")')
    try:
        return ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else "it is too complex"
        if re.search(r"&&|\|\||!(?!=)|(?<![<>=!])=(?!=)", _QUOTED.sub("", text)):
            cause = "compare with ==, and combine with and, or, not"
        raise FormulaError(f"cannot read {quote(text)}: {cause}") from None
