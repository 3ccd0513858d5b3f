"""Declarations that mean one thing to a user's code and another to the compiler.

`Int` compiles to a machine integer, which to mypy would not mix with floats in a renderer's
`board.width * 1.5`. `Loose[T]` compiles to no check, so that a wrong value gets our own
error, or a plugin's stray return value none, in both builds.
"""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, TypeAlias, TypeVar

import mypy_extensions

T = TypeVar("T")

COMPILING = False  # setup.py tells mypyc that this is true

if not COMPILING:
    Int: TypeAlias = int
    Loose: TypeAlias = Annotated[T, "unchecked"]
else:
    Int: TypeAlias = mypy_extensions.i64  # type: ignore[misc, no-redef, unused-ignore]
    Loose: TypeAlias = T | Any  # type: ignore[misc, no-redef, unused-ignore]


def optional(declared: Callable[[Any], object]) -> Any:
    """An attribute that is None until a subclass, a dataclass field or an instance sets it."""
    return _Optional(declared)


class _Optional:
    def __init__(self, declared: Callable[[Any], object]) -> None:
        self._name, self.__doc__ = declared.__name__, declared.__doc__

    def __get__(self, part: object, owner: type) -> object:
        if part is None and self._name in inspect.get_annotations(owner):
            raise AttributeError(self._name)  # or `dataclass` would take us for a field's default
        return self if part is None else None
