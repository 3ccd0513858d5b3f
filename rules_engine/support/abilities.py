"""Declaring an optional attribute on a base class, without taking the name from its subclasses."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any


def ability(default: Callable[[Any], object]) -> Any:
    """Like `property`, but it gives way to whatever a subclass or an instance has of that name."""
    return _Ability(default)


class _Ability:
    def __init__(self, default: Callable[[Any], object]) -> None:
        self._default = default
        self._name = default.__name__
        self.__doc__ = default.__doc__

    def __get__(self, part: object, owner: type) -> object:
        name = self._name
        for mixin in owner.__mro__:  # one that is listed after the base class
            own = vars(mixin).get(name, self)
            if not isinstance(own, _Ability):
                return own.__get__(part, owner) if hasattr(own, "__get__") else own
        if part is None:
            # `dataclass` would take any answer for the default of a required field.
            if any(name in inspect.get_annotations(each) for each in owner.__mro__):
                raise AttributeError(name)
            return self
        if hasattr(owner, "__getattr__"):
            with suppress(AttributeError):
                return owner.__getattr__(part, name)
        return self._default(part)
