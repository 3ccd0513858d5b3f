"""A formula, as the loop and the parts use one. `core.formulas` makes them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, Literal, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from rules_engine.core.grid.board import tiles_of
from rules_engine.core.grid.geometry import checked
from rules_engine.core.grid.match import Match
from rules_engine.core.resolution.turn import Turn, subject_of
from rules_engine.support.errors import LimitError, RulesEngineError, RulesetError

Scope = Literal["cell", "match", "step", "turn", "tile"]


class Node:
    def value(self, turn: Turn) -> i64:
        raise NotImplementedError


@final
@mypyc_attr(weakrefs=True)
class Formula:
    """A checked formula, made by `Setup.formula`. `text` is its source.

    `words` includes each built-in name that it uses, such as "points".
    """

    def __init__(
        self, text: str, root: Node, wording: list[str | Node], words: Iterable[str] = ()
    ) -> None:
        self.text: Final = text
        self.words: Final = frozenset(words)
        self._root: Final = root
        self._wording: Final = wording

    def value(self, turn: Turn, match: Match | None = None) -> i64:
        """Its value now. A formula about a match needs that `match`."""
        if match is not None:
            subject_of(turn).match = match
        return self._evaluate(turn)

    def at(self, turn: Turn, cell: i64) -> i64:
        """A cell formula's value at the cell with this id."""
        subject = subject_of(turn)
        subject.forget()
        subject.cell = checked(turn.board.grid, cell)
        return self._evaluate(turn)

    def cells(
        self, turn: Turn, match: Match | None = None, among: vec[bool] | None = None
    ) -> vec[i64]:
        """The ids of the cells, but for holes, at which a cell formula is not 0.

        With a `match`, `in_match` is about that one alone. It asks only about tiles that are
        `among` those of a `Setup.select`.
        """
        subject, board, holes = subject_of(turn), turn.board, tiles_of(turn.board).holes
        subject.forget()
        subject.only = match
        found = vec[i64]()
        wanted = vec[bool]([True] * len(holes)) if among is None else among
        for cell in range(board.size):
            if wanted[board.code(cell)] and not holes[board.code(cell)]:
                subject.cell = cell
                if self._evaluate(turn):
                    found = append(found, cell)
        subject.only = None
        return found

    def _evaluate(self, turn: Turn) -> i64:
        try:
            return self._root.value(turn)
        except ZeroDivisionError:
            raise RulesetError(f"the formula {self.text!r} divided by zero") from None
        except LimitError:
            raise LimitError(f"the formula {self.text!r} went beyond 64-bit integers") from None

    def explain(self, turn: Turn, match: Match | None = None) -> str:
        """The formula with its names replaced by their values, and the answer."""
        answer = str(self.value(turn, match))
        words = "".join([_word(turn, word) for word in self._wording])
        return answer if words == answer else f"{words} = {answer}"


def of_tile(formula: Formula, turn: Turn, code: i64) -> i64:
    subject_of(turn).code = code
    return formula.value(turn)


def root_of(formula: Formula) -> Node:
    return formula._root  # noqa: SLF001


def _word(turn: Turn, word: str | Node) -> str:
    if isinstance(word, str):
        return word
    try:
        return str(word.value(turn))
    except (ZeroDivisionError, RulesEngineError):  # in a branch that was not taken
        return "?"
