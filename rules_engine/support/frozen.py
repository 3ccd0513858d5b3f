"""Data that cannot be changed, but is still a dict or a list to whatever reads it."""

from __future__ import annotations

from typing import Any, NoReturn


def frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return _Table({name: frozen(item) for name, item in value.items()})
    return _List(map(frozen, value)) if isinstance(value, list) else value


def _refuse(self: object, *args: object, **options: object) -> NoReturn:
    raise TypeError("a ruleset's data cannot be changed; change a copy, or load with overrides")


class _Table(dict[str, Any]):
    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return _Table, (dict(self),)


class _List(list[Any]):
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return _List, (list(self),)
